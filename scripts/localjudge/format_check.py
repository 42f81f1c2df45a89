"""Keeps loose input from a port, which reads only the contest's format and misreads any other."""

from pathlib import Path
from typing import NamedTuple

from localjudge.running.limits import Limits
from localjudge.running.panics import without_advice
from localjudge.running.programs import NO_INPUT, Program
from localjudge.support.text import excerpt

_REFUSED = 1


class Doubt(NamedTuple):
    """Why an input is not known to be in the contest's format."""

    is_refused: bool
    """Otherwise the crate failed, which says nothing of the input."""
    detail: list[str]


def doubt_about(given: Path, crate: Program, limits: Limits) -> Doubt | None:
    """Asks the crate's `--strict`."""
    ended = crate.given("--strict").run(given, NO_INPUT, limits.for_helpers())
    if not ended.failure:
        return None
    said = excerpt(without_advice(ended.stderr_tail).strip(), 5)
    if ended.status == _REFUSED:
        return Doubt(is_refused=True, detail=said or [ended.ending])
    return Doubt(is_refused=False, detail=[ended.ending, *said])
