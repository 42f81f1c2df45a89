"""A file as blocks of text. No line, word or run of spaces is ever held whole."""

import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from localjudge.support.lifetime import give_up_if_stopping

BLOCK = 2**16
SPACES = " \t\v\f\r"

_LONG_PIECE = 2 * BLOCK
_LONG_RUN = " " * 64  # Halving a block of spaces again and again would be slow.

Blocks = Iterator[str]


def read(path: Path, exact: bool) -> Blocks:
    """Unless `exact`, without a byte-order mark and with LF for CRLF."""
    with path.open(encoding="utf-8", errors="surrogateescape", newline="\n") as file:
        # Held back from a block: first a possible mark, and then a CR that an LF may follow.
        held = "" if exact else file.read(1).removeprefix("\ufeff")
        while block := file.read(BLOCK):
            give_up_if_stopping()
            block, held = held + block, ""
            if not exact and "\r" in block:
                if block.endswith("\r"):
                    block, held = block[:-1], "\r"
                block = block.replace("\r\n", "\n")
            yield block
        yield held


def trimmed(blocks: Blocks) -> Blocks:
    """Without white space at the ends of lines, or blank lines at the end. Every line has an LF."""
    waiting_line_ends, has_text = 0, False
    for block in _without_trailing_spaces(blocks):
        text = block.rstrip("\n")
        if text:
            for left in range(waiting_line_ends, 0, -BLOCK):
                yield "\n" * min(left, BLOCK)
            yield text
            waiting_line_ends, has_text = 0, True
        waiting_line_ends += len(block) - len(text)
    if has_text:
        yield "\n"


def _without_trailing_spaces(blocks: Blocks) -> Blocks:
    """The spaces that end a block wait, on disk if need be, for the next to show if text follows.

    For the blocks `a_` `__` `b_\\n` `c_` `\\n`, with _ for a space, it gives `a___b\\nc\\n`.
    """
    with tempfile.SpooledTemporaryFile(BLOCK) as waiting:
        for block in blocks:
            kept = "\n".join([line.rstrip(SPACES) for line in block.split("\n")])
            if not kept:
                waiting.write(block.encode())
                continue
            waiting.seek(0)
            while not kept.startswith("\n") and (spaces := waiting.read(BLOCK)):
                yield spaces.decode()
            yield kept
            waiting.seek(0)
            waiting.truncate()
            waiting.write(block[len(block.rstrip(SPACES)) :].encode())


def folded(blocks: Blocks, only_a_to_z: bool) -> Blocks:
    """In lower case, character for character."""
    for block in blocks:
        if only_a_to_z:  # Bytes know no other letters.
            yield block.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")
        else:  # `lower` alone doubles one letter and varies one.
            yield block.replace("\u0130", "i").lower().replace("\u03c2", "\u03c3")


def words(blocks: Blocks, line_end: str = " ") -> Blocks:
    """The words, with one space before, between and after them."""
    last = " "
    yield last
    for block in chain(blocks, [" "]):
        block = squeezed(last + block, line_end)
        yield block[1:]
        last = block[-1]


def squeezed(text: str, line_end: str = " ") -> str:
    """With one space for each run of white space. `split` would cost an object a word."""
    for space in SPACES[1:]:
        text = text.replace(space, " ")
    text = text.replace("\n", line_end)
    while "  " in text:
        text = text.replace(_LONG_RUN, " ").replace("  ", " ")
    return text


def pieces(blocks: Iterable[str], separator: str) -> Iterator[str]:
    """As `split` gives them, but with a hash in place of the start of a very long one."""
    return chain.from_iterable(piece_lists(blocks, separator))


def piece_lists(blocks: Iterable[str], separator: str) -> Iterator[list[str]]:
    """The same, as a list of those that end in each block."""
    unfinished = ""
    for block in blocks:
        parts = block.split(separator) if separator in block else [block]
        parts[0] = unfinished + parts[0]
        while len(parts[0]) > _LONG_PIECE:
            parts[0] = f"#{hash(parts[0][:_LONG_PIECE])}:{parts[0][_LONG_PIECE:]}"
        unfinished = parts.pop()
        yield parts
    yield [unfinished]


def side_by_side(
    lefts: Iterator[list[str]], rights: Iterator[list[str]]
) -> Iterator[tuple[list[str], list[str]]]:
    """The pieces of two texts, in lists of equal length. One that has ended gives empty pieces."""
    lefts, rights = filter(None, lefts), filter(None, rights)
    left: list[str] = []
    right: list[str] = []
    while True:
        left, right = left or next(lefts, []), right or next(rights, [])
        if not left and not right:
            return
        left, right = left or [""] * len(right), right or [""] * len(left)
        length = min(len(left), len(right))
        yield left[:length], right[:length]
        left, right = left[length:], right[length:]


def after(offset: int, blocks: Blocks) -> Blocks:
    for block in blocks:
        if offset < len(block):
            return chain([block[offset:]], blocks)
        offset -= len(block)
    return blocks
