"""Folders of saved outputs, which stand in for a solution or for the expected files."""

import os
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from localjudge.cases import Case
from localjudge.cases.table import ONLY_FOR_ANSWERS
from localjudge.support.faults import Fault
from localjudge.support.files import require_utf8


class SavedOutputs(NamedTuple):
    label: str
    files: dict[str, Path]
    """By case name. A file need not exist."""


def saved_answers(folder: str, cases: Sequence[Case], needed: Sequence[Case]) -> dict[str, Path]:
    files = saved_outputs(folder, cases, [".out", ".ans"]).files
    for case in needed:
        file = files[case.name]
        if not require_utf8(file).is_file():
            raise Fault(f"the reference lacks a case: no file {file}")
    return files


def saved_outputs(folder: str, cases: Sequence[Case], suffixes: Sequence[str]) -> SavedOutputs:
    """`secret/corner.out`, or just `corner.out` where no other case has that name.

    A file may also have its layout's name for an output, such as `output1.txt`.
    """
    if not os.path.isdir(folder):
        raise Fault(f"{folder}: no such folder of outputs")

    @cache
    def listing(directory: Path) -> dict[tuple[str, str], Path]:
        files = sorted(directory.iterdir()) if directory.is_dir() else []
        return {(file.stem, file.suffix.lower()): file for file in files}

    namesakes = Counter(case.short_name for case in cases)

    def output_for(case: Case) -> Path:
        names = [case.short_name + suffix for suffix in suffixes]
        if case.expected.suffix.lower() not in ONLY_FOR_ANSWERS:
            names.append(case.expected.name)
        nested = Path(folder, case.name).parent
        directories = [nested]
        if namesakes[case.short_name] == 1:
            directories.append(Path(folder))
        for directory in directories:
            for name in map(Path, names):
                if found := listing(directory).get((name.stem, name.suffix.lower())):
                    return found
        return nested / names[0]

    return SavedOutputs(folder, {case.name: output_for(case) for case in cases})
