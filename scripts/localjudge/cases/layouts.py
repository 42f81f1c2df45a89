"""The ways in which people name the files of a case."""

import re
from functools import cache
from typing import NamedTuple


class Slot(NamedTuple):
    """What the files of one case share: `secret/` and `1`, for `secret/1.in` and `secret/1.ans`."""

    folder: str
    keys: tuple[str, ...]
    """What stands for each wildcard."""

    def file(self, template: str) -> str:
        return self.folder + re.sub("[*#?]", "{}", template).format(*self.keys)


class Layout(NamedTuple):
    """In its templates, * is a name, # is a number and ? is any ending."""

    input: str
    answers: tuple[str, ...]
    """By preference."""
    is_vague: bool = False
    """Other files often have such names too, so one alone need not be half a case."""

    def case_name(self, slot: Slot) -> str:
        """The input's path, without its suffix or its folder of inputs."""
        template = self.input.rpartition("/")[2].removesuffix(".dat")
        return re.sub(r"\.(in|inp|txt)\Z", "", slot.file(template))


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
    Layout("*.in", ("*.sol",), is_vague=True),  # Baltic olympiad
    Layout("*.dat", ("*.ans",), is_vague=True),  # ejudge
    Layout("*.in.?", ("*.out.?",), is_vague=True),  # COCI
    Layout("input_#.txt", ("output_#.txt",), is_vague=True),  # people's CSES folders
    Layout("*input_#.txt", ("*output_#.txt",), is_vague=True),
    Layout("*_input.txt", ("*_output.txt",), is_vague=True),  # Code Jam, Kick Start
]
ONLY_FOR_ANSWERS = (".ans", ".a", ".sol")
"""A solution's output is never saved with these suffixes."""

_WILDCARDS = {
    "*": "(.*[^/])",
    "#": "([0-9]+)",
    "?": r"(?!(?:gz|bz2|xz|zst|zip|md5|sha\d*|orig|old|tmp)\Z)([^/]+)",  # Not a copy of NAME.in.
}


def cases_with_input(name: str) -> set[str]:
    """The names of the cases that a file could be the input of."""
    readings = [(layout, slot_of(name, layout.input)) for layout in LAYOUTS]
    return {layout.case_name(slot) for layout, slot in readings if slot}


def cases_with_answer(name: str) -> set[str]:
    readings = [(layout, slot_of(name, answer)) for layout in LAYOUTS for answer in layout.answers]
    return {layout.case_name(slot) for layout, slot in readings if slot}


def slot_of(name: str, template: str) -> Slot | None:
    """If the name fits the template, in any letter case and at any depth."""
    match = _pattern(template).fullmatch(name)
    return match and Slot(match[1] or "", match.groups()[1:])


@cache
def _pattern(template: str) -> re.Pattern[str]:
    name = "".join(_WILDCARDS.get(char) or re.escape(char) for char in template)
    return re.compile(f"(.*/)?{name}", re.IGNORECASE | re.DOTALL)
