"""What a problem package is, which one a run is about, and where it keeps its rules."""

import os
import stat
from pathlib import Path

from localjudge.problem import Problem
from localjudge.support.files import files_so_far, identity

GROUP_SETTINGS = ("testdata.yaml", "test_group.yaml")

_VALIDATOR_FOLDER = "output_validator"
_USUAL_GROUPS = ("data", "data/sample", "data/secret")
_MARKS = (
    "problem.yaml",
    "domjudge-problem.ini",
    ".timelimit",
    _VALIDATOR_FOLDER,
    *(f"{group}/{name}" for group in _USUAL_GROUPS for name in GROUP_SETTINGS),
)


class ProblemPackage:
    """Any of its files may be missing."""

    def __init__(self, folder: Path, mark: str) -> None:
        self.folder = folder
        self.mark = folder / mark
        """The first file that shows it to be a package."""
        self.data = folder / "data"
        self.problem_yaml = folder / "problem.yaml"
        self.ini = folder / "domjudge-problem.ini"
        self.timelimit = folder / ".timelimit"
        self.validator_folder = folder / _VALIDATOR_FOLDER
        self.legacy_validator_folder = folder / "output_validators"
        self.include = folder / "include"

    @property
    def has_validator_folder(self) -> bool:
        return _has(self.folder, _VALIDATOR_FOLDER)

    def files(self) -> list[Path]:
        """All that it has of settings and validators."""
        files = list(filter(os.path.lexists, [self.problem_yaml, self.ini, self.timelimit]))
        for folder in (self.validator_folder, self.legacy_validator_folder):
            files.extend(files_so_far(folder))
        return files + self.settings_in_data()

    def settings_in_data(self) -> list[Path]:
        """Those of its groups and cases. Any other YAML file there is not the judge's."""
        files = files_so_far(self.data)
        of_cases = {settings for file in files for settings in own_settings(file)}
        return [file for file in files if file.name in GROUP_SETTINGS or file in of_cases]

    def settings_above(self, folder_of_cases: Path) -> list[Path]:
        """Where its group may have some, the nearest first."""
        group = self._group_of(folder_of_cases)
        return [self.data / up / name for up in (group, *group.parents) for name in GROUP_SETTINGS]

    def _group_of(self, folder: Path) -> Path:
        """Its path from data/. A folder that is elsewhere counts as secret."""
        for here, data in zip(_both_paths(folder), _both_paths(self.data)):
            if here.is_relative_to(data):
                return here.relative_to(data)
        return Path("secret")


def own_settings(input_file: Path) -> list[Path]:
    """Where a case may have some of its own."""
    return [input_file.with_suffix(".yaml")] if input_file.suffix.lower() == ".in" else []


def package_at(folder: Path) -> ProblemPackage | None:
    """The one test of what a package is."""
    for mark in _MARKS:
        if _has(folder, mark):
            return ProblemPackage(folder, mark)
    return None


def package_around(path: Path) -> ProblemPackage | None:
    """The nearest one, at the path or above it."""
    for start in dict.fromkeys(_both_paths(path)):
        for candidate in (start, *start.parents):
            if _is_shared(candidate):
                break
            if package := package_at(candidate):
                return package
    return None


def package_for(
    problem: Problem | None, cases: Path | None = None, reference: str | None = None
) -> ProblemPackage | None:
    """The one whose rules a run follows, in every script."""
    if problem and (package := package_at(problem.folder)):
        return package
    if cases and (package := package_around(cases)):
        return package
    if problem and (package := package_around(problem.data)):
        return package
    if reference and os.path.exists(reference):  # Otherwise it is a program on the PATH.
        return package_around(Path(reference))
    return None


def is_a_packages_data(folder: Path) -> bool:
    package = package_around(folder)
    return package is not None and identity(package.data) == identity(folder)


def _has(folder: Path, mark: str) -> bool:
    """A broken link counts, so that it ends in a fault and not in silence."""
    path = f"{folder}/{mark}"
    if mark == _VALIDATOR_FOLDER and os.path.isfile(path):  # Such as a compiled program.
        return False
    return os.path.lexists(path)


def _is_shared(folder: Path) -> bool:
    """As /tmp is. Anyone may have left a package there, and its validator would be run."""
    return os.path.isdir(folder) and bool(folder.stat().st_mode & stat.S_ISVTX)


def _both_paths(folder: Path) -> tuple[Path, Path]:
    """As it is named, and where its links lead."""
    return Path(os.path.abspath(folder)), Path(os.path.realpath(folder))
