## Names

task-manhattan = the Manhattan distance
task-misplaced = the number of misplaced tiles
task-search-bfs = breadth-first search
task-search-astar = A* with { $heuristic }
task-property-exact = equal to { $heuristic }
task-property-admissible = admissible
task-property-consistent = consistent
task-property-dominates = { $property } and at least { $heuristic }
task-group-name = Heuristic
task-case-name = { $shape } boards

## Heuristics

task-malformed-value = the output does not match `{ $template }`, where the value is a finite number
task-wrong-value = h = { $value }, but { $heuristic } is { $expected }
task-negative-value = h = { $value }, but a heuristic cannot be negative
task-inadmissible = not admissible: h = { $value } is an overestimate
task-not-dominant = h = { $value } is below { $heuristic }, which is { $expected }
task-inconsistent = not consistent: h = { $value }, but one move of cost { $cost } leads to { $neighbor }, where h = { $neighbor_value }
task-with-distance = { $message }; the true distance is { $distance }
task-example-value = for example { $value }, the Manhattan distance
task-hint-counts-blank = This value would result from counting the blank as a tile. Skip the blank.
task-all-boards = all { $count } solvable boards
task-sampled-boards = a sample of { $count } boards at distances up to { $distance }
task-summary = h is { $property } on { $boards }. Its mean is { $mean }, against { $manhattan } for the Manhattan distance and { $distance } for the true distance.

## Successors

task-malformed-successors = the output is not a list of boards in the required format
task-not-a-successor = { $board } is not one move from this board
task-duplicate-successor = the successor { $board } is listed twice
task-missing-successor = the successor { $board } is missing
task-unsorted-successors = the successors are not in ascending order
task-wrong-successor-move = the successor { $board } has the wrong move; it is reached by { $word }
task-wrong-successor-value = the successor { $board } has h = { $value }, but its Manhattan distance is { $expected }

## Expanded nodes

task-implausible-expansions = the answer is correct, but { $search } expands { $min } to { $max } nodes on this board, not { $count }
task-hint-other-search = This count would be plausible for { $searches }.
task-hint-expansion = Count a node when it is removed from the queue, not when it is generated. Do not expand the move that undoes the previous one.

## Statements

task-statement-heuristic = Print the value h of your heuristic for the board. It may be fractional, and must be { $property }. The blank does not count as a tile.
task-statement-successors = Print each board that one move reaches from the given board, exactly once and in any order.
task-statement-sorted-successors = Print each board that one move reaches from the given board, exactly once and in ascending order. Boards are compared cell by cell, row after row, with 0 for the blank.
task-statement-successor-entry = Write each board as follows. Any `{ "{path}" }` is the move that reaches it, and any `{ "{value}" }` is its Manhattan distance to the goal:
task-statement-search = The number of expanded nodes must be plausible for { $search }. Count a node when it is removed from the queue. Either keep a closed set, or skip the move that undoes the previous one.
