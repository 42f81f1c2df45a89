"""Wrong: counts the square of the queen that ends a ray, as a capture."""

import sys
from itertools import product

rows = sys.stdin.read().split()
moves = 0
for y, x, down, right in product(range(8), range(8), (-1, 0, 1), (-1, 0, 1)):
    if rows[y][x] == "Q" and (down or right):
        v, u = y + down, x + right
        while 0 <= v < 8 and 0 <= u < 8:
            moves += 1
            if rows[v][u] == "Q":
                break
            v, u = v + down, u + right
print(moves)
