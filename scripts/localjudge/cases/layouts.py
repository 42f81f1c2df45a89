"""The ways in which people name the files of a case."""

import re
from functools import cache
from typing import NamedTuple


class Slot(NamedTuple):
    """What the files of one case share: `secret/` and `1`, for `secret/1.in` and `secret/1.ans`."""

    folder: str
    key: str

    def file(self, template: str) -> str:
        return self.folder + template.replace("#", "*").replace("*", self.key)


class Layout(NamedTuple):
    """In its templates, * is a name and # is a number."""

    input: str
    answers: tuple[str, ...]
    """By preference."""

    def case_name(self, slot: Slot) -> str:
        """The input's path, without its suffix or its folder of inputs."""
        return re.sub(r"\.(in|inp|txt)\Z", "", slot.file(self.input.rpartition("/")[2]))


USUAL = Layout("*.in", ("*.ans", "*.out"))  # ICPC, Kattis; oj, USACO, CSES
LAYOUTS = [
    USUAL,
    Layout("*.inp", ("*.out",)),  # school olympiads
    Layout("in/*.in", ("out/*.out",)),  # Library Checker
    Layout("in/*", ("out/*",)),  # AtCoder
    Layout("input/input#.txt", ("output/output#.txt",)),  # HackerRank
    Layout("input#.txt", ("output#.txt",)),  # editors' tools
    Layout("in#.txt", ("ans#.txt", "out#.txt")),
    Layout("in_#.txt", ("out_#.txt",)),
    Layout("I.#", ("O.#",)),  # older USACO
    Layout("#", ("#.a",)),  # Polygon
]


def slot_of(name: str, template: str) -> Slot | None:
    """If the name fits the template, in any letter case and at any depth."""
    match = _pattern(template).fullmatch(name)
    return match and Slot(match[1] or "", match[2])


@cache
def _pattern(template: str) -> re.Pattern[str]:
    name = re.escape(template).replace(r"\*", "(.*[^/])").replace(r"\#", "([0-9]+)")
    return re.compile(f"(.*/)?{name}", re.IGNORECASE | re.DOTALL)
