### Messages that explain a grade to a student.

class-judged = Judged: { $file }.
class-judged-because = Judged: { $file }, { $why }.
class-not-used = Not part of the judged program: { $files }.
class-not-judged = No program could be judged, so the program earns 0 points.
class-replaced = The instructor replaced the submission with { $file }.
class-team = Submitted by { $team }.
class-lenient = The program earned { $judged }. With format errors tolerated it earns { $lenient }, of which { $share } counts.
class-late-penalty = Late: { $penalty } of { $earned } points is deducted.
class-late-days-penalty = { $days ->
        [one] 1 day
       *[other] { $days } days
    } late: { $penalty } of { $earned } points is deducted.
class-attempt = Attempt { $number } of { $count } counts.
class-manual-mark = Marked by hand, { $part }: { $points }/{ $max }.
class-decided-late = The instructor counts this as late.
class-decided-on-time = The instructor counts this as on time.
class-adjusted = The instructor adjusted the score by { $points }.
class-score-set = The instructor set the score to { $score }.
class-comment = From the instructor: { $text }
class-rename-page = This is your feedback page. To read it, rename this file to feedback.html and open it in a browser.
class-late = late
class-no-submission = nothing was submitted
class-awaiting-review = the instructor has to review it first
class-ambiguous-candidates = several programs are equally likely: { $programs }
class-uncertain-program = it is uncertain whether this is the program: { $program }
class-unopened = { $file } was not opened: { $cause }
class-missing-modules = it imports { $modules }, which is neither installed nor submitted

## Why an archive was not opened

class-archive-too-deep = it has archives nested more than { $max_depth } deep
class-archive-escapes = it has a file outside its own directory: { $file }
class-archive-corrupt = it is corrupt, encrypted or not an archive ({ $cause })
class-archive-rar = it is a .rar archive, which is opened only where bsdtar is installed
class-archive-too-large = it unpacks to more than { $mib } MiB
class-archive-too-many-files = it has more than { $files } files
