"""Decides whether an output is the right answer."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple, Protocol


class Ruling(NamedTuple):
    verdict: Literal["AC", "WA", "PE"]
    reason: Sequence[str] = ()
    answer_line: int | None = None
    """The line of the expected file that the output first gets wrong."""


class Referee(Protocol):
    def rule(self, input_file: Path, expected: Path, actual: Path) -> Ruling: ...
