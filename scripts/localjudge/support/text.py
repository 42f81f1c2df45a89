"""Text for reports: other people's made safe to print, cut short, measured and counted."""

import os
import shlex
import shutil
import unicodedata
from collections.abc import Sequence
from pathlib import Path


def decoded(data: bytes) -> str:
    """Bytes as text, losing nothing: `visible` shows a byte that is not UTF-8 as that byte."""
    return data.decode("utf-8", "surrogateescape")


def visible(text: str) -> str:
    """One line of text, with an escape for whatever is invisible or could drive a terminal."""
    return "".join(char if char.isprintable() else _escape(char) for char in text)


def literal(text: str) -> str:
    """For between quotes: visible, and with a backslash told apart from an escape."""
    return visible(text.replace("\\", "\\\\"))


def _escape(char: str) -> str:
    if 0xDC80 <= ord(char) <= 0xDCFF:
        return f"\\x{ord(char) - 0xDC00:02x}"
    return ascii(char)[1:-1] if char.isascii() or ord(char) > 0xFF else f"\\u{ord(char):04x}"


def width(text: str) -> int:
    """The columns that visible text takes on a terminal."""
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def excerpt(data: bytes, most_lines: int) -> list[str]:
    """The first lines of `data`, visible and cut short."""
    lines = [decoded(line).expandtabs(4) for line in data[: 2**16].splitlines()]
    shown = [visible(cut(line, 200)) for line in lines[:most_lines]]
    return [*shown, "..."] if len(lines) > most_lines else shown


def first_and_last(lines: Sequence[str], most_lines: int, gap: str = "...") -> list[str]:
    """So many lines, and one more between them: the `gap`, if several would be there."""
    if len(lines) <= most_lines + 1:
        return list(lines)
    first = most_lines // 2
    last = most_lines - first
    return [*lines[:first], gap, *lines[-last:]]


def cut(text: str, most_characters: int) -> str:
    return text if len(text) <= most_characters else f"{text[:most_characters]}..."


def indented(lines: Sequence[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def shell_path(path: Path) -> str:
    """A path as one word that a shell reads back as that path, relative if that is natural."""
    path = path.absolute()
    if path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    text = str(path)
    if text.startswith("-"):
        text = f"./{text}"
    return shell_word(text)


def shell_program(path: Path) -> str:
    """What to type to run it: just its name, if that is what the PATH finds."""
    if shutil.which(path.name) == str(path):
        return shell_word(path.name)
    return shell_word(str(path.absolute()))


def shell_word(text: str) -> str:
    """Safe to print, and read back as that text by any shell. Debian's sh has no $'...'."""
    if text.isprintable():
        return shlex.quote(text)
    if text.endswith("\n"):  # $(...) would drop line ends there.
        start = text.rstrip("\n")
        return shell_word(start) + shlex.quote(text.removeprefix(start))
    escaped = "".join(
        chr(byte) if 32 <= byte < 127 and byte not in b"\\'%!" else f"\\{byte:03o}"
        for byte in os.fsencode(text)
    )
    return f"\"$(printf -- '{escaped}')\""
