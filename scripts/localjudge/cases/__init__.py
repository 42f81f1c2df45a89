"""The cases: how people lay them out, finding them, and keeping their files safe."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from localjudge.problem import Problem


class Pair(NamedTuple):
    """A case's files, by their paths from the folder of cases."""

    name: str
    input: str
    answer: str
    spare_answers: tuple[str, ...] = ()
    """Those that its layout likes less, such as 1.out beside 1.ans."""


class Case(NamedTuple):
    problem: Problem | None
    name: str
    input: Path
    """The null device where two outputs are compared without one."""
    expected: Path
    """Where it is, or else would be."""

    @property
    def short_name(self) -> str:
        return self.name.rpartition("/")[2]


def files_of(cases: Iterable[Case]) -> list[Path]:
    """Their inputs and answers."""
    return [file for case in cases for file in (case.input, case.expected)]


def is_chosen(case_name: str, wanted: Collection[str]) -> bool:
    """Whether --case asks for it, by its name or the name's last part. No --case asks for all."""
    return not wanted or case_name in wanted or case_name.rpartition("/")[2] in wanted
