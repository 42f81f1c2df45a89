"""Random inputs within each statement's bounds.

An input is a list of items (queens, pawns or cases), so that any part of it is an input too.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from random import Random

FILES = "abcdefgh"
RANKS = "12345678"


@dataclass(frozen=True)
class Inputs:
    item: str
    draw: Callable[[Random], list[str]]
    text: Callable[[list[str]], str]


def _squares(random: Random, most: int) -> list[str]:
    """Often crowded into a few ranks, since pieces far apart seldom affect each other."""
    height = random.choice([2, 3, 4, 8])
    lowest = random.randint(0, 8 - height)
    area = [file + rank for rank in RANKS[lowest : lowest + height] for file in FILES]
    return random.sample(area, random.randint(1, most))


def _board(queens: list[str]) -> str:
    rows = (("Q" if file + rank in queens else "_" for file in FILES) for rank in reversed(RANKS))
    return "".join("".join(row) + "\n" for row in rows)


def _set(pawns: list[str]) -> str:
    return "{" + ", ".join(f'"{pawn}"' for pawn in pawns) + "}\n"


@cache
def _peaceful() -> list[tuple[int, ...]]:
    return [
        rows
        for rows in permutations(range(1, 9))
        if all(len({row + slope * i for i, row in enumerate(rows)}) == 8 for slope in (1, -1))
    ]


def _placements(random: Random) -> list[str]:
    """Disturbed arrangements, since uniformly random rows are hardly ever near one."""
    cases = []
    for _ in range(random.randint(1, random.choice([5, 50, 999]))):
        rows = list(random.choice(_peaceful()))
        for column in random.sample(range(8), random.randint(0, 8)):
            rows[column] = random.randint(1, 8)
        cases.append(" ".join(map(str, rows)) + "\n")
    return cases


QUEENS = Inputs("queen", lambda random: _squares(random, most=11), _board)
PLACEMENTS = Inputs("case", _placements, "".join)
PAWNS = Inputs("pawn", lambda random: _squares(random, most=8), _set)
