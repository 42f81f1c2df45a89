"""Decides whether an output is the right answer."""

from collections.abc import Sequence
from typing import Literal, NamedTuple


class Ruling(NamedTuple):
    verdict: Literal["AC", "WA", "PE"]
    reason: Sequence[str] = ()
    answer_line: int | None = None
    """The line of the expected file that the output first gets wrong."""
    quote: Sequence[str] = ()
    """What a checker said."""

    @property
    def detail(self) -> list[str]:
        return [*self.quote, *self.reason]
