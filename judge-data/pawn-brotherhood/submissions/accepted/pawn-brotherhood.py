"""Pawn Brotherhood (CheckiO). A port to Python, for a judge that takes no Rust."""

import re
import sys


def safe_pawns(pawns: set[str]) -> int:
    def is_safe(pawn: str) -> bool:
        file, rank = ord(pawn[0]), int(pawn[1])
        return any(chr(file + side) + str(rank - 1) in pawns for side in (-1, 1))

    return sum(is_safe(pawn) for pawn in pawns)


if __name__ == "__main__":
    print(safe_pawns(set(re.findall("[a-h][1-8]", sys.stdin.read()))))
