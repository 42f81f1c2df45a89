"""Finds the cases in a folder, and refuses a folder that could pass by being incomplete."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from localjudge.cases import Case
from localjudge.problem import Problem
from localjudge.support.faults import Fault, warn
from localjudge.support.files import is_compiled, is_hidden, names_in, require_plain, require_utf8

_Layout = tuple[str, ...]

_LAYOUTS: list[_Layout] = [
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


class _Slot(NamedTuple):
    """What the files of one case share."""

    folder: str
    key: str

    def file(self, template: str) -> str:
        return self.folder + template.replace("#", "*").replace("*", self.key)

    def case_name(self, layout: _Layout) -> str:
        """The input's path, without its suffix or its folder of inputs."""
        return re.sub(r"\.(in|inp|txt)\Z", "", self.file(layout[0].rpartition("/")[2]))


class _Files(NamedTuple):
    """A case's files as one layout sees them. Either may be missing."""

    layout: _Layout
    slot: _Slot
    input: str | None
    answers: list[str]

    @property
    def names(self) -> list[str]:
        return [self.input, *self.answers] if self.input else self.answers


def stored_cases(problem: Problem) -> list[Case]:
    return find_cases(problem.folder / "data", problem)


def find_cases(folder: Path, problem: Problem | None, inputs_alone: bool = False) -> list[Case]:
    cases: dict[str, Case] = {}
    for layout, slot, given, answers in _case_files(folder, inputs_alone):
        assert given
        expected = folder / (answers[0] if answers else slot.file(layout[1]))
        if not inputs_alone:
            require_utf8(require_plain(expected))
        name = given if slot.case_name(layout) in cases else slot.case_name(layout)
        if name in cases:
            raise Fault(f"{folder / given} and {cases[name].input} would be cases of one name")
        cases[name] = Case(problem, name, require_plain(folder / given), expected)
    if not cases:
        raise Fault(f"{folder} holds no cases, such as NAME.in with NAME.ans or NAME.out")
    return [cases[name] for name in sorted(cases)]


def _case_files(folder: Path, inputs_alone: bool) -> list[_Files]:
    names = [name for name in names_in(folder) if _may_be_a_case(folder, name)]
    for name in names:
        if not os.path.exists(os.path.join(folder, name)) and not is_hidden(name):
            raise Fault(f"{folder / name} is a broken link, perhaps to cases")

    pairs, halves = _paired(folder, names)
    in_use, strays = {pair.layout for pair in pairs}, []
    for name, readings in sorted(halves.items()):
        half = max(readings, key=lambda half: (half.layout in in_use, len(half.layout[0])))
        if half.input and inputs_alone:
            pairs.append(half)
        elif _LAYOUTS[0] in in_use and half.layout not in in_use:
            strays.append(folder / name)  # Beside NAME.in cases, a lone input1.txt is scrap.
        else:
            raise Fault(f"{folder / name} has no {_other_half(half)}")
    if strays:
        more = f", and {len(strays) - 1:,} more" * (len(strays) > 1)
        warn(f"left out, since no whole pair is named that way: {strays[0]}{more}")
    return pairs


def _paired(folder: Path, names: list[str]) -> tuple[list[_Files], dict[str, list[_Files]]]:
    """The whole pairs, and for each file left over, the ways in which it could be half of one."""
    pairs, halves, taken = list[_Files](), dict[str, list[_Files]](), set[str]()
    for layout in _LAYOUTS:
        inputs, *by_preference = (_slots(template, names) for template in layout)
        for slot in sorted(set(inputs).union(*by_preference)):
            answers = [found[slot] for found in by_preference if slot in found]
            answers = [name for name in answers if not is_compiled(folder / name)]
            files = _Files(layout, slot, inputs.get(slot), answers)
            if files.input and answers:
                pairs.append(files)
                taken.update(files.names)
            elif files.names and not is_compiled(folder / files.names[0]):
                halves.setdefault(files.names[0], []).append(files)
        # Beyond the first layout, a hidden file is only some tool's litter.
        if not (names := [name for name in names if name not in taken and not is_hidden(name)]):
            break
    return pairs, {name: readings for name, readings in halves.items() if name not in taken}


def _slots(template: str, names: list[str]) -> dict[_Slot, str]:
    """The names that fit the template, in any letter case and at any depth."""
    name = re.escape(template).replace(r"\*", "(.*[^/])").replace(r"\#", "([0-9]+)")
    pattern = re.compile(f"(.*/)?{name}", re.IGNORECASE | re.DOTALL)
    found: dict[_Slot, str] = {}
    for match in filter(None, map(pattern.fullmatch, names)):
        if (other := found.setdefault(_Slot(match[1] or "", match[2]), match[0])) != match[0]:
            raise Fault(f"{match[0]} and {other} differ only in letter case")
    return found


def _may_be_a_case(folder: Path, name: str) -> bool:
    parts = name.split("/")[:-1]
    return not any(
        part in _NOT_CASES and folder.joinpath(*parts[:depth], _NOT_CASES[part]).exists()
        for depth, part in enumerate(parts, 1)
    )


def _other_half(files: _Files) -> str:
    templates = files.layout[1:] if files.input else files.layout[:1]
    if templates[0].startswith("*"):
        wanted = f"{' or '.join(template[1:] for template in templates)} file beside it"
    else:
        wanted = " or ".join(map(files.slot.file, templates))
    return f"{wanted}; for inputs alone, give --reference" if files.input else wanted
