title: Luogu P1379
goal: '123804765'
board: compact
blank: 0
answer: '{count}'
time_limit: 1s
memory_limit: 125MB
sample: '283104765'
title_zh: 洛谷 P1379
