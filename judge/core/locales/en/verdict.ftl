### Why a case failed.

## Answers

verdict-moves =
    { $count ->
        [one] 1 move
       *[other] { $count } moves
    }
verdict-claimed-unsolvable-within = answered unsolvable, but this board can be solved in { $moves }
verdict-claimed-unsolvable = answered unsolvable, but this board can be solved
verdict-missed-unsolvable = gave { $moves } for an unsolvable board
verdict-no-moves = gave no answer, but this board is not the goal
verdict-no-moves-unsolvable = gave no answer; this board is unsolvable
verdict-illegal-move = move { $number } ({ $word }) leaves the board
verdict-wrong-tile = move { $number } names tile { $tile }, which it cannot slide
verdict-wrong-echo = the echoed board is not { $board }
verdict-not-cheapest = the path costs { $cost }, but the least cost is { $optimal }
verdict-wrong-cost = the stated cost is { $stated }, but the path costs { $expected }
verdict-wrong-least-cost = the stated cost is { $stated }, but the least cost is { $expected }
verdict-cost-for-unsolvable = gave a cost for an unsolvable board
verdict-wrong-step-value = for board { $number } of the path, { $quantity } is given as { $stated }, but is { $expected }
verdict-quantity-count = the number of moves
verdict-quantity-cost = the cost
verdict-quantity-heuristic = the Manhattan distance
verdict-quantity-f-value = the f value (cost plus Manhattan distance)
verdict-wrong-f-value-count = the number of f values is { $stated }, but the number of boards on the path, with the start, is { $expected }
verdict-invalid-path = path { $number } of the list is not a shortest path to the goal
verdict-duplicate-path = path { $number } of the list repeats an earlier one
verdict-missing-paths = the list has { $stated } of the { $expected } shortest paths
verdict-wrong-start = the list of boards does not begin with the start
verdict-not-a-move = board { $number } of the list is not one move from the board before it
verdict-not-at-goal = after { $moves } the board is not the goal
verdict-wrong-count = answered { $moves }, but the optimal length is { $optimal }
verdict-not-shortest = the path has { $moves }, { $excess } more than the { $optimal } needed
verdict-too-long = the path has { $moves }, and may have at most { $max }
verdict-not-first = the path is a shortest one, but not the first in alphabetical order
verdict-count-is-not-length = the count is { $count }, but the path has { $moves }
verdict-shorter-than-recorded = the suite records { $optimal } as the optimal length for { $board }, but { $moves } solve it. `judge cases check` verifies the records
verdict-empty = gave no answer
verdict-not-letters = the output is neither a word of the letters { $words } nor `{ $claim }`
verdict-not-a-path = the output is neither a path of the moves { $words } nor `{ $claim }`
verdict-not-count-or-claim = the output is neither a number of moves nor `{ $claim }`
verdict-not-a-count = the output is not a number of moves
verdict-format-mismatch = the output does not match the answer format
verdict-ambiguous = the output matches the answer format in several ways, with different values
verdict-in-run = board { $case } of the { $boards } in its run: { $message }
verdict-no-file = it wrote no { $file }
verdict-misplaced = the answers are correct, but a blank line too many or too few puts them out of place
verdict-unanswered = printed no answer for this board
verdict-checker-rejected = the checker rejected the output
verdict-checker-failed = the problem's checker failed: { $cause }
verdict-checker-log = { $cause }. { $log }

## How a run ended

verdict-output = printed more than { $size }
verdict-scratch = wrote more than { $bytes } or { $files } files to its working directory
verdict-memory = reached { $used } of memory; the limit is { $limit }
verdict-shared-memory = mapped more than { $limit } of shared memory
verdict-idle-timeout = stopped after { $wall } of wall time, with { $cpu } of CPU time: it was sleeping or deadlocked
verdict-wall-time = stopped after { $wall } of wall time; the limit is { $limit }
verdict-cpu-time = used more than { $limit } of CPU time
verdict-runtime-memory = its runtime ran out of memory; the limit is { $limit }
verdict-exit-code = ended with exit code { $code } instead of 0
verdict-signal =
    { $signal ->
        [4] killed by signal 4 (SIGILL, illegal instruction: often a function that ends without returning its value)
        [5] killed by signal 5 (SIGTRAP: a failed check, or a function that ends without returning its value)
        [6] killed by signal 6 (SIGABRT, aborted: a failed assertion, an uncaught exception or a damaged heap)
        [7] killed by signal 7 (SIGBUS, bus error: a bad memory access)
        [8] killed by signal 8 (SIGFPE, arithmetic error: usually a division by zero)
        [9] killed by signal 9 (SIGKILL, which the judge did not send)
        [11] killed by signal 11 (SIGSEGV, segmentation fault: an index out of range, a bad pointer or endless recursion)
        [13] killed by signal 13 (SIGPIPE: it wrote to a closed pipe)
        [14] killed by signal 14 (SIGALRM: its own alarm went off)
        [15] killed by signal 15 (SIGTERM, which the judge did not send)
        [31] killed by signal 31 (SIGSYS: it is built for another architecture, such as 32-bit x86)
       *[other] killed by signal { $signal }
    }
verdict-invalid-executable = the executable is damaged, or was built for another kind of machine
verdict-no-line = printed no line for this board; a batch needs one for each, even an empty one
verdict-several-lines = printed more than one line for this board

## Why a case was skipped

verdict-skip-timeouts = { $boards } boards in a row that are no harder ran out of time
verdict-skip-unsolvable = { $boards } unsolvable boards in a row ran out of time
verdict-skip-group = an earlier case of its group failed
