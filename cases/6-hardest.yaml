# yaml-language-server: $schema=schema.json
# 28 to 30 moves, and the only two boards that need 31.
name: Hardest
problem: acwing
points: 10
scoring: all-or-nothing
cases:
  - board: x 6 7 8 4 3 5 1 2
    expect: 28
  - board: 2 6 x 8 5 1 3 7 4
    expect: 28
  - board: 5 8 x 2 1 7 6 3 4
    expect: 28
  - board: 1 8 7 2 x 5 3 6 4
    expect: 28
  - board: 6 1 5 2 x 4 3 8 7
    expect: 28
  - board: 1 8 5 3 2 4 x 6 7
    expect: 28
  - board: 2 1 7 3 5 8 x 4 6
    expect: 28
  - board: 1 8 7 6 5 2 3 4 x
    expect: 28
  - board: 3 1 7 6 5 8 4 2 x
    expect: 28
  - board: 8 x 4 6 5 7 2 3 1
    expect: 29
  - board: 5 8 7 x 4 6 3 2 1
    expect: 29
  - board: 6 5 8 7 2 x 4 3 1
    expect: 29
  - board: 8 6 2 3 4 7 5 x 1
    expect: 29
  - board: x 6 4 8 5 7 3 2 1
    expect: 30
  - board: x 7 8 6 5 3 4 2 1
    expect: 30
  - board: 6 5 x 7 8 4 1 2 3
    expect: 30
  - board: 6 7 x 4 8 5 1 2 3
    expect: 30
  - board: 1 4 7 2 x 8 3 6 5
    expect: 30
  - board: 5 4 7 6 x 8 3 2 1
    expect: 30
  - board: 6 5 7 4 3 8 x 1 2
    expect: 30
  - board: 8 2 1 3 6 4 x 5 7
    expect: 30
  - board: 8 6 7 5 2 1 3 4 x
    expect: 30
  - name: hardest 1
    board: 6 4 7 8 5 x 3 2 1
    expect: 31
  - name: hardest 2
    board: 8 6 7 2 5 4 3 x 1
    expect: 31
