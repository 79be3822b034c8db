title: UVa 652
goal: 1 2 3 4 5 6 7 8 x
board: spaced
blank: x
boards_per_run: 20
header: '{total}'
input: "\n{board}"
answer: '{path}'
blank_line_between_answers: true
moves: [u, d, l, r]
rule: any
unsolvable: unsolvable
time_limit: 3s
memory_limit: 256MB
sample: 2 3 4 1 5 x 7 6 8
