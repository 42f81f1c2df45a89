"""The ways in which people name the files of a case."""

import os
import re
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from localjudge.support.faults import Fault
from localjudge.support.files import is_compiled, is_hidden
from localjudge.support.suffixes import COPIES


class Layout(NamedTuple):
    """`_WILDCARDS` says what the signs in its templates stand for."""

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
    Layout("*.dat", ("*.ans",)),  # ejudge
    Layout("*.in.?", ("*.out.?",)),  # COCI
]
# The rule for other data files: two paths that differ only in "input" and "output" are a pair.
# These are its usual forms, in which even a lone file is known. `rule_for` adds the rest.
_RULE = [Layout("~input%.txt", ("~output%.txt",)), Layout("~input%", ("~output%",))]
_RULE += [Layout("input/&", ("output/&",))]
LAYOUTS = TABLE + _RULE
ONLY_FOR_ANSWERS = (".ans", ".a", ".sol")
"""A solution's output is never saved with these suffixes."""

_NOT_THE_TABLES = r"(?!.*\.(?:inp?|out|ans)\Z)"  # max_output.in is an input.
_WILDCARDS = {
    "*": "(.*[^/])",  # a name
    "#": "([0-9]+)",  # a number
    "?": rf"(?!(?:{COPIES})\Z)([^/]+)",  # any ending but a copy's
    "~": "([^/]*)",  # any start
    "%": rf"{_NOT_THE_TABLES}((?:(?!input|output)[^/])*)",  # more of a name, without those words
    "&": rf"{_NOT_THE_TABLES}((?:(?!input|output).)*)",  # more of a path, likewise
}


class Reading(NamedTuple):
    """A file, taken as an input or an answer of some layout."""

    name: str
    layout: Layout
    template: str
    keys: tuple[str, ...]
    """Its folder, and what stands for each wildcard. The files of one case share them."""

    def partner(self, template: str) -> str:
        return re.sub("[*#?~%&]", "{}", f"*{template}").format(*self.keys)

    @property
    def is_input(self) -> bool:
        return self.template == self.layout.input

    @property
    def case_name(self) -> str:
        """The input's path, without its suffix or its folder of inputs."""
        template = self.layout.input.rpartition("/")[2].removesuffix(".dat")
        return re.sub(r"\.(in|inp|txt)\Z", "", self.partner(template))

    @property
    def is_vague(self) -> bool:
        """Whether other files often have such names too, so one alone need not be half a case."""
        return self.template.endswith((".sol", ".dat", "?")) or self.layout not in TABLE

    @property
    def style(self) -> object:
        """What like files share: their layout, and a vague name but for its numbers."""
        name = os.path.basename("*".join(self.keys[1:])).lower()
        return (self.layout, re.sub(r"\d+", "#", name)) if self.is_vague else self.layout


def rule_for(names: list[str]) -> list[Layout]:
    """A layout for each way in which these paths could differ only in "input" and "output"."""
    wordings = sorted({tuple(re.findall("input|output", name.lower())) for name in names})
    return _RULE + [
        Layout(f"~{'&'.join(given)}&", (f"~{'&'.join(answer)}&",))
        for given, answer in combinations(wordings, 2)
        if len(given) == len(answer) and ("output", "input") not in zip(given, answer)
    ]


def paired(
    folder: Path, names: list[str], layouts: list[Layout]
) -> tuple[dict[Reading, Reading], list[str]]:
    """Each layout in turn takes its whole pairs. Returns each input's answer, and what is left."""
    pairs, taken = dict[Reading, Reading](), set[str]()
    for layout in layouts:
        files: dict[object, Reading] = {}
        for file in (file for name in names for file in readings(name, [layout])):
            twin = files.setdefault((file.template, file.keys), file)
            if twin != file:
                raise Fault(f"{file.name} and {twin.name} differ only in letter case")
        for given in (file for file in files.values() if file.is_input):
            answers = [files[t, given.keys] for t in layout.answers if (t, given.keys) in files]
            answers = [answer for answer in answers if not is_compiled(folder / answer.name)]
            if answers:
                pairs[given] = answers[0]
                taken.update(file.name for file in [given, *answers])
        names = [name for name in names if name not in taken]
    # Of two cases with one name the first keeps it, so the vague come last.
    return dict(sorted(pairs.items(), key=lambda pair: pair[1].is_vague)), names


def likeliest_readings(names: list[str], of_pairs: list[Reading]) -> dict[str, Reading]:
    """For each that has any: one like a whole pair's, or else a plain one, and the most exact."""
    styles = {file.style for file in of_pairs}
    layouts = list(dict.fromkeys(LAYOUTS + [file.layout for file in of_pairs]))

    def likelihood(file: Reading) -> tuple[bool, bool, int]:
        return file.style in styles, not file.is_vague, len(file.template)

    possible = {name: readings(name, layouts) for name in names}
    return {name: max(files, key=likelihood) for name, files in possible.items() if files}


def readings(name: str, layouts: list[Layout]) -> list[Reading]:
    """Each template that the name fits, in any letter case and at any depth."""
    return [
        Reading(name, layout, template, match.groups(""))
        for layout in layouts
        if layout == USUAL or not is_hidden(name)  # Such as in/.gitkeep.
        for template in (layout.input, *layout.answers)
        if (match := _pattern(template).fullmatch(name))
    ]


@cache
def _pattern(template: str) -> re.Pattern[str]:
    name = "".join(_WILDCARDS.get(char) or re.escape(char) for char in template)
    return re.compile(f"(.*/)?{name}", re.IGNORECASE | re.DOTALL)
