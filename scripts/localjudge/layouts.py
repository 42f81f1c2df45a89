"""The ways in which people name an input and its expected file."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from localjudge.exiting import Fault

Layout = tuple[str, ...]

LAYOUTS: list[Layout] = [
    # The input, then the expected file by preference. * is a name and # is a number.
    ("*.in", "*.ans", "*.out"),  # ICPC, Kattis; oj, USACO, CSES
    ("*.inp", "*.out"),  # school olympiads
    ("in/*.in", "out/*.out"),  # Library Checker
    ("in/*", "out/*"),  # AtCoder
    ("input/input#.txt", "output/output#.txt"),  # HackerRank
    ("input#.txt", "output#.txt"),  # editors' tools
    ("in#.txt", "ans#.txt", "out#.txt"),
    ("in_#.txt", "out_#.txt"),
    ("I.#", "O.#"),  # older USACO
    ("#", "#.a"),  # Polygon
]

# Folders whose files only look like cases, each with the file that marks its kind of package.
_NOT_CASES = {
    "invalid_input": "../../problem.yaml",
    "invalid_answer": "../../problem.yaml",
    "invalid_output": "../../problem.yaml",
    "valid_output": "../../problem.yaml",
    "validator-tests": "../../../problem.xml",
    "checker-tests": "../../../problem.xml",
    "gen": "../info.toml",
}


class Slot(NamedTuple):
    """What the files of one case share."""

    folder: str
    key: str

    def file(self, template: str) -> str:
        return self.folder + template.replace("#", "*").replace("*", self.key)

    def case_name(self, layout: Layout) -> str:
        """The input's path, without its suffix or its folder of inputs."""
        return re.sub(r"\.(in|inp|txt)\Z", "", self.file(layout[0].rpartition("/")[2]))


def slots(template: str, names: Iterable[str]) -> dict[Slot, str]:
    """The names that fit the template, in any letter case and at any depth."""
    found: dict[Slot, str] = {}
    for match in filter(None, map(_pattern(template).fullmatch, names)):
        if (other := found.setdefault(Slot(match[1] or "", match[2]), match[0])) != match[0]:
            raise Fault(f"{match[0]} and {other} differ only in letter case")
    return found


def may_be_a_case(folder: Path, name: str) -> bool:
    parts = name.split("/")[:-1]
    return not any(
        part in _NOT_CASES and folder.joinpath(*parts[:depth], _NOT_CASES[part]).exists()
        for depth, part in enumerate(parts, 1)
    )


@cache
def _pattern(template: str) -> re.Pattern[str]:
    name = re.escape(template).replace(r"\*", "(.*[^/])").replace(r"\#", "([0-9]+)")
    return re.compile(f"(.*/)?{name}", re.IGNORECASE | re.DOTALL)
