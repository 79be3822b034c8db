title: Lanqiao Cup, nine-square rearrangement
goal: any
board: compact
blank: .
input: "{board}\n{goal}"
answer: '{count}'
unsolvable: -1
time_limit: 1s
memory_limit: 256MB
sample: '12345678.'
sample_goal: '123.46758'
title_zh: 蓝桥杯：九宫重排
