"""The usual ways to name the files of a case, as a table."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from localjudge.cases import Pair
from localjudge.support.faults import Fault
from localjudge.support.files import is_compiled, is_hidden


class Layout(NamedTuple):
    """In its templates, `*` stands for a name and `#` for a number."""

    input: str
    answers: tuple[str, ...]
    """By preference."""


USUAL = Layout("*.in", ("*.ans", "*.sol", "*.out"))  # ICPC, Kattis; the Baltic olympiad; oj, CSES
TABLE = [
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
ONLY_FOR_ANSWERS = (".ans", ".a", ".sol")
"""A solution's output is never saved with these suffixes."""


class Fit(NamedTuple):
    """A file, taken as the input or an answer of one layout."""

    name: str
    layout: Layout
    template: str
    folder: str
    key: str
    """What stands for the `*` or `#`. The files of one case share it, and their folder."""

    @property
    def is_input(self) -> bool:
        return self.template == self.layout.input

    @property
    def case_name(self) -> str:
        """The input's path, without its suffix or its folder of inputs."""
        without_folder = self.layout.input.rpartition("/")[2]
        return re.sub(r"\.(in|inp|txt)\Z", "", self.partner(without_folder))

    @property
    def pair(self) -> Pair:
        """The one that it would be in, with the usual name for its other half."""
        if self.is_input:
            return Pair(self.case_name, self.name, self.partner(self.layout.answers[0]))
        return Pair(self.case_name, self.partner(self.layout.input), self.name)

    def partner(self, template: str) -> str:
        before, after = re.split("[*#]", template)
        return self.folder + before + self.key + after


def pairs_among(folder: Path, names: list[str]) -> tuple[list[Pair], list[str]]:
    """Each layout in turn takes its whole pairs. Also returns the names that are left."""
    pairs = []
    for layout in TABLE:
        files = _by_usual_name([fit for name in names for fit in _fits_in(layout, name)])
        taken = set()
        for given in files.values():
            answers = _answers_to(given, files, folder) if given.is_input else []
            if answers:
                pairs.append(Pair(given.case_name, given.name, answers[0], tuple(answers[1:])))
                taken.update([given.name, *answers])
        names = [name for name in names if name not in taken]
    # Of two cases with one name the first keeps it, and a .sol has the weakest claim.
    pairs.sort(key=lambda pair: pair.answer.lower().endswith(".sol"))
    return pairs, names


def fits(name: str) -> list[Fit]:
    """Each template that the name fits, in any letter case and at any depth."""
    return [fit for layout in TABLE for fit in _fits_in(layout, name)]


def layout_of(pair: Pair) -> Layout | None:
    for given in fits(pair.input):
        answers = [given.partner(template).lower() for template in given.layout.answers]
        if given.is_input and pair.answer.lower() in answers:
            return given.layout
    return None


def _by_usual_name(found: list[Fit]) -> dict[str, Fit]:
    """By the name that each would have in its template's letter case."""
    files: dict[str, Fit] = {}
    for file in found:
        twin = files.setdefault(file.partner(file.template), file)
        if twin.name != file.name:
            raise Fault(f"{file.name} and {twin.name} differ only in letter case")
    return files


def _answers_to(given: Fit, files: dict[str, Fit], folder: Path) -> list[str]:
    """By preference. A compiled a.out is not the answer to a.in."""
    wanted = [given.partner(template) for template in given.layout.answers]
    there = [files[name].name for name in wanted if name in files]
    return [name for name in there if not is_compiled(folder / name)]


def _fits_in(layout: Layout, name: str) -> list[Fit]:
    found = []
    for template in (layout.input, *layout.answers):
        if match := _pattern(template).fullmatch(name):
            found.append(Fit(name, layout, template, folder=match[1] or "", key=match[2]))
    if found and layout != USUAL and is_hidden(name):  # Such as in/.gitkeep.
        return []
    return found


@cache
def _pattern(template: str) -> re.Pattern[str]:
    before, after = map(re.escape, re.split("[*#]", template))
    key = "[0-9]+" if "#" in template else ".*[^/]"
    return re.compile(f"(.*/)?{before}({key}){after}", re.IGNORECASE | re.DOTALL)
