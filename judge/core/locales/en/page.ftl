### The student's feedback page. Gradescope's report shares the first three messages.

page-cases-passed =
    { $total ->
        [0] No case ran.
        [one] { $passed } of 1 case passed.
       *[other] { $passed } of { $total } cases passed.
    }
page-judge-failed = The judge failed, through no fault of your program. This is not a grade: please tell your instructor.
page-not-graded = Your submission was not graded: { $cause }.
page-title = puzzle feedback
page-your-program = Your program
page-copy = Copy
page-copied = Copied

## Scores

page-points = points
page-grade = About this grade
page-scores = Score by group of cases
page-lenient-scores = Score with format errors tolerated
page-parts = Score by part
page-column-usage = Total CPU time, peak memory
page-column-group = Group
page-column-passed = Passed
page-column-points = Points
page-total = Total
page-rule-per-case = A group earns its points × passed cases / all cases.
page-rule-all-or-nothing = A group that is multiplied by 0 or 1 earns its points only if all of its cases pass.
page-rule-weighted = A passed unsolvable board counts as { $passed }/{ $total } of a case, because your program passed { $passed } of the { $total } solvable boards. This rule keeps a program that always answers "unsolvable" from earning points.
page-rule-rounding = A skipped case counts as not passed. Each group is rounded down to 0.01.
page-nothing-ran = No case could run, so every group scores 0.

## Statistics

page-statistics = Statistics that your program reported
page-statistic =
    { $cases ->
        [one] Reported { $name }: { $mean } on 1 board.
       *[other] Reported { $name }: mean { $mean }, maximum { $max }, over { $cases } boards.
    }
page-plot-title = Expanded nodes by distance
page-plot-distance = Moves in a shortest path
page-plot-reported = Reported
page-plot-bfs = Breadth-first search
page-plot-misplaced = A*, misplaced tiles
page-plot-manhattan = A*, Manhattan distance
page-plot-caption = Expanded nodes, on a logarithmic scale. A line is the median that one program reports. A band is the range of a reference search on the same boards.

## The environment

page-extra-cases = With extra cases that do not affect the score, the program passed { $boards } boards. With 95% confidence, it fails on less than { $percent }% of such boards.
page-environment = How your program was run
page-label-build = Build
page-label-flags = Compiler flags
page-label-run = Run
page-label-limits = Limits
page-label-usage = Measured
page-limits = { $time } of CPU time and { $memory } of memory for each run

## A failed case

page-arguments = Arguments
page-input = Standard input
page-your-output = Your output
page-correct-output = A correct output
page-stderr = Standard error
page-reproduce = Shell command that reproduces this case

## The replay

page-your-path = Your path
page-correct-path = A correct path
page-the-board = The board
page-the-goal = The goal
page-move = Move { $number } ({ $word })
page-ends-illegally = { $step }: it leaves the board
page-ends-early = { $step }: the rest is not shown
page-ends-at-goal = { $step }: the goal
page-ends-elsewhere = { $step }: not the goal
page-first-frame =
    { $moves ->
        [0] Start
       *[other] After move { $moves }; the earlier moves are not shown
    }
page-back = One move back
page-forward = One move forward
page-to-end = To the last move
page-play = Play
page-stop = Stop
