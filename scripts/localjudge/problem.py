"""What the judge can be told about a problem, so that its name stands for cases and a solution."""

from abc import ABC, abstractmethod
from pathlib import Path
from random import Random
from typing import NamedTuple

from localjudge.running.programs import Program


class OneCase(NamedTuple):
    """Of an input that has several."""

    lines: bytes
    """Those that it is on, as they are."""
    words: str
    """The case alone, safe to type after `echo`."""


class Problem(ABC):
    name: str
    folder: Path
    """It may be a whole problem package."""
    main: Path
    """The source of its own solution, a crate."""
    finds: Path
    """Where stress testing saves a failing input."""

    @property
    def data(self) -> Path:
        """The folder of its stored cases."""
        return self.folder / "data"

    @abstractmethod
    def require_whole(self) -> None:
        """Raises a fault if it has no solution of its own, or is wrongly defined."""

    @abstractmethod
    def solution(self) -> Program:
        """The problem's own, built from its sources as they are now."""

    @property
    @abstractmethod
    def port(self) -> Path | None:
        """The source of a second solution, which shares no code with its own."""

    @property
    @abstractmethod
    def has_options(self) -> bool:
        """Whether its solution takes `--strict` and `--explain`."""

    @abstractmethod
    def explain_command(self) -> str:
        """What to type to see where the answer to an input comes from, if it has options."""

    @abstractmethod
    def how_to_get_an_answer(self) -> str:
        """Advice for a stored input that has none."""

    def case_behind(self, input_file: Path, answer_line: int) -> OneCase | None:
        """The part of the input that gives this line of the answer, if there is such a part."""
        return None

    def adapted(self, source: Path, program: Program) -> Program:
        """`program`, which was built from `source`, as the problem's home judge would run it."""
        return program


class RandomInputs(ABC):
    """A problem that is also one of these needs no generator to be stress tested."""

    @property
    @abstractmethod
    def item(self) -> str:
        """What a random input is a list of. Any part of the list must be an input too."""

    @abstractmethod
    def draw(self, random: Random) -> list[str]:
        """The items of a random input within the statement's bounds."""

    @abstractmethod
    def text(self, items: list[str]) -> str:
        """The input with these items."""
