from files import solve_file

solve_file(lambda puzzle, board: (puzzle.count_misplaced(board) + puzzle.compute_manhattan(board)) / 2)
