"""Finds the cases in a folder, and refuses a folder that could pass by being incomplete."""

import os
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NoReturn

from localjudge.comparing.difference import require_utf8
from localjudge.exiting import Fault
from localjudge.problem import Problem


@dataclass(frozen=True)
class Case:
    problem: Problem | None
    name: str
    """The path from the folder of cases, without the suffix."""
    input: Path
    """The null device where two outputs are compared without one."""
    expected: Path

    @property
    def short_name(self) -> str:
        return PurePosixPath(self.name).name


def stored_cases(problem: Problem) -> list[Case]:
    return find_cases(problem.folder / "data", problem)


def find_cases(folder: Path, problem: Problem | None) -> list[Case]:
    cases = []
    for name, files in sorted(_files_by_case(folder).items()):
        expected = files.get(".ans") or files.get(".out")
        if not expected:
            raise Fault(f"{files['.in']} has no .ans or .out file beside it")
        if ".in" not in files:
            raise Fault(f"{expected} has no .in file beside it")
        require_utf8(expected)
        cases.append(Case(problem, name, files[".in"], expected))
    if not cases:
        raise Fault(f"{folder} holds no cases: expected NAME.in with NAME.ans or NAME.out")
    return cases


def _files_by_case(folder: Path) -> dict[str, dict[str, Path]]:
    def refuse(error: OSError) -> NoReturn:
        raise error

    found: dict[str, dict[str, Path]] = {}
    for parent, _, names in os.walk(folder, onerror=refuse, followlinks=True):
        for path in (Path(parent, name) for name in names):
            suffix = path.suffix.lower()
            # macOS leaves a ._NAME beside each file that it archives.
            if suffix not in (".in", ".ans", ".out") or path.name.startswith("._"):
                continue
            if not path.is_file():
                raise Fault(f"{path} is a broken link or not a plain file")
            files = found.setdefault(path.relative_to(folder).with_suffix("").as_posix(), {})
            if files.setdefault(suffix, path) != path:
                raise Fault(f"{path} and {files[suffix]} differ only in letter case")
    return found
