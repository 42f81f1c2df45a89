"""Finds the input of an expected file that is named without its folder of cases.

It may be in another folder, as t/in/1.txt is for t/out/1.txt. So the file's own folder, and each
whose path differs from that only in its words, are paired together as a folder of cases is.
"""

import os
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from localjudge.cases.finding import whole_pairs
from localjudge.cases.words import blanked, words_in
from localjudge.support.files import is_hidden


class _Paired(NamedTuple):
    inputs: dict[Path, Path]
    """By their answers."""
    closed: list[Path]
    """The folders that may hold other inputs, but cannot be listed."""


def input_of(answer: Path, outputs: Path) -> Path | None:
    """`outputs` is the file or folder that is being judged, and so is no part of a case."""
    answer = answer.absolute()  # Not resolved, since a link is paired by its own name and place.
    return _paired(answer.parent, outputs).inputs.get(answer)


def closed_folders_near(answer: Path, outputs: Path) -> list[Path]:
    """They may be why it has no input."""
    return _paired(answer.absolute().parent, outputs).closed


@cache
def _paired(folder: Path, outputs: Path) -> _Paired:
    alike, closed = _folders_like(folder, outputs)
    top = Path(os.path.commonpath(alike))
    names = []
    for other in alike:
        files = _listing(other)
        if files is None:
            closed.append(other)
            # It may hold an input for each answer here, and no other file must take that place.
            files = _listing(folder) or []
        for file in _all_but(outputs, [other / name for name in files]):
            if not os.path.isdir(file):
                names.append(str(file.relative_to(top)))

    pairs, _ = whole_pairs(top, sorted(names))
    inputs = {}
    for pair in pairs:
        given = top / pair.input
        if given.parent not in closed:
            for answer in (pair.answer, *pair.spare_answers):
                inputs[top / answer] = given
    return _Paired(inputs, closed)


def _folders_like(folder: Path, outputs: Path) -> tuple[list[Path], list[Path]]:
    """Itself first. Also returns the folders above them that cannot be listed."""
    # No case reaches across a hidden folder, or across `..`.
    if is_hidden(folder.name) or folder == folder.parent:
        return [folder], []

    parents, closed = _folders_like(folder.parent, outputs)
    others = []
    for parent in parents:
        if not words_in(folder.name):
            others.append(parent / folder.name)
        elif _listing(parent) is None:
            closed.append(parent)
        else:
            others += _by_blanked_name(parent)[blanked(folder.name)]
    others = [other for other in others if other != folder]
    return [folder, *_all_but(outputs, others)], closed


def _all_but(outputs: Path, paths: list[Path]) -> list[Path]:
    return [path for path in paths if os.path.realpath(path) != _real_path(outputs)]


@cache
def _real_path(path: Path) -> str:
    return os.path.realpath(path)


@cache
def _by_blanked_name(parent: Path) -> defaultdict[str, list[Path]]:
    """Once for all its subfolders, since each case may have some of its own."""
    paths = defaultdict(list)
    for name in _listing(parent) or []:
        paths[blanked(name)].append(parent / name)
    return paths


@cache
def _listing(folder: Path) -> list[str] | None:
    """None if it is closed to this user. What is no folder holds nothing."""
    try:
        return os.listdir(folder)
    except PermissionError:
        return None
    except OSError:
        return []
