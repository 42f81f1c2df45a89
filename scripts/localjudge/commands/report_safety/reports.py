"""Empties, claims and writes the files that reports go to."""

import re
from argparse import ArgumentParser
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from localjudge.commands.diff_options import Options
from localjudge.commands.report_safety.files_read import Files, possibly_read, read_by_the_run
from localjudge.notes import Line
from localjudge.reporting.formats import as_json, as_junit, as_markdown
from localjudge.solutions import Solution
from localjudge.support.faults import Fault, UsageError, as_fault, warn
from localjudge.support.files import identity, start_of
from localjudge.support.suffixes import HEADERS, SOURCE, suffix_of
from localjudge.support.text import indented, visible
from localjudge.verdicts import Result

_FORMATS = {"json": as_json, "junit": as_junit, "markdown": as_markdown}
_START_OF_A_REPORT = rb'\{\s*"results":|<\?xml [^>]*>\s*<testsuites '


@contextmanager
def no_pass_left_behind(arguments: list[str]) -> Iterator[None]:
    """For reading the command line, which may fail before there is a `Reports`."""
    try:
        yield
    except BaseException:
        _empty(_paths_to_replace(arguments))
        raise


class Reports:
    """Those of one run. If a fault ends its `with` block, that is what they report."""

    def __init__(self, options: Options, arguments: list[str]) -> None:
        self._options = options
        self._earlier = _paths_to_replace(arguments)
        self._spared: dict[object, str] | None = None
        """The files that no report may touch, by their identity, once that is settled."""

    def __enter__(self) -> "Reports":
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        try:
            if isinstance(error, Fault | OSError) and not isinstance(error, UsageError):
                self._write_fault(as_fault(error))
        finally:
            if self._spared is None:  # As after a usage error, or an early Ctrl-C.
                _empty(self._earlier)

    def claim(self, case_files: Iterable[Path], solutions: Sequence[Solution]) -> None:
        """Refuses a path that is spoken for. Then sees, before the run, that each is writable."""
        if not self._options.reports:
            return
        self._spared = _described(read_by_the_run(self._options, case_files, solutions))
        _empty(self._earlier, self._spared)
        clashes = _clashes(self._options.reports, self._spared)
        for flag, path in self._options.reports.items():
            if flag in clashes:
                raise UsageError(f"--{flag} {path} would write over {clashes[flag]}")
        for flag, path in self._options.reports.items():
            if not path.is_fifo():  # Its reader would take that for the whole report.
                self._put(flag, "")

    def write(self, results: list[Result], notes: list[Line]) -> None:
        for flag in self._options.reports:
            self._put(flag, _FORMATS[flag](results, notes, []))

    def _write_fault(self, fault: Fault) -> None:
        if not self._options.reports:
            return
        if self._spared is None:
            # A pass in out/report.xml must go, though that path could be a case's.
            _empty([path for path in self._earlier if path.suffix in (".json", ".xml")])
            self._spared = _described(possibly_read(self._options))
            _empty(self._earlier, self._spared)

        clashes = _clashes(self._options.reports, self._spared)
        lines = [visible(str(fault)), *indented(fault.detail)]
        for flag, path in self._options.reports.items():
            if flag in clashes:
                warn(f"--{flag} {path} is not written, since it may be a file of the run")
                continue
            with suppress(OSError):  # That may be the fault itself.
                self._put(flag, _FORMATS[flag]([], [], lines))

    def _put(self, flag: str, text: str) -> None:
        """With no text, it makes the file but takes nothing out of it."""
        path = self._options.reports[flag]
        path.parent.mkdir(parents=True, exist_ok=True)
        mode = "w" if text and flag != "markdown" else "a"
        with path.open(mode, encoding="utf-8") as file:
            file.write(text)


def _paths_to_replace(arguments: list[str]) -> list[Path]:
    """Of --json and --junit, unless another argument names them too. Other flags may be wrong."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--json", nargs="?")
    parser.add_argument("--junit", nargs="?")
    flags, others = parser.parse_known_args(arguments)
    if "--help" in others or "-h" in others:
        return []
    values = [word.rpartition("=")[2] if word.startswith("--") else word for word in others]
    named_too = set(map(identity, values))
    names = [name for name in (flags.json, flags.junit) if name]
    return [Path(name) for name in names if identity(name) not in named_too]


def _described(read: Files) -> dict[object, str]:
    return {identity(file): f"{file}, which the run reads" for file in read}


def _empty(paths: list[Path], spared: Container[object] = ()) -> None:
    """Each that holds an earlier report, and no other file."""
    for path in paths:
        with suppress(OSError):
            is_a_report = re.match(_START_OF_A_REPORT, start_of(path, 99))
            if is_a_report and identity(path) not in spared:
                path.write_text("")


def _clashes(reports: dict[str, Path], spared: dict[object, str]) -> dict[str, str]:
    """What each report would write over, if anything, by its flag."""
    spoken_for = dict(spared)
    clashes = {}
    for flag, path in reports.items():
        is_a_stream = path.exists() and not path.is_file()
        if identity(path) in spoken_for and not is_a_stream:
            clashes[flag] = spoken_for[identity(path)]
        elif start_of(path, 1) and _is_source(path.resolve().name):
            clashes[flag] = "a source file"
        spoken_for[identity(path)] = f"the report of --{flag}"
    return clashes


def _is_source(name: str) -> bool:
    return suffix_of(name) in SOURCE | HEADERS or name.lower() == "cargo.toml"
