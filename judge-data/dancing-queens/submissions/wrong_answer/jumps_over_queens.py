"""Wrong: counts every empty square in line with a queen, even behind another queen."""

import sys

cells = "".join(sys.stdin.read().split())
queens = [divmod(i, 8) for i in range(64) if cells[i] == "Q"]
empty = [divmod(i, 8) for i in range(64) if cells[i] == "_"]
print(sum(y == v or x == u or abs(y - v) == abs(x - u) for y, x in queens for v, u in empty))
