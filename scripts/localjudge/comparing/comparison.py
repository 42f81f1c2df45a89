"""Compares an output with the expected file, and says where they first differ."""

from itertools import chain
from pathlib import Path
from typing import Literal, NamedTuple

from localjudge.comparing import Ruling
from localjudge.comparing.lines import LineDifferences, line_differences
from localjudge.comparing.places import CONTEXT, Place, parting, place_at, word_offset
from localjudge.comparing.streams import (
    BLOCK,
    Blocks,
    after,
    folded,
    piece_lists,
    pieces,
    read,
    side_by_side,
    trimmed,
    words,
)
from localjudge.comparing.tolerance import Tolerance, first_too_far
from localjudge.support.text import counted, literal, width

Mode = Literal["lines", "exact", "trimmed", "tokens"]

_END = "\ud800"
"""No bytes decode to this, so it tells a last line without a line end from one with it."""


class Comparison(NamedTuple):
    mode: Mode = "lines"
    ignore_case: bool = False
    tolerance: Tolerance | None = None
    """With one, words are compared, as they are for tokens."""
    only_a_to_z: bool = False
    """Whether case is ignored in no other letters."""

    def rule(self, input_file: Path, expected: Path, actual: Path, solution: str) -> Ruling:
        """It is called as a checker is, but needs only the two files that it compares."""
        if _are_short_and_identical(expected, actual):
            return Ruling("AC")
        offset = parting(self._text(expected), self._text(actual))
        if offset is None:
            return Ruling("AC")
        files = [expected, actual]
        if self.tolerance is not None:
            return self._by_numbers(files, self.tolerance)
        return self._by_words(files) if self.mode == "tokens" else self._by_bytes(files, offset)

    def _by_bytes(self, files: list[Path], offset: int) -> Ruling:
        wanted, found = (place_at(offset, self._shown(file)) for file in files)
        line_start = offset - min(found.column - 1, BLOCK)  # Or near enough, for counting.
        left, right = (pieces(chain(after(line_start, self._text(f)), _END), "\n") for f in files)
        summary = _summary(line_differences(left, right, _END, first_line=found.line), found)
        # From one character back, which says whether the difference splits a word.
        left, right = (words(after(max(offset - 1, 0), self._text(file))) for file in files)
        if parting(left, right) is None:
            return _pointing("PE", wanted, found, f"{summary}, only in white space")
        return _pointing("WA", wanted, found, summary)

    def _by_words(self, files: list[Path]) -> Ruling:
        left, right = (words(self._text(file)) for file in files)
        word = parting(left, right, measure=lambda shared: shared.count(" "))
        if word is None:
            return Ruling("AC")
        wanted, found = (self._place_of(word, file) for file in files)
        left, right = (pieces(words(self._text(file), " \n "), "\n") for file in files)
        lines = line_differences(left, right, absent=" ")
        # Words that only wrap differently may have made an earlier line differ.
        if lines.numbers[0] not in (wanted.line, found.line):
            lines = lines._replace(extra=0)
        return _pointing("WA", wanted, found, _summary(lines, found))

    def _by_numbers(self, files: list[Path], tolerance: Tolerance) -> Ruling:
        left, right = (piece_lists(words(self._text(file)), " ") for file in files)
        word, error = first_too_far(side_by_side(left, right), tolerance)
        if word is None:
            return Ruling("AC")
        wanted, found = (self._place_of(word, file) for file in files)
        return _pointing("WA", wanted, found, "", *error)

    def _place_of(self, word: int, file: Path) -> Place:
        return place_at(word_offset(word, self._text(file)), self._shown(file))

    def _shown(self, file: Path) -> Blocks:
        blocks = read(file, exact=self.mode == "exact")
        return trimmed(blocks) if self.mode == "trimmed" else blocks

    def _text(self, file: Path) -> Blocks:
        blocks = self._shown(file)
        return folded(blocks, self.only_a_to_z) if self.ignore_case else blocks


def _are_short_and_identical(expected: Path, actual: Path) -> bool:
    """As most are. Opening them as text would take longer than comparing them."""
    with open(expected, "rb") as left, open(actual, "rb") as right:
        start = left.read(BLOCK)
        return len(start) < BLOCK and right.read(BLOCK) == start


def _summary(lines: LineDifferences, found: Place) -> str:
    if lines.extra:
        kind = "extra line" if lines.extra > 0 else "missing line"
        return f"; {counted(abs(lines.extra), kind)} here"
    count = f"{counted(lines.differing, 'line')} {'differs' if lines.differing == 1 else 'differ'}"
    if lines.numbers == [found.line]:  # The report has just named it.
        return f"; {count}"
    more = ", ..." if lines.differing > len(lines.numbers) else ""
    return f"; {count} ({', '.join(map(str, lines.numbers))}{more})"


def _pointing(
    verdict: Literal["WA", "PE"], wanted: Place, found: Place, summary: str, *more: str
) -> Ruling:
    before, rest = _quoted(found)
    reason = [
        f"first difference at line {found.line}, column {found.column}{summary}",
        "expected: " + "".join(_quoted(wanted)),
        "actual:   " + before + rest,
        "          " + " " * width(before) + "^",
    ]
    return Ruling(verdict, [*reason, *more], wanted.line)


def _quoted(place: Place) -> tuple[str, str]:
    """The line in quotes, cut to what is near the place, as the parts before and from it."""
    if not place.before and not place.after:
        return "", "(end of output)"
    opening = '..."' if place.column - 1 > CONTEXT else '"'
    closing = '"...' if len(place.after) > CONTEXT else '"'
    return opening + literal(place.before), literal(place.after[:CONTEXT]) + closing
