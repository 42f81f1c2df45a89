"""The ways in which people name the files of a case."""

import os
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from localjudge.support.files import is_hidden
from localjudge.support.suffixes import BUILT, DOCUMENTS, HEADERS, SETTINGS, SOURCE, any_of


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
# The rule for all other data files: two that differ only in "input" and "output" are a pair.
_RULE = [
    Layout("~input%.txt", ("~output%.txt",)),  # First, since .txt may be in any letter case.
    Layout("~input%", ("~output%",)),
    Layout("input/%", ("output/%",)),
]
LAYOUTS = TABLE + _RULE
ONLY_FOR_ANSWERS = (".ans", ".a", ".sol")
"""A solution's output is never saved with these suffixes."""

_COPY = r"gz|bz2|xz|zst|zip|md5|sha\d*|orig|old|tmp"
_IS_DATA = rf"(?!.*\.(?:{any_of(SOURCE, HEADERS, BUILT, DOCUMENTS, SETTINGS)}|{_COPY})\Z)"
_WILDCARDS = {
    "*": "(.*[^/])",  # a name
    "#": "([0-9]+)",  # a number
    "?": rf"(?!(?:{_COPY})\Z)([^/]+)",  # any ending but a copy's
    "~": "([^/]*)",  # any start
    # The rest of a data file's name. One such as max_output.in is the table's.
    "%": rf"{_IS_DATA}(?![^/]*(?:input|output|\.(?:inp?|out|ans)\Z))([^/]*)",
}
_CASE_WORD = "(in|out|input|output|ans|answer|expected)s?"
_HINT_OF_A_CASE = rf"(?i){_IS_DATA}((.*/)?{_CASE_WORD}/|(.*[^a-z])?{_CASE_WORD}(?![a-z]))[^/]*"


class Slot(NamedTuple):
    """What the files of one case share: `secret/` and `1`, for `secret/1.in` and `secret/1.ans`."""

    folder: str
    keys: tuple[str, ...]
    """What stands for each wildcard."""

    def file(self, template: str) -> str:
        return self.folder + re.sub("[*#?~%]", "{}", template).format(*self.keys)


class Reading(NamedTuple):
    """A file, taken as an input or an answer of some layout."""

    name: str
    layout: Layout
    template: str
    slot: Slot

    @property
    def is_input(self) -> bool:
        return self.template == self.layout.input

    @property
    def case_name(self) -> str:
        """The input's path, without its suffix or its folder of inputs."""
        template = self.layout.input.rpartition("/")[2].removesuffix(".dat")
        return re.sub(r"\.(in|inp|txt)\Z", "", self.slot.file(template))

    @property
    def is_vague(self) -> bool:
        """Whether other files often have such names too, so one alone need not be half a case."""
        return self.template.endswith((".sol", ".dat", "?")) or self.layout in _RULE

    @property
    def is_unlikely(self) -> bool:
        """As `timing.dat`, `input_notes.txt` and `.venv/MANIFEST.in` are, having no number."""
        is_a_phrase = re.match(r".(in|out)put[^.]", self.style) and "~" in self.template
        is_odd = is_a_phrase or self.template.endswith((".sol", ".dat")) or is_hidden(self.name)
        return is_odd and not re.search(r"\d", os.path.basename(self.name))

    @property
    def is_bare(self) -> bool:
        """Whether it is just `input.txt`, or the like."""
        return bool(re.fullmatch(r"/(in|out)put(\.[a-z]+)?", self.style))

    @property
    def style(self) -> str:
        """The same for files that are named alike.

        `a_input0.txt` and `b_input1.txt` are, and `input_1.txt` and `input_format.txt` are not.
        """
        if not self.template.startswith("~"):
            return self.template if self.is_vague else self.layout.input
        start, rest = self.slot.keys
        from_the_word = Slot("", (start[-1:] or "/", rest)).file(self.template)
        return re.sub(r"\d+", "#", from_the_word.lower())


def hints_at_a_case(name: str) -> bool:
    """As `sample-in.txt` and `expected/1.txt` do, which fit no layout."""
    return not is_hidden(name) and bool(re.fullmatch(_HINT_OF_A_CASE, name))


def cases_with_input(name: str) -> set[str]:
    """The names of the cases that a file could be the input of."""
    return {reading.case_name for reading in readings(name) if reading.is_input}


def cases_with_answer(name: str) -> set[str]:
    return {reading.case_name for reading in readings(name) if not reading.is_input}


def readings(name: str, layouts: Sequence[Layout] = LAYOUTS) -> list[Reading]:
    """Each template that the name fits, in any letter case and at any depth."""
    return [
        Reading(name, layout, template, Slot(match[1] or "", match.groups()[1:]))
        for layout in layouts
        if layout == USUAL or not is_hidden(name)  # Such as in/.gitkeep.
        for template in (layout.input, *layout.answers)
        if (match := _pattern(template).fullmatch(name))
    ]


@cache
def _pattern(template: str) -> re.Pattern[str]:
    name = "".join(_WILDCARDS.get(char) or re.escape(char) for char in template)
    return re.compile(f"(.*/)?{name}", re.IGNORECASE | re.DOTALL)
