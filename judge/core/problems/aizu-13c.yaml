title: Aizu ALDS1_13_C
size: 4x4
board: rows
blank: 0
answer: '{count}'
max_distance: 45
time_limit: 3s
memory_limit: 256MB
sample: 1 2 3 4 / 6 7 8 0 / 5 10 11 12 / 9 13 14 15
