"""What the judge can be told about a problem, so that its name stands for cases and a solution."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import TypeVar

from localjudge.running.programs import Program
from localjudge.support.faults import Fault


class Problem(ABC):
    name: str
    folder: Path
    """A problem package, with the stored cases in `data`."""
    finds: Path
    """Where stress testing saves a failing input."""
    item: str
    """What a random input is a list of. Any part of the list must be an input too."""

    @abstractmethod
    def draw(self, random: Random) -> list[str]:
        """The items of a random input within the statement's bounds."""

    @abstractmethod
    def text(self, items: list[str]) -> str:
        """The input with these items."""

    @abstractmethod
    def solution(self) -> Program:
        """The problem's own, freshly built. It takes `--strict` and `--explain`."""

    @abstractmethod
    def explain_command(self) -> str:
        """What to type to see where the answer to an input comes from."""

    def case_behind(self, input_file: Path, answer_line: int) -> str | None:
        """The one line of input that gives this line of the answer, if there is such a line."""
        return None

    def adapted(self, source: Path, program: Program) -> Program:
        """`program`, which was built from `source`, as the problem's home judge would run it."""
        return program


Known = TypeVar("Known", bound=Problem)


def select_problems(names: Sequence[str], known: Sequence[Known]) -> list[Known]:
    """The problems with these names, or all of them for none."""
    by_name = {problem.name: problem for problem in known}
    for name in names:
        if not known:
            raise Fault(f"the problem '{name}' needs the checkout that has it, and its scripts")
        if name not in by_name:
            raise Fault(f"no problem is called '{name}'; choose from {', '.join(by_name)}")
    return [by_name[name] for name in dict.fromkeys(names or by_name)]
