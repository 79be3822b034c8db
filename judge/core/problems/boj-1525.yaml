title: Baekjoon 1525
goal: 1 2 3 4 5 6 7 8 0
board: rows
blank: 0
answer: '{count}'
unsolvable: -1
time_limit: 1s
memory_limit: 32MB
language_memory: {java: 256MB}
sample: 1 0 3 4 2 5 7 8 6
