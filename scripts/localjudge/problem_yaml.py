"""The few plain settings that are read from a problem package's problem.yaml.

This is no YAML reader. It knows `key: value` on a line of its own, and nothing more.
"""

import os
import re
import textwrap
from pathlib import Path

from localjudge.notes import Kind, Note
from localjudge.problem import Problem
from localjudge.running.limits import Limits, positive_number
from localjudge.support.files import require_utf8
from localjudge.support.text import shell_path


def problem_yaml_for(problem: Problem | None, cases: Path | None) -> Path | None:
    """The problem's own, or else that of the package that the folder of cases is in."""
    if problem and os.path.isfile(problem.folder / "problem.yaml"):
        return problem.folder / "problem.yaml"
    return problem_yaml_around(cases) if cases else None


def problem_yaml_around(folder: Path) -> Path | None:
    """The nearest one in the folder or above it, as it is named or else where its links lead."""
    for start in (Path(os.path.abspath(folder)), Path(os.path.realpath(folder))):
        for package in (start, *start.parents):
            if os.path.isfile(package / "problem.yaml"):
                return package / "problem.yaml"
    return None


def package_limits(
    problem_yaml: Path | None, seconds: float | None = None, memory_mb: float | None = None
) -> tuple[Limits, list[Note]]:
    """A limit that is not given is the package's, or else the usual one."""
    usual = Limits()
    if not problem_yaml or (seconds and memory_mb):
        return Limits(seconds or usual.seconds, memory_mb or usual.memory_mb), []
    text = _without_comments(problem_yaml)
    unreadable = []

    def limit(key: str) -> float | None:
        number = positive_number(_value(key, _block("limits", text)))
        if number is None and re.search(rf"""(?<![\w-]){key}["']?\s*:""", text):
            unreadable.append(key)
        return number

    limits = Limits(
        seconds=seconds or limit("time_limit") or usual.seconds,
        memory_mb=memory_mb or limit("memory") or usual.memory_mb,
    )
    if unreadable:
        reason = " and ".join(unreadable)
        return limits, [Note(Kind.UNREADABLE_LIMIT, shell_path(problem_yaml), reason)]
    return limits, []


def package_title(problem_yaml: Path) -> str:
    """Empty if it has none, or one for each language."""
    return _value("name", _without_comments(problem_yaml))


def _without_comments(problem_yaml: Path) -> str:
    text = require_utf8(problem_yaml).read_text(encoding="utf-8-sig", errors="replace")
    lines = [re.sub(r"(^|\s)#.*", "", line).rstrip() for line in text.splitlines()]
    return textwrap.dedent("".join(f"{line}\n" for line in lines if line))


def _value(key: str, text: str) -> str:
    """Of a key that is not indented."""
    found = re.search(rf"(?m)^{key} *:[ \t]+(.*)", text)
    return found[1] if found else ""


def _block(key: str, text: str) -> str:
    """The lines that are indented under a key, moved to the margin."""
    found = re.search(rf"(?m)^{key} *:\n((?:[ \t].*\n)*)", text)
    return textwrap.dedent(found[1]) if found else ""
