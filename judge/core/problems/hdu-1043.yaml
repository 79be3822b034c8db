title: HDU 1043
goal: 1 2 3 4 5 6 7 8 x
board: spaced
blank: x
boards_per_run: 25
answer: '{path}'
moves: [u, d, l, r]
rule: any
unsolvable: unsolvable
time_limit: 5s
memory_limit: 32MB
sample: 2 3 4 1 5 x 7 6 8
