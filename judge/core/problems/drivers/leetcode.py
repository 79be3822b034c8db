# ---
# calls: Solution.slidingPuzzle
# prelude: |
#   from string import *
#   from re import *
#   from datetime import *
#   from collections import *
#   from heapq import *
#   from bisect import *
#   from copy import *
#   from math import *
#   from random import *
#   from statistics import *
#   from itertools import *
#   from functools import *
#   from operator import *
#   from io import *
#   from sys import *
#   from json import *
#   from builtins import *
#   from typing import *
#   from collections import Counter, OrderedDict
#   import string, re, datetime, random, statistics, io, json, copy
#   import collections, heapq, bisect, math, itertools, functools, operator, sys
# starter:
#   solution.py: |
#     class Solution:
#         def slidingPuzzle(self, board: "list[list[int]]") -> int:
#             return -1
import sys

from solution import Solution

for line in sys.stdin:
    if rows := line.strip("[] \r\n"):
        board = [[int(tile) for tile in row.split(",")] for row in rows.split("],[")]
        print(Solution().slidingPuzzle(board))
