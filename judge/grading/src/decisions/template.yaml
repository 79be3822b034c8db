# yaml-language-server: $schema=decisions.schema.json
#
# Your decisions about this class. Change them with `judge decide`, or edit this file and run
# `judge grade --out DIR`. Every key is optional.
#
# late_penalty: 10%/day       # of the earned score, for each started day; a plain 20% applies once
# max_late_penalty: 50%
# grace_period: 10min
# deadline: 2027-03-01 23:59  # for downloads that carry submission times
# attempt: best               # which attempt counts: latest (the default), best or a number
# lenient: 80%                # the share of `lenient_score` to give, where that is more
#
# Under `students:`:
#
#   2025001:                  # an id, or a name as the gradebook has it
#     entry: astar.cpp        # which of several programs counts
#     submission: mailed.zip  # judged instead of the download's files; relative to this file
#     deadline: 2027-03-04 23:59
#     days_late: 2
#     marks: {report: 27}     # points for the manual parts
#     adjust: -5              # points, added last
#     score: 85               # the final score, which overrides every other key
#     comment: Seen in person # shown to the student

students:
