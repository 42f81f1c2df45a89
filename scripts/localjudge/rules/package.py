"""Which problem package a run is about, and where a package keeps its rules."""

import os
import stat
from pathlib import Path

from localjudge.problem import Problem
from localjudge.support.files import names_so_far

_GROUP_SETTINGS = ("testdata.yaml", "test_group.yaml")


class ProblemPackage:
    """Any of its files may be missing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.data = folder / "data"
        self.problem_yaml = folder / "problem.yaml"
        self.ini = folder / "domjudge-problem.ini"
        self.timelimit = folder / ".timelimit"
        self.validator_folder = folder / "output_validator"
        self.legacy_validator_folder = folder / "output_validators"

    @property
    def mark(self) -> Path | None:
        """The file that shows a folder to be a package."""
        return next(filter(os.path.lexists, [self.problem_yaml, self.ini]), None)

    def files(self) -> list[Path]:
        """All that it has of settings and validators."""
        files = list(filter(os.path.lexists, [self.problem_yaml, self.ini, self.timelimit]))
        for folder in (self.validator_folder, self.legacy_validator_folder):
            files.extend(folder / name for name in names_so_far(folder))
        return files + self.settings_in_data()

    def settings_in_data(self) -> list[Path]:
        return [self.data / name for name in names_so_far(self.data) if name.endswith(".yaml")]

    def settings_above(self, folder_of_cases: Path) -> list[Path]:
        """Where its group may have some, the nearest first."""
        group = self._group_of(folder_of_cases)
        return [self.data / up / name for up in (group, *group.parents) for name in _GROUP_SETTINGS]

    def _group_of(self, folder: Path) -> Path:
        """Its path from data/. A folder that is elsewhere counts as secret."""
        for here, data in zip(_both_paths(folder), _both_paths(self.data)):
            if here.is_relative_to(data):
                return here.relative_to(data)
        return Path("secret")


def own_settings(input_file: Path) -> list[Path]:
    """Where a case may have some of its own."""
    return [input_file.with_suffix(".yaml")] if input_file.suffix.lower() == ".in" else []


def package_for(problem: Problem | None, cases: Path | None = None) -> ProblemPackage | None:
    """The problem's folder or, if that holds no rules, the package that the cases are in."""
    own = ProblemPackage(problem.folder) if problem else None
    if not cases or (own and own.files()):
        return own
    return package_around(cases)


def package_around(folder: Path) -> ProblemPackage | None:
    """The nearest one, in the folder or above it."""
    for start in _both_paths(folder):
        for candidate in (start, *start.parents):
            if _is_shared(candidate):
                break
            package = ProblemPackage(candidate)
            if package.mark:
                return package
    return None


def _is_shared(folder: Path) -> bool:
    """As /tmp is. Anyone may have left a package there, and its validator would be run."""
    return os.path.isdir(folder) and bool(folder.stat().st_mode & stat.S_ISVTX)


def _both_paths(folder: Path) -> tuple[Path, Path]:
    """As it is named, and where its links lead."""
    return Path(os.path.abspath(folder)), Path(os.path.realpath(folder))
