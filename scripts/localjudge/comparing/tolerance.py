"""Words that are numbers, and equal when close. Decimal, so that an error of just EPS passes."""

import re
from collections.abc import Iterator
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from typing import NamedTuple

from localjudge.comparing.float_screen import doubtful
from localjudge.support.text import cut

_NUMBER = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d{1,9})?", re.ASCII)
_WIDE = Context(prec=50, Emin=MIN_EMIN, Emax=MAX_EMAX)


class Tolerance(NamedTuple):
    """A number passes if its error is within either."""

    absolute: Decimal = Decimal(0)
    relative: Decimal = Decimal(0)

    def __str__(self) -> str:
        if self.absolute == self.relative:
            return f"tolerance {self.absolute:g}"
        kinds = [f"{kind} tolerance {size:g}" for kind, size in self._asdict().items() if size]
        return " or ".join(kinds)


def as_number(word: str) -> Decimal | None:
    return Decimal(word) if _NUMBER.fullmatch(word) else None


def allowed_error(text: str) -> Decimal | None:
    """A tolerance as a person writes it, if the text is one."""
    number = as_number(text)
    return number if number is not None and number >= 0 else None


def first_too_far(
    batches: Iterator[tuple[list[str], list[str]]], tolerance: Tolerance
) -> tuple[int | None, list[str]]:
    """The index of the first words that differ, if any do, and for numbers their error."""
    start = 0
    for expected, actual in batches:
        for place in doubtful(expected, actual, tolerance.absolute, tolerance.relative):
            complaint = _complaint(expected[place], actual[place], tolerance)
            if complaint is not None:
                return start + place, complaint
        start += len(expected)
    return None, []


def _complaint(wanted: str, found: str, tolerance: Tolerance) -> list[str] | None:
    """None if the words are equal or close. It has no lines unless both are numbers."""
    if wanted == found:
        return None
    right, given = as_number(wanted), as_number(found)
    if right is None or given is None:
        return []
    error = _WIDE.subtract(given, right).copy_abs()
    size = right.copy_abs()
    if error <= tolerance.absolute or error <= _WIDE.multiply(tolerance.relative, size):
        return None
    relative = f", relative {_WIDE.divide(error, size):.3g}" if size else ""
    errors = f"error {error:.3g}{relative}; {tolerance}"
    return [f"expected {cut(wanted, 40)}, found {cut(found, 40)}: {errors}"]
