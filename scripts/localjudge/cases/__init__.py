"""The cases: how people lay them out, finding them, and keeping their files safe."""

from pathlib import Path
from typing import NamedTuple

from localjudge.problem import Problem


class Pair(NamedTuple):
    """A case's files, by their paths from the folder of cases."""

    name: str
    input: str
    answer: str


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

    @property
    def names(self) -> set[str]:
        return {self.name, self.short_name}
