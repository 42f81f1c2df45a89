"""What the rules are for a case: those of the flags, or else the package's, or else the usual.

Every script asks a `rulebook.Rulebook`. The other modules read a package for it.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from localjudge.comparing.checkers import Role
from localjudge.comparing.comparison import Comparison
from localjudge.solutions.compiling import Library
from localjudge.support.faults import Fault


class Decider(NamedTuple):
    """A checker or a validator that is not built yet."""

    role: Role
    name: str
    arguments: Sequence[str] = ()
    folder: Path | None = None
    """For a package's validator, the one with all its files."""


class RuleFlags(NamedTuple):
    """What a command line says of the rules. None leaves a rule to the package."""

    seconds: float | None = None
    memory_mb: float | None = None
    output_mb: float | None = None
    comparison: Comparison | Decider | None = None
    standards: Sequence[str] = ()
    library: Library | None = None
    are_offered: bool = False
    """Whether the script has these flags, so that a fault may advise one."""

    @property
    def decider(self) -> Decider | None:
        return self.comparison if isinstance(self.comparison, Decider) else None


class RuleFault(Fault):
    """A package's rule that cannot be followed."""

    def __init__(self, message: str, flag_instead: str, detail: Sequence[str] = ()) -> None:
        super().__init__(message, detail)
        self.flag_instead = flag_instead
