# yaml-language-server: $schema=schema.json
# 3 to 10 moves, spread over distances and positions of the blank.
name: Easy
problem: acwing
points: 10
scoring: all-or-nothing
cases:
  - board: 1 x 2 4 5 3 7 8 6
    expect: 3
  - board: 1 2 3 x 5 6 4 7 8
    expect: 3
  - board: 1 2 3 4 6 x 7 5 8
    expect: 3
  - board: 1 2 3 4 8 5 7 x 6
    expect: 3
  - board: x 1 3 4 2 5 7 8 6
    expect: 4
  - board: 1 2 x 4 6 3 7 5 8
    expect: 4
  - board: 1 5 2 4 x 3 7 8 6
    expect: 4
  - board: 1 2 3 7 4 5 x 8 6
    expect: 4
  - board: 1 2 3 7 4 6 5 x 8
    expect: 5
  - board: x 2 3 1 8 5 4 7 6
    expect: 6
  - board: 2 3 x 1 4 6 7 5 8
    expect: 6
  - board: 2 4 3 1 x 5 7 8 6
    expect: 6
  - board: 5 1 3 x 2 6 4 7 8
    expect: 7
  - board: 1 2 3 7 5 x 8 4 6
    expect: 7
  - board: 4 1 3 7 2 6 5 x 8
    expect: 7
  - board: x 2 3 1 7 6 5 4 8
    expect: 8
  - board: 1 2 x 8 5 3 4 7 6
    expect: 8
  - board: 1 x 3 5 2 8 4 6 7
    expect: 9
  - board: 2 3 6 x 1 5 4 7 8
    expect: 9
  - board: 5 4 2 1 3 x 7 8 6
    expect: 9
  - board: x 4 3 7 1 6 5 2 8
    expect: 10
  - board: 4 3 x 7 1 6 5 2 8
    expect: 10
  - board: 7 1 3 5 2 6 x 4 8
    expect: 10
  - board: 1 2 3 6 7 8 4 5 x
    expect: 10
