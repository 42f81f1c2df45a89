"""Writes reports to files without harming a file of the run, or leaving an earlier pass behind."""

import re
from collections.abc import Container, Iterable
from contextlib import suppress
from pathlib import Path

from localjudge.notes import Line
from localjudge.reporting.formats import as_json, as_junit, as_markdown
from localjudge.support.faults import Fault, UsageError, warn
from localjudge.support.files import identity, start_of
from localjudge.support.suffixes import HEADERS, SOURCE
from localjudge.support.text import indented, visible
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


class Reports:
    def __init__(self, paths: dict[str, Path], earlier: list[Path]) -> None:
        """The `paths` are by their flags."""
        self.paths, self.earlier, self.are_claimed = paths, earlier, False

    def claim(self, read: Iterable[str | Path]) -> None:
        """Refuse a path that is spoken for. Then see, before the run, that each can be written."""
        for flag, victim in self._victims(read).items():
            raise UsageError(f"--{flag} {self.paths[flag]} would write over {victim}")
        self.are_claimed = True
        for flag in (flag for flag, path in self.paths.items() if not path.is_fifo()):
            self._put(flag, "")

    def write(self, results: list[Result], notes: list[Line]) -> None:
        for flag in self.paths:
            self._put(flag, _FORMATS[flag](results, notes, []))

    def write_fault(self, fault: Fault, possibly_read: Iterable[str | Path]) -> None:
        # A pass in out/report.xml must go, though that path could be a case's.
        empty_earlier_reports([path for path in self.earlier if path.suffix in (".json", ".xml")])
        victims = self._victims([] if self.are_claimed else possibly_read)
        lines = [visible(str(fault)), *indented(fault.detail)]
        for flag, path in self.paths.items():
            if flag in victims:
                warn(f"--{flag} {path} is not written, since it may be a file of the run")
            else:
                with suppress(OSError):  # That may be the fault itself.
                    self._put(flag, _FORMATS[flag]([], [], lines))

    def _put(self, flag: str, text: str) -> None:
        self.paths[flag].parent.mkdir(parents=True, exist_ok=True)
        mode = "w" if text and flag != "markdown" else "a"
        with self.paths[flag].open(mode, encoding="utf-8") as file:
            file.write(text)

    def _victims(self, read: Iterable[str | Path]) -> dict[str, str]:
        """What each report would write over, if anything. Any other earlier report is emptied."""
        spoken_for = {identity(file): f"{file}, which the run reads" for file in read}
        empty_earlier_reports(self.earlier, spared=spoken_for)
        victims = {}
        for flag, path in self.paths.items():
            is_a_stream = path.exists() and not path.is_file()
            if identity(path) in spoken_for and not is_a_stream:
                victims[flag] = spoken_for[identity(path)]
            elif start_of(path, 1) and re.fullmatch(_SOURCE_FILE, path.resolve().name):
                victims[flag] = "a source file"
            spoken_for[identity(path)] = f"the report of --{flag}"
        return victims
