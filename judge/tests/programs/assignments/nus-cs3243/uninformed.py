from files import solve_file

solve_file(lambda puzzle, board: 0)
