# yaml-language-server: $schema=schema.json
# 23 to 27 moves, spread over distances and positions of the blank.
name: Hard
problem: acwing
points: 20
scoring: all-or-nothing
cases:
  - board: 1 x 5 7 4 3 2 6 8
    expect: 23
  - board: 2 x 5 3 6 1 4 8 7
    expect: 23
  - board: 2 x 7 3 5 6 4 1 8
    expect: 23
  - board: 8 x 7 5 1 3 4 6 2
    expect: 23
  - board: 1 8 7 x 2 3 6 5 4
    expect: 23
  - board: 5 6 1 x 8 7 3 2 4
    expect: 23
  - board: 6 5 7 x 8 3 2 1 4
    expect: 23
  - board: 4 3 7 5 6 x 8 2 1
    expect: 23
  - board: 6 3 5 8 2 x 1 7 4
    expect: 23
  - board: 7 3 5 4 1 x 6 2 8
    expect: 23
  - board: 3 1 2 7 5 4 6 x 8
    expect: 23
  - board: 5 7 1 2 4 6 8 x 3
    expect: 23
  - board: 5 8 6 1 3 2 7 x 4
    expect: 23
  - board: 6 3 8 7 2 4 1 x 5
    expect: 23
  - board: x 4 7 8 1 5 6 3 2
    expect: 24
  - board: x 5 1 3 6 7 2 8 4
    expect: 24
  - board: x 6 8 2 7 4 1 3 5
    expect: 24
  - board: x 8 2 3 1 5 6 7 4
    expect: 24
  - board: 4 6 x 2 8 5 3 7 1
    expect: 24
  - board: 5 7 x 6 8 3 1 4 2
    expect: 24
  - board: 7 8 x 6 2 3 4 1 5
    expect: 24
  - board: 8 2 x 6 5 1 4 3 7
    expect: 24
  - board: 1 4 8 7 x 6 2 3 5
    expect: 24
  - board: 1 7 4 3 x 8 6 5 2
    expect: 24
  - board: 8 3 4 5 x 7 2 6 1
    expect: 24
  - board: 8 7 5 1 x 6 4 2 3
    expect: 24
  - board: 1 4 6 8 7 5 x 2 3
    expect: 24
  - board: 4 7 5 6 3 8 x 1 2
    expect: 24
  - board: 8 3 7 1 6 2 x 5 4
    expect: 24
  - board: 8 5 4 2 7 6 x 1 3
    expect: 24
  - board: 2 7 4 5 8 1 6 3 x
    expect: 24
  - board: 5 2 8 4 6 7 1 3 x
    expect: 24
  - board: 5 6 1 7 3 4 8 2 x
    expect: 24
  - board: 8 6 7 2 5 1 4 3 x
    expect: 24
  - board: 4 x 5 2 8 7 3 6 1
    expect: 25
  - board: 5 x 4 3 8 7 1 2 6
    expect: 25
  - board: 6 x 7 3 5 2 4 8 1
    expect: 25
  - board: 6 x 8 4 3 7 1 5 2
    expect: 25
  - board: 6 5 7 x 2 8 3 1 4
    expect: 25
  - board: 7 1 8 x 5 6 4 3 2
    expect: 25
  - board: 8 5 1 x 6 3 7 4 2
    expect: 25
  - board: 8 7 2 x 3 4 5 6 1
    expect: 25
  - board: 3 8 1 5 4 x 2 7 6
    expect: 25
  - board: 4 7 5 8 1 x 3 2 6
    expect: 25
  - board: 6 4 5 7 8 x 3 2 1
    expect: 25
  - board: 2 1 4 6 7 8 3 x 5
    expect: 25
  - board: 3 2 4 7 5 8 1 x 6
    expect: 25
  - board: 6 2 7 1 5 8 3 x 4
    expect: 25
  - board: 7 6 5 8 3 1 4 x 2
    expect: 25
  - board: x 2 1 8 4 5 3 6 7
    expect: 26
  - board: x 3 4 8 2 7 6 5 1
    expect: 26
  - board: x 6 2 7 8 4 3 5 1
    expect: 26
  - board: x 7 8 5 6 1 4 2 3
    expect: 26
  - board: 3 2 x 5 6 7 8 4 1
    expect: 26
  - board: 6 4 x 7 5 8 1 2 3
    expect: 26
  - board: 6 7 x 8 1 4 5 3 2
    expect: 26
  - board: 6 8 x 7 1 3 5 4 2
    expect: 26
  - board: 5 8 4 2 x 6 3 7 1
    expect: 26
  - board: 7 6 5 3 x 8 4 1 2
    expect: 26
  - board: 8 5 4 7 x 3 2 6 1
    expect: 26
  - board: 8 6 2 7 x 1 3 5 4
    expect: 26
  - board: 2 7 6 8 3 5 x 4 1
    expect: 26
  - board: 3 2 7 4 5 8 x 6 1
    expect: 26
  - board: 4 8 7 3 1 6 x 2 5
    expect: 26
  - board: 8 3 7 1 4 6 x 5 2
    expect: 26
  - board: 2 1 4 6 3 7 8 5 x
    expect: 26
  - board: 2 7 8 6 5 3 4 1 x
    expect: 26
  - board: 8 4 5 6 1 2 3 7 x
    expect: 26
  - board: 2 x 6 8 4 7 5 3 1
    expect: 27
  - board: 3 x 1 6 5 7 8 4 2
    expect: 27
  - board: 5 x 3 8 6 4 7 1 2
    expect: 27
  - board: 6 x 1 2 5 4 8 3 7
    expect: 27
  - board: 3 4 7 x 5 2 6 1 8
    expect: 27
  - board: 5 8 7 x 2 6 3 1 4
    expect: 27
  - board: 6 3 4 x 2 5 8 7 1
    expect: 27
  - board: 8 7 5 x 6 4 2 3 1
    expect: 27
  - board: 1 6 7 2 4 x 3 8 5
    expect: 27
  - board: 6 4 7 1 8 x 2 5 3
    expect: 27
  - board: 6 7 8 3 4 x 5 2 1
    expect: 27
  - board: 6 8 7 5 4 x 2 1 3
    expect: 27
  - board: 3 8 4 7 5 6 1 x 2
    expect: 27
  - board: 4 7 8 2 5 1 3 x 6
    expect: 27
  - board: 6 2 4 3 8 1 5 x 7
    expect: 27
  - board: 6 2 7 3 5 1 8 x 4
    expect: 27
