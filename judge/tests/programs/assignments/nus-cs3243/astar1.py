from files import solve_file

solve_file(lambda puzzle, board: puzzle.count_misplaced(board))
