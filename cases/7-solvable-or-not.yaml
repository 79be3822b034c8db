# yaml-language-server: $schema=schema.json
# Unsolvable boards for each position of the blank. The solvable boards fail a program that always prints `unsolvable`.
name: Solvable or not
problem: acwing
points: 20
scoring: all-or-nothing
cases:
  - name: first two tiles swapped
    board: 2 1 3 4 5 6 7 8 x
    expect: unsolvable
  - name: last two tiles swapped
    board: 1 2 3 4 5 6 8 7 x
    expect: unsolvable
  - name: both pairs swapped
    board: 2 1 3 4 5 6 8 7 x
    expect: 22
  - name: tiles in reverse
    board: 8 7 6 5 4 3 2 1 x
    expect: 30
  - name: reverse, with one swap
    board: 7 8 6 5 4 3 2 1 x
    expect: unsolvable
  - board: x 1 5 4 6 2 3 7 8
    expect: unsolvable
  - board: x 1 6 3 2 5 7 4 8
    expect: unsolvable
  - board: x 1 6 8 4 5 2 3 7
    expect: unsolvable
  - board: x 1 7 8 3 5 2 4 6
    expect: unsolvable
  - board: x 3 1 5 4 7 2 6 8
    expect: unsolvable
  - board: x 4 1 5 2 3 8 6 7
    expect: unsolvable
  - board: x 8 4 1 5 7 3 6 2
    expect: unsolvable
  - board: 2 x 7 6 3 8 4 1 5
    expect: unsolvable
  - board: 4 x 1 2 8 6 3 5 7
    expect: unsolvable
  - board: 4 x 6 1 5 8 7 3 2
    expect: unsolvable
  - board: 4 x 6 1 8 3 7 5 2
    expect: unsolvable
  - board: 6 x 7 2 4 8 1 5 3
    expect: unsolvable
  - board: 7 x 4 2 3 1 6 8 5
    expect: unsolvable
  - board: 7 x 4 5 6 3 1 2 8
    expect: unsolvable
  - board: 1 8 x 3 2 5 7 6 4
    expect: unsolvable
  - board: 2 1 x 4 7 8 3 6 5
    expect: unsolvable
  - board: 3 6 x 7 2 8 1 5 4
    expect: unsolvable
  - board: 5 4 x 6 1 7 3 2 8
    expect: unsolvable
  - board: 5 6 x 3 8 4 7 2 1
    expect: unsolvable
  - board: 6 2 x 7 1 3 4 8 5
    expect: unsolvable
  - board: 7 2 x 6 5 1 4 3 8
    expect: unsolvable
  - board: 1 2 6 x 3 4 5 7 8
    expect: unsolvable
  - board: 2 5 8 x 7 1 4 6 3
    expect: unsolvable
  - board: 2 8 1 x 7 3 5 6 4
    expect: unsolvable
  - board: 2 8 5 x 6 7 4 3 1
    expect: unsolvable
  - board: 3 1 6 x 7 2 8 5 4
    expect: unsolvable
  - board: 6 4 7 x 2 5 3 8 1
    expect: unsolvable
  - board: 6 5 8 x 7 4 2 3 1
    expect: unsolvable
  - board: 1 4 3 2 x 7 6 8 5
    expect: unsolvable
  - board: 2 7 1 3 x 4 5 8 6
    expect: unsolvable
  - board: 2 8 5 6 x 3 7 4 1
    expect: unsolvable
  - board: 4 1 8 2 x 6 3 7 5
    expect: unsolvable
  - board: 7 1 2 4 x 6 5 8 3
    expect: unsolvable
  - board: 8 4 5 1 x 3 7 6 2
    expect: unsolvable
  - board: 8 6 7 4 x 1 5 3 2
    expect: unsolvable
  - board: 1 3 6 2 7 x 8 5 4
    expect: unsolvable
  - board: 1 5 4 2 3 x 8 6 7
    expect: unsolvable
  - board: 1 8 4 6 2 x 3 5 7
    expect: unsolvable
  - board: 2 6 4 1 5 x 3 8 7
    expect: unsolvable
  - board: 3 6 1 8 2 x 7 5 4
    expect: unsolvable
  - board: 4 2 6 7 3 x 5 8 1
    expect: unsolvable
  - board: 5 8 7 2 3 x 1 4 6
    expect: unsolvable
  - board: 2 4 1 5 3 6 x 8 7
    expect: unsolvable
  - board: 2 7 4 8 3 6 x 1 5
    expect: unsolvable
  - board: 3 2 5 1 7 4 x 6 8
    expect: unsolvable
  - board: 3 4 2 1 8 5 x 7 6
    expect: unsolvable
  - board: 3 6 4 2 1 5 x 7 8
    expect: unsolvable
  - board: 4 3 5 8 1 2 x 6 7
    expect: unsolvable
  - board: 8 4 7 6 1 5 x 2 3
    expect: unsolvable
  - board: 1 4 5 2 7 8 6 x 3
    expect: unsolvable
  - board: 2 1 7 4 6 5 3 x 8
    expect: unsolvable
  - board: 2 5 6 8 1 3 4 x 7
    expect: unsolvable
  - board: 2 8 6 4 5 3 7 x 1
    expect: unsolvable
  - board: 6 2 7 8 3 4 5 x 1
    expect: unsolvable
  - board: 8 2 6 5 1 4 7 x 3
    expect: unsolvable
  - board: 8 5 3 6 1 2 7 x 4
    expect: unsolvable
  - board: 1 5 4 8 2 6 7 3 x
    expect: unsolvable
  - board: 4 6 5 1 2 8 7 3 x
    expect: unsolvable
  - board: 5 6 8 7 1 4 2 3 x
    expect: unsolvable
  - board: 6 2 7 3 4 8 5 1 x
    expect: unsolvable
  - board: 7 3 8 1 4 5 2 6 x
    expect: unsolvable
  - board: 7 6 1 2 5 3 4 8 x
    expect: unsolvable
  - board: 8 5 4 2 3 1 7 6 x
    expect: unsolvable
