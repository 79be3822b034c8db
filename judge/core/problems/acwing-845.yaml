title: AcWing 845
goal: 1 2 3 4 5 6 7 8 x
board: spaced
blank: x
answer: '{count}'
unsolvable: -1
time_limit: 1s
memory_limit: 64MB
sample: 2 3 4 1 5 x 7 6 8
