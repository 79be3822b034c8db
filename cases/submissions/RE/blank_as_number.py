# Reads every cell as a number, the x included.
tiles = [int(cell) for cell in input().split()]
print(tiles)
