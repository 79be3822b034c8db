title: Aizu ALDS1_13_B
goal: 1 2 3 4 5 6 7 8 0
board: rows
blank: 0
answer: '{count}'
time_limit: 1s
memory_limit: 128MB
sample: 1 3 0 4 2 5 7 8 6
