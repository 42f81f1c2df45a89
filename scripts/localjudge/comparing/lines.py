"""How the lines of two texts differ: how many, which, and whether one side has slipped."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from typing import NamedTuple

_MOST_NUMBERS = 5
_LOOKAHEAD = 100
_CONVINCING_RUN = 10


class LineDifferences(NamedTuple):
    differing: int
    numbers: list[int]
    """Of the first few that differ."""
    extra: int
    """The lines that the output has too many at the first that differs; below 0, too few."""


def line_differences(
    expected: Iterator[str], actual: Iterator[str], absent: str, first_line: int = 1
) -> LineDifferences:
    """Lines are paired by number. `absent` stands for a line past the end."""
    past_the_end = hash(absent)
    pairs = zip_longest(map(hash, expected), map(hash, actual), fillvalue=past_the_end)
    numbered = enumerate(pairs, first_line)
    start, first = next((line, pair) for line, pair in numbered if pair[0] != pair[1])
    window = [first, *islice(pairs, 2 * _LOOKAHEAD)]
    differing = expected_length = actual_length = 0  # From the first difference on.
    numbers: list[int] = []
    for length, (wanted, found) in enumerate(chain(window, pairs), 1):
        if wanted != found:
            differing += 1
            if differing <= _MOST_NUMBERS:
                numbers.append(start + length - 1)
        if wanted != past_the_end:
            expected_length = length
        if found != past_the_end:
            actual_length = length
    growth = actual_length - expected_length
    if expected_length == 0 or actual_length == 0:  # One side has simply ended.
        return LineDifferences(differing, numbers, growth)
    padding = [(past_the_end, past_the_end)] * 2 * _LOOKAHEAD
    return LineDifferences(differing, numbers, _extra_lines(window + padding, growth))


def _extra_lines(window: list[tuple[int, int]], growth: int) -> int:
    """Guesses whether lines were added or lost where the two sides first differ.

    Say the lines `5 6 7` were expected and `debug 5 6 7` came. If `debug` is a changed 5, no line
    agrees after it. If it is an extra line, all the rest do, so the guess is 1.

    Among few possible answers, such as YES and NO, a short run of agreement may be chance. So a
    guess needs a long run, unless the output's `growth` in lines bears it out.
    """
    expected, actual = zip(*window)

    def agreeing(expected_from: int, actual_from: int) -> int:
        for run in range(_LOOKAHEAD):
            if expected[expected_from + run] != actual[actual_from + run]:
                return run
        return _LOOKAHEAD

    if_changed = agreeing(1, 1)
    best_guess, best_run = 0, 0
    for count in range(1, _LOOKAHEAD):
        for guess, run in ((count, agreeing(0, count)), (-count, agreeing(count, 0))):
            is_borne_out = growth >= guess > 0 or growth <= guess < 0
            needed = if_changed if is_borne_out else max(if_changed + 1, _CONVINCING_RUN)
            if run >= needed and run > best_run:
                best_guess, best_run = guess, run
    return best_guess
