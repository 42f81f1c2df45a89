"""Writes reports to files without harming a file of the run, or leaving an earlier pass behind."""

import re
from argparse import ArgumentParser
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from localjudge.reporting.formats import as_json, as_junit, as_markdown
from localjudge.support.faults import Fault
from localjudge.support.files import identity, start_of
from localjudge.verdicts import Result

_START_OF_A_REPORT = rb'\{\s*"results":|<\?xml [^>]*>\s*<testsuites '


class EarlierReports:
    """Empties the reports that this run would replace, even if its flags are wrong."""

    def __init__(self, arguments: Sequence[str]) -> None:
        parser = ArgumentParser(add_help=False, allow_abbrev=False)
        parser.add_argument("--json", nargs="?")
        parser.add_argument("--junit", nargs="?")
        named, others = parser.parse_known_args(arguments)
        wants_help = "--help" in others or "-h" in others
        self._paths = [] if wants_help else [Path(name) for name in vars(named).values() if name]
        self.spare(word.rpartition("=")[2] if word.startswith("--") else word for word in others)

    def spare(self, files: Iterable[str | Path]) -> None:
        for spared in map(identity, files) if self._paths else []:
            self._paths = [path for path in self._paths if identity(path) != spared]

    def __enter__(self) -> "EarlierReports":
        return self

    def __exit__(self, *_: object) -> None:
        for path in self._paths:
            with suppress(OSError):
                if re.match(_START_OF_A_REPORT, start_of(path, 100)):
                    path.write_text("")


def prepare(reports: Mapping[str, Path], read: list[str | Path], earlier: EarlierReports) -> None:
    """Refuse a path that is spoken for. Then see, before the run, that each can be written."""
    spoken_for = {identity(file): f"{file}, which the run reads" for file in read}
    plain = {flag: path for flag, path in reports.items() if path.is_file() or not path.exists()}
    earlier.spare(path for path in plain.values() if identity(path) in spoken_for)
    for flag, path in plain.items():
        if what := spoken_for.get(identity(path)):
            raise Fault(f"--{flag} {path} would write over {what}")
        spoken_for[identity(path)] = f"the report of --{flag}"
    for path in reports.values():
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.is_fifo():
            path.open("a").close()


def write_reports(reports: Mapping[str, Path], results: list[Result], notes: list[str]) -> None:
    for flag, path in reports.items():
        if flag == "markdown":
            with path.open("a", encoding="utf-8") as file:
                file.write(as_markdown(results, notes))
        else:
            path.write_text((as_json if flag == "json" else as_junit)(results), encoding="utf-8")
