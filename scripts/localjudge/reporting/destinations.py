"""Writes reports to files without harming a file of the run, or leaving an earlier pass behind."""

import os
import re
from collections.abc import Container
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from localjudge.notes import Line
from localjudge.reporting.formats import as_json, as_junit, as_markdown
from localjudge.support.faults import Fault
from localjudge.support.files import identity, start_of
from localjudge.support.suffixes import HEADERS, SOURCE
from localjudge.verdicts import Result

_FORMATS = {"json": as_json, "junit": as_junit, "markdown": as_markdown}
_SOURCE_FILE = rf"(?is).*\.({SOURCE}|{HEADERS})|Cargo\.toml"
_START_OF_A_REPORT = rb'\{\s*"results":|<\?xml [^>]*>\s*<testsuites '


def empty_earlier_reports(paths: list[Path], spared: Container[object] = ()) -> None:
    """It uses up `paths`, so that a later call cannot empty what this run has written."""
    while paths:
        path = paths.pop()
        with suppress(OSError):
            is_a_report = re.match(_START_OF_A_REPORT, start_of(path, 99))
            if is_a_report and identity(path) not in spared:
                path.write_text("")


class Reports(NamedTuple):
    paths: dict[str, Path]
    """By their flags."""
    earlier: list[Path]

    def claim(self, read: list[str | Path]) -> None:
        """Refuse a path that is spoken for. Then see, before the run, that each can be written."""
        if not self.paths:
            return
        spoken_for = {identity(file): f"{file}, which the run reads" for file in read}
        empty_earlier_reports(self.earlier, spared=spoken_for)
        for flag, path in self.paths.items():
            is_a_stream = path.exists() and not path.is_file()
            if identity(path) in spoken_for and not is_a_stream:
                raise Fault(f"--{flag} {path} would write over {spoken_for[identity(path)]}")
            if re.fullmatch(_SOURCE_FILE, Path(os.path.realpath(path)).name) and start_of(path, 1):
                raise Fault(f"--{flag} {path} would write over a source file")
            spoken_for[identity(path)] = f"the report of --{flag}"
        for path in self.paths.values():
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.is_fifo():
                path.open("a").close()

    def write(self, results: list[Result], notes: list[Line]) -> None:
        for flag, path in self.paths.items():
            with path.open("a" if flag == "markdown" else "w", encoding="utf-8") as file:
                file.write(_FORMATS[flag](results, notes))
