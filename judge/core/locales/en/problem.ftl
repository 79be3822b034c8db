### The description of a problem.

## The puzzle

problem-board = A board of size { $sizes } holds numbered tiles and one blank. A move swaps the blank with the tile above it, below it, to its left or to its right.
problem-own-goal = Each board comes with its own goal.
problem-goal = The goal is:
problem-heading-input = ## Input
problem-heading-answer = ## Answer
problem-heading-limits = ## Limits
problem-heading-sample = ## Sample
problem-limits = A run has { $time } of CPU time and { $memory } of memory. Java, JavaScript and Python get more.
problem-line-break = a line break
problem-tab = a tab

## Parts

problem-heading-part = ## Part { $name }
problem-column-part = Part
problem-column-grading = Grading
problem-part-judged = The judge runs your program
problem-part-entry = The judge runs { $file }
problem-part-manual = Marked by a person

## The input

problem-arguments = The program is started with these arguments:
problem-stdin-contents = Standard input has:
problem-in-arguments = The board is in the program's arguments.
problem-in-file = The input is in the file { $file }, in the working directory.
problem-in-files = The board is in a file in the working directory.
problem-in-stdin = The input is on standard input.
problem-one-board = It holds one board.
problem-total-first = It starts with the number of boards, which is at most { $most }.
problem-until-end = It holds up to { $most } boards: read until it ends.
problem-notation-spaced = A board is written row by row on one line, with spaces between the cells.
problem-notation-compact = A board is written row by row as one word.
problem-notation-commas = A board is written row by row, with commas between the cells.
problem-notation-rows = A board has a line for each row, with spaces between the cells.
problem-notation-compact-rows = A board has a line for each row, written as one word.
problem-notation-lists = A board is written as a list of rows.
problem-input = { $place } { $framing } { $notation } The blank is { $blank }.
problem-for-each-board = For each board the input has:
problem-column-order = The cells are in column order: each row of the text is a column of the board, from left to right.
problem-row-separator = { $separator } separates two rows.
problem-file-contents = The file { $file } has:
problem-footer = The input ends with { $footer }.
problem-all-solvable = Every board can be solved.
problem-max-distance = No board needs more than { $moves }.

## The answer

problem-answer-count = The answer is the least number of moves that reach the goal.
problem-answer-checker = A checker program decides whether the answer meets the description above.
problem-answer-any = The answer is any path that reaches the goal.
problem-answer-shortest = The answer is a path that reaches the goal in the fewest moves.
problem-answer-first = The answer is a path with the fewest moves; of several, the first in alphabetical order.
problem-answer-all = The answer is every path that reaches the goal in the fewest moves, one on each line, in any order.
problem-answer-cheapest = The answer is a path of least cost that reaches the goal.
problem-answer-cost = The answer is the least cost of reaching the goal.
problem-tile-cost = A move costs the number on the tile that it slides.
problem-max-moves = It may have at most { $moves }.
problem-write-as = Write it as:
problem-field-count = `{ "{count}" }` is the number of moves.
problem-field-case = `{ "{case}" }` is the board's number, from 1.
problem-field-states = `{ "{states}" }` is every board from the start to the goal, in order.
problem-field-cost = `{ "{cost}" }` is the total cost of the moves.
problem-field-board = `{ "{board}" }` repeats the start board.
problem-field-goal = `{ "{goal}" }` repeats the goal.
problem-field-f-values = `{ "{f_values}" }` has one number for each board of the path, with the start: its cost from the start plus its Manhattan distance to the goal.
problem-field-statistic = Each `{ "{stat:NAME}" }` is a number that your program measures.
problem-field-wildcard = `{ "{...}" }` may be any text, but must not repeat a field of the answer with another value.
problem-state-entry = Write each board as follows. Here `{ "{count}" }` and `{ "{cost}" }` are measured from the start, and `{ "{value}" }` is the Manhattan distance to the goal:
problem-field-rest = `{ "{rest}" }` may be anything, and is not judged.
problem-no-separator = Moves have no separator.
problem-space-separator = A space separates two moves.
problem-line-separator = Each move is on a line of its own.
problem-separator = { $separator } separates two moves.
problem-path = A path is the moves of the **blank**: { $up } for up, { $down } for down, { $left } for left and { $right } for right. { $between } The path of a board that is already solved is empty.
problem-path-of-tiles = A path is the moves of the **tiles** into the blank: { $up } for up, { $down } for down, { $left } for left and { $right } for right. { $between } The path of a board that is already solved is empty.
problem-path-without-direction = A path has { $word } for each move. { $between } The path of a board that is already solved is empty.
problem-field-tile = `{ "{tile}" }` is the number on the tile that moves.
problem-unsolvable = If the goal cannot be reached, the answer is { $claim }.
problem-blank-lines = Answer the boards in order, with a blank line between two answers.
problem-new-lines = Answer the boards in order, each on a new line.
problem-out-file = Write it to the file { $file }, in the working directory.
problem-out-files = Write it to the files { $files }, in the working directory. They are read one after another, in that order.
problem-nothing-else = Print nothing else. Standard error is not judged.
problem-stderr-ignored = Standard error is not judged.

## The sample

problem-sample-arguments = Arguments:
problem-sample-input = Input:
problem-sample-answer = A correct answer:
problem-first-move = first move
problem-sample-moves = The first board needs { $moves }.
