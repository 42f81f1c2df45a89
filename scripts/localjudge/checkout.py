"""What a project can add to the judge: problems to name, and a library for loose Rust files."""

import sys
from collections.abc import Sequence
from pathlib import Path

from localjudge.notes import Note
from localjudge.problem import Problem
from localjudge.running.programs import Program
from localjudge.solutions.compiling import Library
from localjudge.support.faults import Fault
from localjudge.support.text import shell_program


class Checkout:
    """This one adds nothing, and is the installed judge's."""

    library: Library | None = None

    def names(self) -> list[str]:
        """Of its problems, in the order of reports."""
        return []

    def select(self, names: Sequence[str]) -> Sequence[Problem]:
        """The problems with these names, or all of them for none."""
        if names:
            raise Fault(f"the problem '{names[0]}' needs the checkout that has it, and its scripts")
        return []

    def solutions(self, problems: Sequence[Problem]) -> list[Program]:
        """The selected problems' own, built together."""
        return []

    def left_out(self) -> list[Note]:
        """What a run of all the problems does not cover."""
        return []

    def diff_command(self) -> str:
        """What to type to run the judge. It is installed beside the command that is running."""
        installed = Path(sys.argv[0]).parent / "judge-diff"
        return shell_program(installed) if installed.exists() else installed.name
