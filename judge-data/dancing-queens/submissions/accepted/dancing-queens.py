"""Dancing Queens (codegolf.com). A port to Python 2.7 and 3, for a judge that takes no Rust.

Cuts every rank, file and diagonal at its queens. Each square of a gap is one move for each queen
at an end of that gap.
"""

import sys


def count_moves(rows):  # type: (list[str]) -> int
    lines = {}  # type: dict[tuple[str, int], str]
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            for line in ("rank", y), ("file", x), ("rising", x + y), ("falling", x - y):
                lines[line] = lines.get(line, "") + cell
    moves = 0
    for cells in lines.values():
        gaps = [len(gap) for gap in cells.split("Q")]
        moves += sum(gaps[:-1]) + sum(gaps[1:])
    return moves


if __name__ == "__main__":
    print(count_moves(sys.stdin.read().split()))
