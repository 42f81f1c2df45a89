"""Dancing Queens: a board with 1 to 11 queens."""

from random import Random

from puzzles._puzzle import FILES, RANKS, Puzzle, random_squares


class DancingQueens(Puzzle):
    home_judge = "codegolf.com"
    item = "queen"

    def draw(self, random: Random) -> list[str]:
        return random_squares(random, most=11)

    def text(self, items: list[str]) -> str:
        rows = (("Q" if file + rank in items else "_" for file in FILES) for rank in RANKS[::-1])
        return "".join("".join(row) + "\n" for row in rows)
