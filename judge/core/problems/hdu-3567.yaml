title: HDU 3567
goal: any
board: compact
blank: X
boards_per_run: 25
header: '{total}'
input: "{board}\n{goal}"
answer: "Case {case}: {count}\n{path}"
moves: [u, d, l, r]
rule: first
time_limit: 2s
memory_limit: 64MB
sample: 564178X23
sample_goal: 7568X4123
