title: EduCoder's eight-puzzle exercise
note: >-
  In Python, define class Solution with a method salvePuzzle(self, init, targ). It gets the board and the goal as
  strings, and returns the answer. Any other program reads and prints as follows.
goal: '012345678'
board: compact
blank: 0
answer: '{path}'
moves: [u, d, l, r]
rule: any
time_limit: 2s
memory_limit: 256MB
sample: '724506831'
drivers: {python: drivers/educoder.py}
title_zh: 头歌：八数码问题
note_zh: 用 Python 时，请定义 Solution 类及其方法 salvePuzzle(self, init, targ)：参数是表示初始状态和目标状态的两个字符串，返回值就是答案。其他程序按下面的格式读入和输出。
