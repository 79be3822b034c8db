### The README of the package for students, after the problem's statement.

handout-heading-scoring = ## Scoring
handout-column-cases = Cases
handout-column-rule = Rule
handout-rule-per-case = The group earns its points × passed cases / all cases.
handout-rule-proportional = The group earns its points × passed cases / all cases, but a passed unsolvable board counts only as the fraction of all solvable boards that your program passes. After several consecutive timeouts, the boards that are at least as hard are skipped.
handout-rule-all-or-nothing = The group earns its points only if all of its cases pass.
handout-hidden-points = Hidden cases, which are not in this package, are worth another { $points } points.
handout-other-boards = Your submission is graded on different boards, which are generated in the same way as these.

handout-heading-languages = ## Languages
handout-language-limits = Submissions are built with these toolchains. The table shows each language's limits where the statement gives { $time } and { $memory }.
handout-fallback-standards = If a { $language } build fails, it is tried again under the language standard { $standards }.
handout-column-version = Version
handout-column-flags = Flags
handout-column-time = CPU time
handout-column-memory = Memory

handout-heading-testing = ## Testing your program
handout-starter-files = Start from { $files }, and keep the names that are defined there. Delete the starter files of any language that you do not use.
handout-samples = Each directory in `samples` holds one run as plain text, so you can try it on any operating system. Pass your program the words in `arguments.txt` and send it `stdin.txt` as standard input, if the directory has them, and start it in that directory so that it finds any other input file. `correct-output.txt` is one correct output. A board can have several correct paths, so yours may differ.
handout-run = On Linux, or on Windows under WSL, put your source files in this directory and run all public cases with the judge:
handout-workflow = In a GitHub Classroom repository, every push runs the same command. The result is under the Actions tab.
