"""Compares two outputs of any size, a block of lines at a time."""

import codecs
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import chain, islice, starmap, zip_longest
from operator import ne
from pathlib import Path
from typing import AnyStr, Literal

from localjudge.escaping import decoded
from localjudge.exiting import Fault

Mode = Literal["lines", "exact", "tokens"]

_BLOCK_BYTES = 2**16
_TO_SPACES = bytes.maketrans(b"\t\n\v\f\r", b"     ")


@dataclass(frozen=True)
class Place:
    line: int
    column: int
    text: str
    """The whole line with its line end; empty past the end of the file."""


@dataclass(frozen=True)
class Difference:
    """Where two outputs first differ."""

    expected: Place
    actual: Place
    lines_differing: int
    only_white_space: bool


def compare(expected: Path, actual: Path, mode: Mode) -> Difference | None:
    require_distinct(expected, actual)
    exact = mode == "exact"
    equal_lines = _shared_count(b"\n", _blocks(expected, exact), _blocks(actual, exact))
    if equal_lines is None:
        return None

    def rest(path: Path) -> Iterator[bytes]:
        return _after_lines(equal_lines, _blocks(path, exact))

    equal_words = _shared_count(b" ", map(_words, rest(expected)), map(_words, rest(actual)))
    pairs = zip_longest(_lines(rest(expected)), _lines(rest(actual)), fillvalue=b"")
    line = equal_lines + 1
    if mode == "tokens":
        if equal_words is None:
            return None
        wanted, found = (_find_word(equal_words, rest(path), line) for path in (expected, actual))
        differing = sum(left != right and _words(left) != _words(right) for left, right in pairs)
    else:
        texts = [decoded(text) for text in next(pairs)]
        wanted, found = (Place(line, _shared_length(*texts) + 1, text) for text in texts)
        differing = 1 + sum(starmap(ne, pairs))
    return Difference(wanted, found, differing, only_white_space=equal_words is None)


def require_distinct(expected: Path, actual: Path) -> None:
    if expected.samefile(actual):
        raise Fault(f"{actual} is the expected file itself, so comparing it would prove nothing")


def is_utf16(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def require_utf8(expected: Path) -> None:
    if is_utf16(expected):
        raise Fault(f"{expected} is UTF-16; save it as UTF-8")


def _blocks(path: Path, exact: bool) -> Iterator[bytes]:
    """Each block ends with a line, so that no CRLF or word is cut in two."""
    with path.open("rb") as file:
        if exact or file.read(3) != codecs.BOM_UTF8:
            file.seek(0)
        while block := file.read(_BLOCK_BYTES) + file.readline():
            yield block if exact or b"\r" not in block else block.replace(b"\r\n", b"\n")


def _after_lines(skip: int, blocks: Iterator[bytes]) -> Iterator[bytes]:
    for block in blocks:
        if skip <= (line_ends := block.count(b"\n")):
            return chain([block.split(b"\n", skip)[-1]], blocks)
        skip -= line_ends
    return blocks


def _lines(blocks: Iterator[bytes]) -> Iterator[bytes]:
    return chain.from_iterable(map(BytesIO, blocks))


def _words(text: bytes) -> bytes:
    """The words, each followed by one space. `split` would cost an object a word."""
    text = (text + b" ").translate(_TO_SPACES).lstrip()
    while len(squeezed := text.replace(b"  ", b" ")) < len(text):
        text = squeezed
    return text


def _shared_count(mark: bytes, lefts: Iterator[bytes], rights: Iterator[bytes]) -> int | None:
    """How often `mark` comes before two streams part, or None if they never do."""
    lefts, rights = filter(None, lefts), filter(None, rights)
    left, right, count = b"", b"", 0
    while True:
        left, right = left or next(lefts, b""), right or next(rights, b"")
        if not left and not right:
            return None
        shared = _shared_length(left, right)
        if shared == 0:
            return count
        count += left.count(mark, 0, shared)
        left, right = left[shared:], right[shared:]


def _find_word(index: int, blocks: Iterator[bytes], line: int) -> Place:
    """Where that word starts, or where the text ends. `line` is the first one's number."""
    block = b""
    for block in blocks:
        words = _words(block).count(b" ")
        if index < words:
            offset = next(islice(re.finditer(rb"\S+", block), index, None)).start()
            start = block.rfind(b"\n", 0, offset) + 1
            text = decoded(BytesIO(block[start:]).readline())
            column = len(decoded(block[start:offset])) + 1
            return Place(line + block.count(b"\n", 0, start), column, text)
        index -= words
        line += block.count(b"\n")
    unfinished = decoded(block.rpartition(b"\n")[2])
    return Place(line, len(unfinished) + 1, unfinished)


def _shared_length(left: AnyStr, right: AnyStr) -> int:
    lengths = range(1, min(len(left), len(right)) + 1)
    if left.startswith(right) or right.startswith(left):
        return len(lengths)
    return bisect_left(lengths, True, key=lambda length: left[:length] != right[:length])
