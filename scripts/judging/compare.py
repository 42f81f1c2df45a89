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

from .script import Fault
from .text import decoded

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
    if mode == "tokens":
        return _compare_tokens(expected, actual)
    exact = mode == "exact"
    pairs = zip_longest(_lines(expected, exact), _lines(actual, exact), fillvalue=b"")
    for number, (wanted, found) in enumerate(pairs, 1):
        if wanted != found:
            texts = decoded(wanted), decoded(found)
            column = _shared_length(*texts) + 1
            return Difference(
                expected=Place(number, column, texts[0]),
                actual=Place(number, column, texts[1]),
                lines_differing=1 + sum(starmap(ne, pairs)),
                only_white_space=_first_unequal_token(expected, actual, exact) is None,
            )
    return None


def require_distinct(expected: Path, actual: Path) -> None:
    if expected.samefile(actual):
        raise Fault(f"{actual} is the expected file itself, so comparing it would prove nothing")


def is_utf16(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def require_utf8(expected: Path) -> None:
    if is_utf16(expected):
        raise Fault(f"{expected} is UTF-16; save it as UTF-8")


def _compare_tokens(expected: Path, actual: Path) -> Difference | None:
    index = _first_unequal_token(expected, actual, exact=False)
    if index is None:
        return None
    pairs = zip_longest(_lines(expected), _lines(actual), fillvalue=b"")
    lines = sum(wanted != found and _words(wanted) != _words(found) for wanted, found in pairs)
    return Difference(_find_token(expected, index), _find_token(actual, index), lines, False)


def _blocks(path: Path, exact: bool) -> Iterator[bytes]:
    """Each block ends with a line, so that no CRLF or token is cut in two."""
    with path.open("rb") as file:
        if exact or file.read(3) != codecs.BOM_UTF8:
            file.seek(0)
        while block := file.read(_BLOCK_BYTES) + file.readline():
            yield block if exact else block.replace(b"\r\n", b"\n")


def _lines(path: Path, exact: bool = False) -> Iterator[bytes]:
    return chain.from_iterable(map(BytesIO, _blocks(path, exact)))


def _words(text: bytes) -> bytes:
    """The tokens, each followed by one space. `split` would cost an object a token."""
    text = (text + b" ").translate(_TO_SPACES).lstrip()
    while b"  " in text:
        text = text.replace(b"  ", b" ")
    return text


def _first_unequal_token(expected: Path, actual: Path, exact: bool) -> int | None:
    lefts, rights = (filter(None, map(_words, _blocks(path, exact))) for path in (expected, actual))
    left, right, index = b"", b"", 0
    while True:
        left, right = left or next(lefts, b""), right or next(rights, b"")
        if not left and not right:
            return None
        shared = _shared_length(left, right)
        if shared == 0:
            return index
        index += left.count(b" ", 0, shared)
        left, right = left[shared:], right[shared:]


def _find_token(path: Path, index: int) -> Place:
    line, block = 1, b""
    for block in _blocks(path, exact=False):
        tokens = _words(block).count(b" ")
        if index < tokens:
            offset = next(islice(re.finditer(rb"\S+", block), index, None)).start()
            start = block.rfind(b"\n", 0, offset) + 1
            text = decoded(BytesIO(block[start:]).readline())
            column = len(decoded(block[start:offset])) + 1
            return Place(line + block.count(b"\n", 0, start), column, text)
        index -= tokens
        line += block.count(b"\n")
    unfinished = decoded(block.rpartition(b"\n")[2])
    return Place(line, len(unfinished) + 1, unfinished)


def _shared_length(left: AnyStr, right: AnyStr) -> int:
    lengths = range(1, min(len(left), len(right)) + 1)
    return bisect_left(lengths, True, key=lambda length: left[:length] != right[:length])
