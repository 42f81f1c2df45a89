"""Pairs the files of two folders, or two single files, to compare them."""

import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from localjudge.support.faults import Fault
from localjudge.support.files import (
    is_hidden,
    names_in,
    require_distinct,
    require_plain,
    require_utf8,
)
from localjudge.support.lifetime import scratch

_STDIN = Path("/dev/stdin")


class Pair(NamedTuple):
    """Either file may be missing."""

    expected: Path
    actual: Path


def paired_files(expected: str, actual: str) -> dict[str, Pair]:
    """By the name that a report gives each."""
    left, right = (_STDIN if name == "-" else Path(name) for name in (expected, actual))
    require_distinct(left, right)
    if left.is_dir() != right.is_dir():
        raise Fault(f"--files takes two files or two folders, not {expected} and {actual}")
    if not left.is_dir():
        return {str(Path(expected)): Pair(require_utf8(_rereadable(left)), _rereadable(right))}
    names = sorted(_files_in(left) | _files_in(right))
    if not names:
        raise Fault(f"{expected} and {actual} hold no files to compare")
    return {name: Pair(require_utf8(left / name), right / name) for name in names}


def _files_in(folder: Path) -> set[str]:
    names = {name for name in names_in(folder) if not is_hidden(name)}
    for name in names:
        require_plain(folder / name)
    return names


def _rereadable(path: Path) -> Path:
    """A pipe, such as `<(./mine)`, would be empty and so equal to another the second time."""
    if path != _STDIN and not path.is_fifo():
        if not path.is_file():
            raise Fault(f"{path} is not a file or a pipe")
        return path
    copy = scratch() / path.name
    with sys.stdin.buffer if path == _STDIN else path.open("rb") as source, copy.open("wb") as sink:
        shutil.copyfileobj(source, sink)
    return copy
