### Hints for a failed case. Stored results refer to these ids and their variables.

## Accesses that the sandbox denied

hint-denied-read = It was not allowed to read { $path }.
hint-denied-write = It was not allowed to write { $path }.
hint-missing-file = It tried to open { $path }, which is not there: a run starts in a directory that holds only its own data files.
hint-denied-network = It was not allowed to use the network.
hint-denied-attributes = It was not allowed to change a file's owner, or the mode or times of a file that it did not make.
hint-denied-local-socket = It was not allowed to open a Unix socket, as Python's multiprocessing.Manager does. Pipes, queues and pools work.
hint-denied-link = It was not allowed to make a symbolic link.
hint-denied-process = It was not allowed to signal a process that it did not start, or to trace any.
hint-denied-shared-object = It was not allowed to use System V IPC, a message queue or memfd_create. Use mmap, shm_open or a temporary file.
hint-sandbox-permissions = A submission may read only itself, its runtime and the system's libraries, write only in its working directory and its own /tmp, and use no network. The grader can grant a path with --allow-read.

## Wrong answers

hint-only-first-of-total = Only the first board is answered. The input starts with their number: answer each one.
hint-only-first = Only the first board is answered. Keep reading boards until the input ends.
hint-parity-odd = Count the pairs of tiles that are out of order, leaving out the blank: a move never changes whether that count is odd.
hint-parity-even = Count the pairs of tiles that are out of order, and add the blank's row: on a board of even width, a move never changes whether that sum is odd.
hint-solved-empty = This board is already the goal: the answer is an empty line.
hint-solved = This board is already the goal: the answer is `{ $answer }`.
hint-other-parity = The test for 3x3 boards calls this board unsolvable, but does not hold for an even width. { $rule }
hint-missed-unsolvable = No moves reach the goal from here. { $rule }
hint-count-not-optimal = A path of that length exists, but it is not the shortest.
hint-shortest-not-cheapest = The path has the fewest moves, but a move costs the number on its tile.
hint-one-too-many = The count is off by one: it is the number of boards on a shortest path, with the start. Count the moves.
hint-one-too-few = The count is off by one. The move that reaches the goal counts too.
hint-not-first = Of the shortest paths, the first is required: try the moves in the order { $order }.
hint-list-reversed = The list is reversed: it must lead from the start to the goal.
hint-other-goal = The path ends on { $end }, the usual goal of { $problem }. The goal here is { $goal }.
hint-moves-the-tile = The letters move the tile instead of the blank. Swap { $up } with { $down }, and { $left } with { $right }.
hint-moves-the-blank = The words move the blank instead of the tile. Swap { $up } with { $down }, and { $left } with { $right }.
hint-reversed = The path is reversed: read from the end, it is correct.
hint-from-the-goal = The path is reversed: it leads from the goal to the start.
hint-swapped = The letters { $first } and { $second } are swapped: exchanged, the path is correct.
hint-transposed = Rows and columns are swapped: { $up } is used for { $left }, and { $down } for { $right }.
hint-passes-goal = The path reaches the goal after { $moves }, and then continues.
hint-missing-last-move = The last move ({ $word }) is missing.
hint-missing-first-move = The first move ({ $word }) is missing.
hint-rows-wrap = The blank wraps around from one row to the next. Check its column before moving { $left } or { $right }.

## Output that is not an answer

hint-unsolvable-wording = The board is indeed unsolvable. Print exactly `{ $claim }`.
hint-solvable-path = This board can be solved, so the answer is a path.
hint-solvable-count = This board can be solved, so the answer is a number of moves.
hint-correct-count-for-path = That is the correct move count, but the answer is the path itself, as in `{ $example }`.
hint-count-for-path = That looks like a move count, but the answer is the path itself, as in `{ $example }`.
hint-correct-path-for-count = That path reaches the goal, but the answer is the number of moves.
hint-path-for-count = That looks like a path, but the answer is the number of moves.
hint-answered-twice = The correct answer is printed more than once. Answer each board once.
hint-blank-line = Put a blank line between two answers.
hint-no-blank-line = Put no blank line between two answers.
hint-empty-path-has-a-line = { $between } The path of a solved board is empty, and still takes its line.
hint-correct-moves-wrong-notation = The moves are correct, but { $error }. Write them as in `{ $example }`.
hint-wrong-notation = The format is wrong: { $error }. Write them as in `{ $example }`.
hint-extra-output = A correct answer is surrounded by other output. Print the answer alone, and debug output on stderr.
hint-other-format = A correct answer is there, but not in the required format. Compare the two.
hint-printed-none = The program printed a null value in place of its answer.
hint-ansi-escapes = The output has ANSI escape sequences, such as colors. Print plain text.
hint-ambiguous = Print each field of the answer once, and debug output on stderr.
hint-notation-list = the output is a list, as Python prints one. Join its items
hint-notation-words = the moves are written as words that the problem does not use
hint-notation-uppercase = the letters are capitals
hint-notation-lowercase = the problem uses capitals
hint-notation-separators = the spaces or other separators are not the problem's
hint-other-problem = This answer would be correct for --problem { $problem }.
hint-write-the-file = What it prints is not judged. Write the answer to { $file }, in the working directory.

## Format errors that the lenient score tolerates

hint-format-text = other text around the answer
hint-format-enter = a wait for Enter at the end
hint-format-separators = other separators between the moves
hint-format-case = capitals or lowercase letters for the moves
hint-format-words = other words for the moves
hint-format-list = the moves as a list
hint-format-lines = line breaks or blank lines out of place
hint-format-labels = other labels or punctuation
hint-format-ansi = ANSI escape sequences, such as colors
hint-format-bom = a byte-order mark
hint-format-unsolvable = other words for an unsolvable board

## Crashes and exceeded limits

hint-only-unsolvable = This happens only on unsolvable boards.
hint-only-unsolvable-exhausted = This happens only on unsolvable boards, where a search never finds the goal. The parity of the inversion count decides solvability without a search.
hint-every-board = This happens on every board, even the easiest, so it does not depend on the size of the search.
hint-only-solved = This happens only on the board that is already solved, whose path is empty.
hint-from-distance = This happens from about { $moves } moves on, and not on nearer boards, which need a smaller search.
hint-correct-but-exit-code = The answer is correct, but the program then exited with code { $code }. Only exit code 0 counts as success.
hint-correct-but-crashed = The answer is correct, but the program crashed after printing it.
hint-correct-but-running = The answer is correct, but the program did not exit within the time limit.
hint-idle-without-output = No output had arrived when the program was stopped. Text that it printed but did not flush is lost, so it may have been waiting after its answer.
hint-unflushed-output = The output ends at a buffer boundary: what the program printed after that was not flushed when it was stopped.
hint-task-limit = It was refused a new process or thread: a run may have { $processes } processes and { $threads } threads.
hint-answers-once = The program answers only once. With --batch it must read boards until its input ends; without --batch, each board gets its own process.
hint-passes-alone = Alone, this board gets a correct answer. It fails only in a run with other boards, so look for state that carries over, such as a visited set that is not cleared.
hint-fails-after-others =
    { $others ->
        [one] Alone, this board gets an answer. It fails after 1 other board in the same process.
       *[other] Alone, this board gets an answer. It fails after { $others } other boards in the same process.
    }
