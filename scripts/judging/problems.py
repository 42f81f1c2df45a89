"""The three problems, and where their files are."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import inputs
from .script import Fault

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Problem:
    name: str
    home_judge: str
    port_suffix: str
    inputs: inputs.Inputs
    answers_line_by_line: bool = False

    @property
    def folder(self) -> Path:
        return ROOT / "judge-data" / self.name

    @property
    def port(self) -> Path:
        return self.folder / "submissions" / "accepted" / f"{self.name}{self.port_suffix}"


PROBLEMS = {
    problem.name: problem
    for problem in (
        Problem("dancing-queens", "codegolf.com", ".py", inputs.QUEENS),
        Problem(
            "back-to-8-queens", "UVa 11085", ".c", inputs.PLACEMENTS, answers_line_by_line=True
        ),
        Problem("pawn-brotherhood", "CheckiO", ".py", inputs.PAWNS),
    )
}


def select_problems(names: Sequence[str]) -> list[Problem]:
    """The problems with these names, or all of them for none."""
    for name in names:
        if name not in PROBLEMS:
            raise Fault(f"no problem is called '{name}'; choose from {', '.join(PROBLEMS)}")
    return [PROBLEMS[name] for name in dict.fromkeys(names or PROBLEMS)]
