"""Keeps loose input from a port, which reads only the contest's format and misreads any other."""

from pathlib import Path

from localjudge.notes import Kind, Note
from localjudge.running.limits import Limits
from localjudge.running.programs import NO_INPUT, Program
from localjudge.support.text import excerpt

_REFUSED = 1


class FormatCheck:
    """Asks a crate's `--strict`. With no crate to ask, it refuses nothing."""

    def __init__(self, crate: Program | None, limits: Limits) -> None:
        self._crate = crate
        self._limits = limits.for_helpers()
        self.notes: list[Note] = []
        """Of the inputs that the crate crashed on, which is no fault of theirs."""

    def objection(self, given: Path, name: str) -> list[str]:
        """What the crate says against the input, if it refuses it."""
        if not self._crate:
            return []
        ended = self._crate.given("--strict").run(given, NO_INPUT, self._limits)
        if ended.status == _REFUSED:
            return excerpt(ended.stderr_tail, 5) or [ended.ending]
        if ended.failure:
            self.notes.append(Note(Kind.UNCHECKED_FORMAT, name, ended.ending))
        return []
