#!/bin/sh
# Wrong: it never reads the board.
echo unsolvable
