"""Pawn Brotherhood (CheckiO). A port to Python 2.7 and 3, for a judge that takes no Rust."""


def safe_pawns(pawns):  # type: (set[str]) -> int
    def is_safe(pawn):  # type: (str) -> bool
        file, rank = ord(pawn[0]), int(pawn[1])
        return any(chr(file + side) + str(rank - 1) in pawns for side in (-1, 1))

    return sum(is_safe(pawn) for pawn in pawns)


if __name__ == "__main__":
    # Only here, since CheckiO refuses a solution that imports sys.
    import re
    import sys

    print(safe_pawns(set(re.findall("[a-h][1-8]", sys.stdin.read()))))
