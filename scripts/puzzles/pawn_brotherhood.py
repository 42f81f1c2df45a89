"""Pawn Brotherhood: a set of 1 to 8 squares."""

from random import Random

from puzzles._puzzle import Puzzle, random_squares


class PawnBrotherhood(Puzzle):
    home_judge = "CheckiO"
    item = "pawn"
    position = 3

    def draw(self, random: Random) -> list[str]:
        return random_squares(random, most=8)

    def text(self, items: list[str]) -> str:
        return "{" + ", ".join(f'"{pawn}"' for pawn in items) + "}\n"


PUZZLE = PawnBrotherhood("pawn-brotherhood")
