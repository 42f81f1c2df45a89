"""Back to the 8-Queens: up to 999 cases of eight rows each."""

from functools import cache, partial
from itertools import permutations
from pathlib import Path
from random import Random

from localjudge.problem import OneCase
from puzzles._puzzle import Puzzle

_NOT_DIGITS = bytes(byte for byte in range(256) if byte not in b"0123456789")
_ROWS = tuple(range(1, 9))
_LINES = [_ROWS, _ROWS[::-1], *((row,) * 8 for row in _ROWS)]
"""The two diagonals and each row. No two queens on one of them can both stay."""


class BackTo8Queens(Puzzle):
    home_judge = "UVa 11085"
    home_standards = ("c89", "c++11")
    item = "case"

    def draw(self, random: Random) -> list[str]:
        """Disturbed arrangements and lines, since uniformly random rows seldom give 0, 1 or 7."""
        cases = []
        for _ in range(random.randint(1, random.choice([5, 50, 999]))):
            starts = _LINES if random.random() < 0.25 else _peaceful()
            rows = list(random.choice(starts))
            for column in random.sample(range(8), random.randint(0, 8)):
                rows[column] = random.randint(1, 8)
            cases.append(" ".join(map(str, rows)) + "\n")
        return cases

    def text(self, items: list[str]) -> str:
        return "".join(items)

    def seeded_inputs(self) -> dict[str, list[str]]:
        random = Random(999)
        cases = [case for _ in range(50) for case in self.draw(random)]
        return {**super().seeded_inputs(), "random-999-cases": cases[:999]}

    def case_behind(self, input_file: Path, answer_line: int) -> OneCase | None:
        # By digits, not lines: an input may have blank lines, or several cases on one.
        to_skip = 8 * (answer_line - 1)
        lines, digits = b"", b""
        with input_file.open("rb") as file:
            for line in iter(partial(file.readline, 2**16), b""):
                on_this_line = line.translate(None, delete=_NOT_DIGITS)
                if to_skip >= len(on_this_line):
                    to_skip -= len(on_this_line)
                    continue
                lines += line
                digits += on_this_line[to_skip:]
                to_skip = 0
                if len(digits) >= 8:
                    return OneCase(lines, " ".join(digits[:8].decode()))
        return None


@cache
def _peaceful() -> list[tuple[int, ...]]:
    return [
        rows
        for rows in permutations(_ROWS)
        if all(len({row + slope * i for i, row in enumerate(rows)}) == 8 for slope in (1, -1))
    ]
