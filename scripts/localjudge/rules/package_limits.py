"""The limits that a package states."""

from pathlib import Path

from localjudge.notes import Kind, Note
from localjudge.rules.package_settings import PackageSettings
from localjudge.rules.settings_files import text_of
from localjudge.running.limits import positive_number
from localjudge.support.text import cut, shell_path, visible

_APPLIED = ("time_limit", "memory", "output")
KEYS_FOR_LIMITS = {*_APPLIED, "timelimit"}
"""These are meant as limits wherever they are, as when they have lost their indent."""

# The format's other keys under `limits`, which set none on a solution's run.
_NOT_FOR_A_RUN = {
    *("time_multiplier", "time_safety_margin", "time_resolution"),
    *("time_multipliers", "ac_to_time_limit", "time_limit_to_tle"),
    *("code", "compilation_time", "compilation_memory"),
    *("validation_time", "validation_memory", "validation_output", "validation_passes"),
}


class PackageLimits:
    """Each is read when it is asked for, so one that a flag replaces gets no note."""

    def __init__(self, settings: PackageSettings) -> None:
        self._settings = settings
        self._problem_yaml = settings.problem_yaml
        self.notes: list[Note] = []
        """Of those that are misspelt, misplaced or not plain numbers."""
        for key in self._misspelt():
            self._note(visible(cut(key, 40)), self._problem_yaml.path)

    def seconds(self) -> float | None:
        return self._in_problem_yaml("time_limit") or self._in_ini() or self._in_timelimit()

    def memory_mb(self) -> float | None:
        return self._in_problem_yaml("memory")

    def output_mb(self) -> float | None:
        return self._in_problem_yaml("output")

    def _misspelt(self) -> list[str]:
        keys = self._problem_yaml.keys_under("limits")
        if "timelimit" in self._problem_yaml.values:
            keys.append("timelimit")
        return [key for key in keys if key not in _APPLIED and key not in _NOT_FOR_A_RUN]

    def _in_problem_yaml(self, key: str) -> float | None:
        limits = self._problem_yaml.block("limits")
        if key in limits:
            return self._number(limits[key], key, self._problem_yaml.path)
        is_a_constant = key in self._problem_yaml.keys_under("constants")
        if self._problem_yaml.mentions(key) and not is_a_constant:
            self._note(key, self._problem_yaml.path)
        return None

    def _in_ini(self) -> float | None:
        ini = self._settings.ini
        if "timelimit" not in ini.values:
            return None
        return self._number(ini.values["timelimit"], "timelimit", ini.path)

    def _in_timelimit(self) -> float | None:
        file = self._settings.package.timelimit
        text = text_of(file)
        return self._number(text, "the time limit", file) if text else None

    def _number(self, text: str, limit: str, file: Path) -> float | None:
        number = positive_number(text)
        if number is None:
            self._note(limit, file)
        return number

    def _note(self, limit: str, file: Path) -> None:
        self.notes.append(Note(Kind.UNREADABLE_LIMIT, shell_path(file), limit))
