"""The limits that a package states."""

from pathlib import Path

from localjudge.notes import Kind, Note
from localjudge.rules.package import ProblemPackage
from localjudge.rules.settings_files import Yaml, ini_settings, text_of
from localjudge.running.limits import positive_number
from localjudge.support.text import shell_path


class PackageLimits:
    """Each is read when it is asked for, so one that a flag replaces gets no note."""

    def __init__(self, package: ProblemPackage) -> None:
        self._package = package
        self._problem_yaml = Yaml(package.problem_yaml)
        self.notes: list[Note] = []
        """Of those that are not plain numbers."""

    def seconds(self) -> float | None:
        return self._in_problem_yaml("time_limit") or self._in_ini() or self._in_timelimit()

    def memory_mb(self) -> float | None:
        return self._in_problem_yaml("memory")

    def output_mb(self) -> float | None:
        return self._in_problem_yaml("output")

    def _in_problem_yaml(self, key: str) -> float | None:
        if not self._problem_yaml.mentions(key):
            return None
        text = self._problem_yaml.block("limits").get(key, "")
        return self._number(text, key, self._package.problem_yaml)

    def _in_ini(self) -> float | None:
        settings = ini_settings(self._package.ini)
        if "timelimit" not in settings:
            return None
        return self._number(settings["timelimit"], "timelimit", self._package.ini)

    def _in_timelimit(self) -> float | None:
        text = text_of(self._package.timelimit)
        return self._number(text, "the time limit", self._package.timelimit) if text else None

    def _number(self, text: str, limit: str, file: Path) -> float | None:
        number = positive_number(text)
        if number is None:
            self.notes.append(Note(Kind.UNREADABLE_LIMIT, shell_path(file), limit))
        return number
