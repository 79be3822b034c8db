# yaml-language-server: $schema=schema.json
# Every board within two moves of the goal.
name: First moves
problem: acwing
points: 5
scoring: all-or-nothing
cases:
  - name: already solved
    board: 1 2 3 4 5 6 7 8 x
    expect: 0
  - board: 1 2 3 4 5 x 7 8 6
    expect: 1
  - board: 1 2 3 4 5 6 7 x 8
    expect: 1
  - board: 1 2 x 4 5 3 7 8 6
    expect: 2
  - board: 1 2 3 4 x 5 7 8 6
    expect: 2
  - board: 1 2 3 4 x 6 7 5 8
    expect: 2
  - board: 1 2 3 4 5 6 x 7 8
    expect: 2
