### Labels and sentences of the terminal and Gradescope reports.

## Verdicts

report-verdict =
    { $code ->
        [AC] accepted
        [WA] wrong answer
        [TLE] time limit exceeded
        [MLE] memory limit exceeded
        [OLE] output limit exceeded
        [RE] runtime error
        [CE] compile error
        [JE] judge error
       *[SKIP] skipped
    }

## The built-in suite

report-suite-built-in = built-in
report-suite-seeded = built-in, seeded
report-group-easy = Easy
report-group-medium = Medium
report-group-typical = Typical
report-group-hard = Hard
report-group-hardest = Hardest
report-group-unsolvable = Solvable or not
report-group-first = First moves
report-group-shape = { $shape } boards
report-case-solved = already solved
report-case-sample = statement sample
report-case-swapped = two tiles swapped
report-case-number = case { $number }

## The sandbox

report-sandbox-feature =
    { $word ->
        [files] files
        [network] network
        [signals] signals
        [processes] processes
        [CPU-time] CPU time
        [wall-time] wall time
       *[memory] memory
    }
report-and = { $first } and { $second }
report-sandboxed = confined ({ $protected }; { $means }), { $measured } measured
report-unsandboxed = none (--no-sandbox), { $measured } measured
report-unmeasured = none (--no-sandbox): { $measured } replaces CPU time, and memory is not limited

## Field labels, at most eight terminal columns wide

report-label-program = Program
report-label-part = Part
report-label-suite = Suite
report-label-language = Language
report-label-sandbox = Sandbox
report-label-board = board
report-label-goal = goal
report-label-output = output
report-label-expected = expected
report-label-stderr = stderr
report-label-hint = hint
report-label-rerun = rerun

## One failure

report-time-factor = time limit x{ $factor }
report-memory-allowance = memory limit +{ $mib } MiB
report-hidden-case = this case is hidden
report-no-output = (nothing)
report-start = start
report-before-move = before that move
report-end-of-path = end of path
report-empty-line = (an empty line)
report-path-of-length = (a path of { $moves })
report-any-path = (a path)

## A whole run

report-near-limit =
    { $cases ->
        [one] Near the time limit, where timing noise can change the verdict: 1 case.
       *[other] Near the time limit, where timing noise can change the verdict: { $cases } cases.
    }
report-skipped = { $cases } skipped
report-shortest = shortest
report-hidden = hidden
report-group-passed =
    { $executed ->
        [0] not run
       *[other] { $passed }/{ $executed } passed
    }
report-points = { $score } points
report-lenient = With format errors tolerated, the score would be { $score }: { $errors }.
report-matching-problems = On a few easy boards, this program would be correct for --problem { $problems }.
report-skips =
    { $cases ->
        [one] Skipped 1 case.
       *[other] Skipped { $cases } cases.
    }
report-skips-because =
    { $cases ->
        [one] Skipped 1 case because { $cause }.
       *[other] Skipped { $cases } cases because { $cause }.
    }
report-suboptimal-paths =
    { $paths ->
        [one] Longer than optimal: 1 accepted path. At worst, in { $case }, { $message }.
       *[other] Longer than optimal: { $paths } accepted paths. At worst, in { $case }, { $message }.
    }
report-score = score { $score }
report-passed =
    { $executed ->
        [one] { $passed } of 1 case passed
       *[other] { $passed } of { $executed } cases passed
    }
report-slowest = slowest { $time }
report-peak-memory = peak memory { $size }
report-only-hidden =
    { $failures ->
        [one] No visible case failed, but 1 hidden case did. Its board is not shown: try boards of your own, such as solved, unsolvable and hard ones.
       *[other] No visible case failed, but { $failures } hidden cases did. Their boards are not shown: try boards of your own, such as solved, unsolvable and hard ones.
    }
report-not-shown =
    { $failures ->
        [one] Not shown: 1 failure.
       *[other] Not shown: { $failures } failures.
    }
report-or = { $first } or { $second }
report-group-given = Given boards
report-comma = { ", " }

## Parts

report-part-manual = marked by a person
report-part-cpu-time = CPU time { $time }
report-part-missing-modules = the program needs modules that are not installed: { $modules }
