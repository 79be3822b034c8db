title: LeetCode 773
note: >-
  In C++, Java or Python, define class Solution with a method slidingPuzzle. It gets the board as a list of rows, and
  returns the answer. Any other program reads and prints as follows.
goal: 1 2 3 / 4 5 0
board: lists
blank: 0
answer: '{count}'
unsolvable: -1
time_limit: 1s
memory_limit: 256MB
sample: 4 1 2 / 5 0 3
drivers: {cpp: drivers/leetcode.cpp, java: drivers/LeetCode.java, python: drivers/leetcode.py}
note_zh: 用 C++、Java 或 Python 时，请定义 Solution 类及其方法 slidingPuzzle：参数是由各行组成的列表，返回值就是答案。其他程序按下面的格式读入和输出。
