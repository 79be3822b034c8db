# yaml-language-server: $schema=schema.json
# 11 to 17 moves, spread over distances and positions of the blank.
name: Medium
problem: acwing
points: 15
scoring: all-or-nothing
cases:
  - board: 4 x 3 2 1 8 7 6 5
    expect: 11
  - board: 7 1 3 x 2 4 8 6 5
    expect: 11
  - board: 3 4 5 1 2 x 7 8 6
    expect: 11
  - board: 2 6 3 1 7 8 4 x 5
    expect: 11
  - board: 6 4 2 1 5 3 7 x 8
    expect: 11
  - board: x 1 3 7 2 8 5 6 4
    expect: 12
  - board: 4 3 x 8 1 5 2 7 6
    expect: 12
  - board: 1 2 3 8 x 7 5 4 6
    expect: 12
  - board: 1 6 2 7 4 8 x 3 5
    expect: 12
  - board: 1 4 2 7 3 6 5 8 x
    expect: 12
  - board: 4 x 1 5 6 3 2 7 8
    expect: 13
  - board: 7 1 3 x 2 8 6 4 5
    expect: 13
  - board: 4 3 5 2 8 x 7 6 1
    expect: 13
  - board: 1 6 2 7 8 4 5 x 3
    expect: 13
  - board: x 5 3 1 4 6 7 8 2
    expect: 14
  - board: 1 3 x 8 2 7 5 4 6
    expect: 14
  - board: 2 7 3 4 x 5 1 8 6
    expect: 14
  - board: 2 3 6 4 7 8 x 1 5
    expect: 14
  - board: 3 6 2 1 5 8 4 7 x
    expect: 14
  - board: 1 x 2 3 6 8 5 4 7
    expect: 15
  - board: 7 x 4 1 5 3 8 2 6
    expect: 15
  - board: 1 5 8 x 3 2 4 7 6
    expect: 15
  - board: 7 2 6 x 3 5 1 4 8
    expect: 15
  - board: 3 8 5 2 4 x 1 7 6
    expect: 15
  - board: 4 8 3 1 2 5 7 x 6
    expect: 15
  - board: x 5 3 4 7 6 2 1 8
    expect: 16
  - board: 4 3 x 5 2 8 7 6 1
    expect: 16
  - board: 6 4 5 1 x 2 7 3 8
    expect: 16
  - board: 2 1 5 4 8 3 x 7 6
    expect: 16
  - board: 6 2 3 7 1 4 5 8 x
    expect: 16
  - board: 6 x 3 2 1 7 4 5 8
    expect: 17
  - board: 2 4 1 x 7 5 8 6 3
    expect: 17
  - board: 1 3 7 8 2 x 6 5 4
    expect: 17
  - board: 4 1 3 6 2 8 5 x 7
    expect: 17
