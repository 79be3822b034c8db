# yaml-language-server: $schema=schema.json
# 18 to 22 moves. Most boards lie here or in the next group, so these two are the largest.
name: Typical
problem: acwing
points: 20
scoring: all-or-nothing
cases:
  - name: statement sample
    board: 2 3 4 1 5 x 7 6 8
    expect: 19
  - board: x 2 3 5 7 1 8 6 4
    expect: 18
  - board: x 2 5 1 7 8 4 6 3
    expect: 18
  - board: x 3 6 7 5 1 4 2 8
    expect: 18
  - board: x 5 1 7 4 3 2 8 6
    expect: 18
  - board: 2 3 x 1 4 8 5 7 6
    expect: 18
  - board: 2 3 x 8 5 6 1 7 4
    expect: 18
  - board: 4 2 x 8 6 3 5 1 7
    expect: 18
  - board: 3 6 7 1 x 5 4 8 2
    expect: 18
  - board: 5 2 4 7 x 1 8 3 6
    expect: 18
  - board: 5 2 6 4 x 1 7 8 3
    expect: 18
  - board: 7 4 2 8 x 1 6 3 5
    expect: 18
  - board: 1 3 6 5 2 4 x 7 8
    expect: 18
  - board: 4 2 3 1 6 8 x 5 7
    expect: 18
  - board: 4 5 1 6 2 3 x 7 8
    expect: 18
  - board: 6 5 1 2 4 3 x 7 8
    expect: 18
  - board: 1 2 8 7 4 6 3 5 x
    expect: 18
  - board: 3 2 6 7 4 1 5 8 x
    expect: 18
  - board: 4 1 2 3 7 5 8 6 x
    expect: 18
  - board: 5 1 3 8 7 6 2 4 x
    expect: 18
  - board: 3 x 2 5 6 8 1 4 7
    expect: 19
  - board: 6 x 2 4 7 3 1 5 8
    expect: 19
  - board: 8 x 3 1 7 4 6 2 5
    expect: 19
  - board: 1 5 2 x 4 8 6 3 7
    expect: 19
  - board: 5 2 6 x 4 8 3 1 7
    expect: 19
  - board: 8 2 5 x 1 4 7 3 6
    expect: 19
  - board: 8 5 1 x 4 2 3 7 6
    expect: 19
  - board: 5 4 1 6 7 x 2 8 3
    expect: 19
  - board: 6 3 5 2 1 x 4 8 7
    expect: 19
  - board: 7 4 2 5 1 x 8 3 6
    expect: 19
  - board: 3 8 5 2 6 7 1 x 4
    expect: 19
  - board: 4 2 6 1 7 8 5 x 3
    expect: 19
  - board: 7 2 1 3 4 6 5 x 8
    expect: 19
  - board: x 2 4 5 3 8 1 7 6
    expect: 20
  - board: x 5 2 1 6 3 8 7 4
    expect: 20
  - board: x 7 3 6 1 2 8 4 5
    expect: 20
  - board: 2 4 x 1 3 6 8 5 7
    expect: 20
  - board: 2 5 x 7 3 1 6 4 8
    expect: 20
  - board: 2 6 x 5 1 7 4 8 3
    expect: 20
  - board: 3 1 x 4 7 6 5 8 2
    expect: 20
  - board: 2 5 3 7 x 1 4 6 8
    expect: 20
  - board: 2 6 5 3 x 8 4 7 1
    expect: 20
  - board: 7 3 2 5 x 1 8 6 4
    expect: 20
  - board: 7 4 6 2 x 8 3 1 5
    expect: 20
  - board: 1 6 4 7 8 2 x 3 5
    expect: 20
  - board: 5 1 6 7 3 4 x 2 8
    expect: 20
  - board: 5 3 1 4 6 7 x 8 2
    expect: 20
  - board: 7 3 1 6 8 2 x 4 5
    expect: 20
  - board: 2 5 4 1 3 8 6 7 x
    expect: 20
  - board: 5 1 8 2 6 7 4 3 x
    expect: 20
  - board: 7 1 5 6 2 4 8 3 x
    expect: 20
  - board: 7 2 6 1 4 5 8 3 x
    expect: 20
  - board: 1 x 4 2 6 8 3 7 5
    expect: 21
  - board: 1 x 5 8 6 2 7 4 3
    expect: 21
  - board: 3 x 4 5 6 8 1 7 2
    expect: 21
  - board: 1 4 5 x 6 2 3 7 8
    expect: 21
  - board: 3 1 5 x 6 8 4 2 7
    expect: 21
  - board: 5 2 6 x 3 1 8 7 4
    expect: 21
  - board: 7 3 1 x 2 8 6 5 4
    expect: 21
  - board: 3 5 7 2 8 x 1 6 4
    expect: 21
  - board: 5 6 3 1 7 x 8 2 4
    expect: 21
  - board: 7 1 4 2 3 x 6 8 5
    expect: 21
  - board: 7 2 1 8 5 x 4 3 6
    expect: 21
  - board: 1 8 5 2 6 7 4 x 3
    expect: 21
  - board: 5 4 8 1 3 2 7 x 6
    expect: 21
  - board: 6 3 8 7 4 1 2 x 5
    expect: 21
  - board: x 2 5 4 7 8 6 1 3
    expect: 22
  - board: x 5 1 4 6 3 2 8 7
    expect: 22
  - board: x 5 4 7 6 3 1 2 8
    expect: 22
  - board: 2 3 x 7 8 1 4 5 6
    expect: 22
  - board: 3 8 x 7 1 2 6 5 4
    expect: 22
  - board: 5 3 x 8 6 1 4 7 2
    expect: 22
  - board: 7 3 x 1 8 2 5 6 4
    expect: 22
  - board: 1 7 4 6 x 8 5 3 2
    expect: 22
  - board: 3 1 8 2 x 4 5 7 6
    expect: 22
  - board: 7 1 6 4 x 8 2 5 3
    expect: 22
  - board: 7 5 4 2 x 3 8 6 1
    expect: 22
  - board: 1 8 2 3 5 7 x 6 4
    expect: 22
  - board: 2 4 5 8 1 3 x 7 6
    expect: 22
  - board: 4 8 5 1 2 3 x 6 7
    expect: 22
  - board: 7 1 5 2 6 8 x 4 3
    expect: 22
  - board: 7 2 6 8 3 5 1 4 x
    expect: 22
  - board: 7 8 4 1 2 3 6 5 x
    expect: 22
  - board: 8 3 2 7 1 5 6 4 x
    expect: 22
  - board: 8 6 1 4 5 3 7 2 x
    expect: 22
