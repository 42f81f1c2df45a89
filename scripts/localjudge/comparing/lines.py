"""How the lines of two texts differ: how many, and whether one side has slipped."""

from collections.abc import Iterator
from itertools import chain, islice, takewhile, zip_longest
from operator import eq
from typing import NamedTuple

_LOOKAHEAD = 100
_CONVINCING_RUN = 10


class LineDifferences(NamedTuple):
    leading_equal: int
    differing: int
    extra: int
    """The lines that the output has too many at the first that differs; below 0, too few."""


def line_differences(
    expected: Iterator[str], actual: Iterator[str], absent: str
) -> LineDifferences:
    """Lines are paired by number. `absent` stands for a line past the end."""
    pairs = zip_longest(map(hash, expected), map(hash, actual), fillvalue=(past := hash(absent)))
    leading_equal, first = next((n, pair) for n, pair in enumerate(pairs) if pair[0] != pair[1])
    window = [first, *islice(pairs, 2 * _LOOKAHEAD)]
    differing = growth = 0
    for wanted, found in chain(window, pairs):
        if wanted != found:
            differing += 1
            growth += (wanted == past) - (found == past)
    if abs(growth) == differing:  # One side has simply ended.
        return LineDifferences(leading_equal, differing, growth)
    window += [(past, past)] * 2 * _LOOKAHEAD
    return LineDifferences(leading_equal, differing, _slip(window, growth))


def _slip(window: list[tuple[int, int]], growth: int) -> int:
    """The lines to skip on one side, if that explains more than a changed first line does."""
    expected, actual = zip(*window)

    def agreement(expected_from: int, actual_from: int) -> int:
        equal = map(eq, expected[expected_from:], actual[actual_from:])
        return sum(takewhile(bool, islice(equal, _LOOKAHEAD)))

    if_changed = agreement(1, 1)
    runs = {}
    for skipped in range(1, _LOOKAHEAD):
        for extra, run in ((skipped, agreement(0, skipped)), (-skipped, agreement(skipped, 0))):
            # Among few possible answers a short run is chance, unless the lengths bear it out.
            borne_out = growth / extra >= 1
            if run >= (max(if_changed, 1) if borne_out else max(if_changed + 1, _CONVINCING_RUN)):
                runs[extra] = run
    return max(runs, key=runs.__getitem__, default=0)
