"""Finds the problems, which are the folders of judge-data."""

import sys
from collections.abc import Sequence
from pathlib import Path

from localjudge.checkout import Checkout
from localjudge.notes import Kind, Note
from localjudge.problem import Problem
from localjudge.running.programs import Program
from localjudge.support.faults import Fault
from localjudge.support.files import is_hidden
from localjudge.support.text import shell_path, shell_program
from puzzles._binaries import binaries
from puzzles._crate import CrateProblem
from puzzles._library import CHESS_CORE
from puzzles._modules import problem_called
from puzzles._paths import CRATES, JUDGE_DATA, ROOT, main_of

PUZZLES = ("dancing-queens", "back-to-8-queens", "pawn-brotherhood")
"""The project's own problems, which lead a report. Tests and linters cover no others."""


class Workspace(Checkout):
    library = CHESS_CORE

    def names(self) -> list[str]:
        names = _folders_in(JUDGE_DATA)
        first = [name for name in PUZZLES if name in names]
        others = [name for name in names if name not in first]
        return first + others

    def select(self, names: Sequence[str]) -> list[CrateProblem]:
        known = self.names()
        if not known:
            raise Fault(f"{shell_path(JUDGE_DATA)} holds no problems")
        for name in names:
            if name in known:
                continue
            if name in _binary_crates():
                data = shell_path(JUDGE_DATA / name / "data")
                raise Fault(f"the crate {name} has no cases; put some in {data}")
            raise Fault(f"no problem is called '{name}'; choose from {', '.join(known)}")
        return [problem_called(name) for name in dict.fromkeys(names or known)]

    def solutions(self, problems: Sequence[Problem]) -> list[Program]:
        return binaries([problem.name for problem in problems])

    def left_out(self) -> list[Note]:
        known = self.names()
        return [Note(Kind.NO_CASES, name) for name in _binary_crates() if name not in known]

    def diff_command(self) -> str:
        """With this Python, which also runs Python solutions and may have their packages."""
        return f"{shell_program(Path(sys.executable))} {shell_path(ROOT / 'scripts/diff.py')}"


def _binary_crates() -> list[str]:
    def has_a_binary(name: str) -> bool:
        return main_of(name).exists() or (CRATES / name / "src/bin").exists()

    return [name for name in _folders_in(CRATES) if has_a_binary(name)]


def _folders_in(folder: Path) -> list[str]:
    """A broken link counts, so that it ends in a fault and not in silence."""
    if not folder.is_dir():
        return []
    names = [path.name for path in folder.iterdir() if not path.is_file()]
    return sorted(name for name in names if not is_hidden(name))


WORKSPACE = Workspace()
