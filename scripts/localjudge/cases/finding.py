"""Finds the cases in a folder, and refuses a folder that could pass by being incomplete."""

import os
import re
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from localjudge.cases import Case
from localjudge.cases.layouts import LAYOUTS, USUAL, Layout, Slot, slot_of
from localjudge.problem import Problem
from localjudge.support.faults import Fault, warn
from localjudge.support.files import is_compiled, is_hidden, names_in, require_plain, require_utf8
from localjudge.support.text import excerpt, indented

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


class _Files(NamedTuple):
    """A case's files as one layout sees them. Either side may be missing."""

    layout: Layout
    slot: Slot
    inputs: list[str]
    answers: list[str]


def stored_cases(problem: Problem) -> list[Case]:
    return find_cases(problem.folder / "data", problem)


def find_cases(folder: Path, problem: Problem | None, inputs_alone: bool = False) -> list[Case]:
    names = [name for name in names_in(folder) if _may_be_a_case(folder, name)]
    for name in names:
        if not os.path.exists(f"{folder}/{name}") and not is_hidden(name):
            raise Fault(f"{folder / name} is a broken link, perhaps to cases")
    pairs, halves = _paired(folder, names)
    pairs += _lone_inputs(folder, halves, {pair.layout for pair in pairs}, inputs_alone)

    cases: dict[str, Case] = {}
    for layout, slot, [given], answers in pairs:
        expected = folder / (answers[0] if answers else slot.file(layout.answers[0]))
        if not inputs_alone:
            require_utf8(require_plain(expected))
        name = layout.case_name(slot)
        if name in cases:
            name = given
        if name in cases:
            raise Fault(f"{folder / given} and {cases[name].input} would be cases of one name")
        cases[name] = Case(problem, name, require_plain(folder / given), expected)
    if not cases:
        there = os.fsencode("\n".join(name for name in names if not is_hidden(name)))
        shown = ["it holds:", *indented(excerpt(there, 5))] if there else []
        raise Fault(f"{folder} holds no cases, such as NAME.in with NAME.ans or NAME.out", shown)
    return [cases[name] for name in sorted(cases)]


def _may_be_a_case(folder: Path, name: str) -> bool:
    parts = name.split("/")[:-1]
    return not any(
        part in _NOT_CASES and folder.joinpath(*parts[:depth], _NOT_CASES[part]).exists()
        for depth, part in enumerate(parts, 1)
    )


def _paired(folder: Path, names: list[str]) -> tuple[list[_Files], dict[str, list[_Files]]]:
    """The whole pairs, and for each file left over, the ways in which it could be half of one."""
    pairs, halves, taken = list[_Files](), dict[str, list[_Files]](), set[str]()
    for layout in LAYOUTS:
        inputs = _slots(layout.input, names)
        by_preference = [_slots(template, names) for template in layout.answers]
        for slot in sorted(set(inputs).union(*by_preference)):
            given = [inputs[slot]] if slot in inputs else []
            answers = [found[slot] for found in by_preference if slot in found]
            answers = [name for name in answers if not is_compiled(folder / name)]
            files, own = _Files(layout, slot, given, answers), given + answers
            if given and answers:
                pairs.append(files)
                taken.update(own)
            elif own and not is_compiled(folder / own[0]):
                halves.setdefault(own[0], []).append(files)
        # Beyond the first layout, a hidden file is only some tool's litter.
        names = [name for name in names if name not in taken and not is_hidden(name)]
    return pairs, {name: readings for name, readings in halves.items() if name not in taken}


def _slots(template: str, names: list[str]) -> dict[Slot, str]:
    found: dict[Slot, str] = {}
    for name in names:
        if slot := slot_of(name, template):
            if slot in found:
                raise Fault(f"{name} and {found[slot]} differ only in letter case")
            found[slot] = name
    return found


def _lone_inputs(
    folder: Path, halves: dict[str, list[_Files]], in_use: set[Layout], allowed: bool
) -> list[_Files]:
    """Any other half of a pair is a fault, or a stray that gets a warning."""
    # Where no expected files are needed, an input shows its layout as well as a pair does.
    plain_inputs = [h for h in chain(*halves.values()) if h.inputs and not h.layout.is_vague]
    has_cases = bool(in_use or (allowed and plain_inputs))

    def is_stray(name: str, half: _Files) -> bool:
        if not half.layout.is_vague:  # Beside NAME.in cases, a lone input1.txt is scrap.
            return USUAL in in_use and half.layout not in in_use and not (allowed and half.inputs)
        is_unnumbered = re.fullmatch(r"\D*\.(dat|sol)", Path(name).name.lower())  # As timing.dat.
        return bool(is_unnumbered) or (has_cases and half.layout not in in_use)

    def likelihood(half: _Files) -> tuple[bool, bool, int]:
        return half.layout in in_use, not half.layout.is_vague, len(half.layout.input)

    inputs, strays = [], []
    for name, readings in sorted(halves.items()):
        half = max(readings, key=likelihood)
        if all(is_stray(name, reading) for reading in readings):
            strays.append(folder / name)
        elif half.inputs and allowed:
            inputs.append(half)
        else:
            raise Fault(f"{folder / name} has no {_other_half(half)}")
    if strays:
        more = f", and {len(strays) - 1:,} more" if len(strays) > 1 else ""
        warn(f"left out, since no whole pair is named that way: {strays[0]}{more}")
    return inputs


def _other_half(half: _Files) -> str:
    templates = half.layout.answers if half.inputs else (half.layout.input,)
    if re.fullmatch(r"\*\.\w+", templates[0]):
        wanted = f"{' or '.join(template[1:] for template in templates)} file beside it"
    else:
        wanted = " or ".join(map(half.slot.file, templates))
    return f"{wanted}; for inputs alone, give --reference" if half.inputs else wanted
