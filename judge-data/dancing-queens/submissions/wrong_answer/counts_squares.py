"""Wrong: counts the squares reached, so one that two queens reach counts once."""

import sys
from itertools import product

cells = dict(zip(product(range(8), repeat=2), "".join(sys.stdin.read().split())))
reached = set()
for (y, x), (down, right) in product(cells, product((-1, 0, 1), repeat=2)):
    square = y + down, x + right
    while cells[y, x] == "Q" and cells.get(square) == "_":
        reached.add(square)
        square = square[0] + down, square[1] + right
print(len(reached))
