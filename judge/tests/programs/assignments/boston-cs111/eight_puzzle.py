# `timer` is a course file that is not submitted.
from timer import Timer

from board import Board
from searcher import BFSearcher
from state import State

with Timer():
    BFSearcher(-1).find_solution(State(Board(input()), None, "init"))
