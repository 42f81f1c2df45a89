"""Where two texts part."""

import re
from bisect import bisect_left
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from localjudge.comparing.streams import Blocks, squeezed

CONTEXT = 40


class Place(NamedTuple):
    line: int
    column: int
    before: str
    """The characters of the line that lead up to the place, at most `CONTEXT`."""
    after: str
    """Those from it on, with the line end. One more than `CONTEXT` means that the line goes on."""


def parting(lefts: Blocks, rights: Blocks, measure: Callable[[str], int] = len) -> int | None:
    """The measure of all that comes before two texts differ, or None if they never do."""
    lefts, rights = filter(None, lefts), filter(None, rights)
    left, right, total = "", "", 0
    while True:
        left, right = left or next(lefts, ""), right or next(rights, "")
        if not left and not right:
            return None
        shared = _shared_length(left, right)
        if shared == 0:
            return total
        total += measure(left[:shared])
        left, right = left[shared:], right[shared:]


def word_offset(number: int, blocks: Blocks) -> int:
    """Where that word, counted from 1, starts, or else where the text ends."""
    offset, last = 0, " "
    for block in filter(None, blocks):
        starts = squeezed(last + block).rstrip(" ").count(" ")
        if number <= starts:
            spaces_before_words = re.finditer(r"\s\S", last + block, re.ASCII)
            return offset + next(islice(spaces_before_words, number - 1, None)).start()
        number -= starts
        offset += len(block)
        last = block[-1]
    return offset


def place_at(offset: int, blocks: Blocks) -> Place:
    line, column, before, after = 1, 1, "", ""
    for block in blocks:
        passed, after = block[:offset], after + block[offset:]
        offset -= len(passed)
        if "\n" in passed:
            line, column, before = line + passed.count("\n"), 1, ""
        on_the_line = passed.rpartition("\n")[2]
        column += len(on_the_line)
        before = (before + on_the_line)[-CONTEXT:]
        if len(after) > CONTEXT:
            break
    rest, line_end, _ = after[: CONTEXT + 1].partition("\n")
    return Place(line, column, before, rest + line_end)


def _shared_length(left: str, right: str) -> int:
    lengths = range(1, min(len(left), len(right)) + 1)
    if left.startswith(right) or right.startswith(left):
        return len(lengths)
    return bisect_left(lengths, True, key=lambda length: left[:length] != right[:length])
