"""Finds the cases in a folder, and refuses a folder that could pass by being incomplete."""

import os
from pathlib import Path
from typing import NamedTuple

from localjudge.exiting import Fault, warn
from localjudge.folders import is_compiled, is_hidden, names_in, require_plain, require_utf8
from localjudge.layouts import LAYOUTS, Layout, Slot, may_be_a_case, slots
from localjudge.problem import Problem


class Case(NamedTuple):
    problem: Problem | None
    name: str
    input: Path
    """The null device where two outputs are compared without one."""
    expected: Path
    """Where it is, or else would be."""

    @property
    def short_name(self) -> str:
        return self.name.rpartition("/")[2]


class _Files(NamedTuple):
    """A case's files as one layout sees them. Either may be missing."""

    layout: Layout
    slot: Slot
    input: str | None
    answers: list[str]

    @property
    def names(self) -> list[str]:
        return [self.input, *self.answers] if self.input else self.answers


def stored_cases(problem: Problem) -> list[Case]:
    return find_cases(problem.folder / "data", problem)


def find_cases(folder: Path, problem: Problem | None, inputs_alone: bool = False) -> list[Case]:
    names = [name for name in names_in(folder) if may_be_a_case(folder, name)]
    for name in names:
        if not os.path.exists(os.path.join(folder, name)) and not is_hidden(name):
            raise Fault(f"{folder / name} is a broken link, perhaps to cases")

    pairs, halves = _paired(folder, names)
    in_use = {pair.layout for pair in pairs}
    for name, readings in sorted(halves.items()):
        half = max(readings, key=lambda half: (half.layout in in_use, len(half.layout[0])))
        if half.input and inputs_alone:
            pairs.append(half)
        elif not in_use or any(reading.layout in {LAYOUTS[0], *in_use} for reading in readings):
            raise Fault(f"{folder / name} has no {_other_half(half)}")
        else:
            warn(f"{folder / name} is not taken for a case, since no pair is named like it")

    cases: dict[str, Case] = {}
    for layout, slot, given, answers in pairs:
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


def _paired(folder: Path, names: list[str]) -> tuple[list[_Files], dict[str, list[_Files]]]:
    """The whole pairs, and for each file left over, the ways in which it could be half of one."""
    pairs, halves, taken = list[_Files](), dict[str, list[_Files]](), set[str]()
    for layout in LAYOUTS:
        inputs, *by_preference = (slots(template, names) for template in layout)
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


def _other_half(files: _Files) -> str:
    templates = files.layout[1:] if files.input else files.layout[:1]
    if templates[0].startswith("*"):
        wanted = f"{' or '.join(template[1:] for template in templates)} file beside it"
    else:
        wanted = " or ".join(map(files.slot.file, templates))
    return f"{wanted}; for inputs alone, give --reference" if files.input else wanted
