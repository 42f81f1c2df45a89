"""Passes the numbers that are surely within a tolerance, so that few need slow, exact arithmetic.

It never fails one. A float is off by at most 2^-53 of its size, or by under 1e-323 near zero. So a
number passes here only if it has several times that much to spare.
"""

import re
from collections.abc import Sequence
from decimal import Decimal

_ROUNDING = 1e-15
_UNDERFLOW = 1e-300
_HUGE_EXPONENT = re.compile(r"e[+-]?[0-9]{10}")


def doubtful(
    expected: list[str], actual: list[str], absolute: Decimal, relative: Decimal
) -> Sequence[int]:
    """The places where the words may be neither equal nor close."""
    everywhere = range(len(expected))
    if expected == actual:
        return []
    if _could_fool_float(expected) or _could_fool_float(actual):
        return everywhere
    try:
        return _not_within(expected, actual, _slightly_under(absolute), _slightly_under(relative))
    except ValueError:  # A word that is no number differs.
        return everywhere


def _not_within(
    expected: list[str], actual: list[str], absolute: float, relative: float
) -> list[int]:
    places = []
    relative -= _ROUNDING
    for place, wanted in enumerate(expected):
        found = actual[place]
        if wanted == found:
            continue
        right = float(wanted)
        size = abs(right)
        error = abs(float(found) - right) + _UNDERFLOW
        # Neither holds for nan, inf, or a number that is too large for a float.
        if error < relative * size or error + _ROUNDING * size < absolute:
            continue
        places.append(place)
    return places


def _could_fool_float(words: list[str]) -> bool:
    """It also reads other scripts' digits, 1_0 and 0e1234567890, which are words to the judge."""
    text = " ".join(words)
    if not text.isascii() or "_" in text:
        return True
    has_exponents = "e" in text or "E" in text  # Far quicker to find than a pattern is.
    return has_exponents and bool(_HUGE_EXPONENT.search(text.lower()))


def _slightly_under(tolerance: Decimal) -> float:
    """At most 1, since a larger one could overflow, or multiply a tiny number's rounding."""
    return min(float(tolerance), 1) * (1 - 1e-9)
