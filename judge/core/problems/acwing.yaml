title: AcWing 179, POJ 1077
note: AcWing's statement asks for the fewest moves, but any valid path is accepted unless --shortest is given.
goal: 1 2 3 4 5 6 7 8 x
board: spaced
blank: x
answer: '{path}'
moves: [u, d, l, r]
rule: any
unsolvable: unsolvable
time_limit: 1s
memory_limit: 64MB
sample: 2 3 4 1 5 x 7 6 8
note_zh: AcWing 的原题要求步数最少，但除非指定 --shortest，任何合法的路径都算对。
