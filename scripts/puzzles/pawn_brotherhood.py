"""Pawn Brotherhood: a set of 1 to 8 squares."""

import sys
from pathlib import Path
from random import Random

from localjudge.running.limits import Limits
from localjudge.running.programs import NO_INPUT, Program, run
from puzzles._puzzle import FILES, RANKS, Puzzle, random_squares


class PawnBrotherhood(Puzzle):
    home_judge = "CheckiO"
    item = "pawn"

    def draw(self, random: Random) -> list[str]:
        """Half are chains, since among scattered pawns more than four are hardly ever safe."""
        if random.random() < 0.5:
            return _chain(random, length=random.randint(1, 8))
        return random_squares(random, most=8)

    def text(self, items: list[str]) -> str:
        return "{" + ", ".join(f'"{pawn}"' for pawn in items) + "}\n"

    def adapted(self, source: Path, program: Program) -> Program:
        """CheckiO's solutions are functions."""
        if source.suffix.lower() != ".py":
            return program
        checkio = [sys.executable, str(Path(__file__).with_name("_checkio.py"))]
        probe = [*checkio, "probe", str(source), "safe_pawns"]
        status = run(probe, NO_INPUT, NO_INPUT, Limits(seconds=10)).status
        if status == 42:
            return Program(program.label, [*checkio, "call", source, "safe_pawns", "[a-h][1-8]"])
        if status == 43:
            hint = "in a trial run it neither defined safe_pawns(pawns) nor read standard input"
            return program._replace(hint=[hint])
        return program


def _chain(random: Random, length: int) -> list[str]:
    """Each pawn but the first is guarded. It is shorter if the board has no more room."""
    pawns = [random.choice(FILES) + random.choice(RANKS[:-1])]
    while len(pawns) < length:
        free = [square for pawn in pawns for square in _guarded_by(pawn) if square not in pawns]
        if not free:
            break
        pawns.append(random.choice(free))
    random.shuffle(pawns)
    return pawns


def _guarded_by(pawn: str) -> list[str]:
    file, rank = FILES.index(pawn[0]), RANKS.index(pawn[1])
    if rank == 7:
        return []
    return [FILES[beside] + RANKS[rank + 1] for beside in (file - 1, file + 1) if 0 <= beside < 8]
