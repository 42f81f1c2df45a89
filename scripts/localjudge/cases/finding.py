"""Finds the cases in a folder. Any other file that may be part of one is a fault or a note."""

import os
import re
from collections.abc import Collection
from itertools import filterfalse
from pathlib import Path

from localjudge.cases import Case
from localjudge.cases.layouts import LAYOUTS, USUAL, Reading, Slot, hints_at_a_case, readings
from localjudge.notes import Kind, Note, warn_of
from localjudge.problem import Problem
from localjudge.support.faults import Fault
from localjudge.support.files import is_compiled, is_hidden, names_in, require_plain, require_utf8
from localjudge.support.suffixes import SOURCE, any_of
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
# Likewise, but a whole pair in one is still a case.
_NOT_HALVES = {"generators": "../problem.yaml", "target": "../Cargo.toml"}
# Never half a pair: in/gen.py and input_format.txt. But a.in.c may follow a.in.a and a.in.b.
_SOURCE_OR_PROSE = re.compile(
    rf"(?i).*((?<!\.in)(?<!\.out)\.({any_of(SOURCE)})|put.?(format|spec|description)\.txt)"
)


def stored_cases(problem: Problem) -> list[Case]:
    cases, notes = find_cases(problem.folder / "data", problem)
    warn_of(notes)
    return cases


def find_cases(
    folder: Path, problem: Problem | None, inputs_alone: bool = False, wanted: Collection[str] = ()
) -> tuple[list[Case], list[Note]]:
    """With any `wanted` names, half a pair that has another name is only a note."""
    names = [name for name in names_in(folder) if not _is_inside(_NOT_CASES, folder, name)]
    for name in names:
        if not os.path.exists(f"{folder}/{name}") and not is_hidden(name):
            raise Fault(f"{folder / name} is a broken link, perhaps to cases")
    pairs, left = _paired(folder, names)
    styles = {file.style for pair in pairs.items() for file in pair}
    halves, notes = _halves(folder, left, styles, inputs_alone)
    lone = [half for half in halves if inputs_alone and half.is_input and not half.is_unlikely]
    inputs = _surest([*pairs, *lone], styles)

    left_out = {*pairs, *halves}.difference(inputs)
    for file in sorted(left_out.union(pairs[given] for given in left_out if given in pairs)):
        kind = _why_left_out(file, styles, inputs)
        is_wanted = not wanted or file.case_name in wanted or Path(file.case_name).name in wanted
        if kind == Kind.HALF_A_PAIR and is_wanted:
            raise Fault(f"{folder / file.name} has no {_other_half(file)}")
        notes.append(Note(kind, str(folder / file.name)))
    if not inputs:
        there = os.fsencode("\n".join(name for name in names if not is_hidden(name)))
        shown = ["it holds:", *indented(excerpt(there, 5))] if there else []
        raise Fault(f"{folder} holds no cases, such as NAME.in with NAME.ans or NAME.out", shown)
    cases = _named(folder, problem, {given: pairs.get(given) for given in inputs})
    for case in [] if inputs_alone else cases:
        require_utf8(require_plain(case.expected))
    return cases, notes


def _named(
    folder: Path, problem: Problem | None, pairs: dict[Reading, Reading | None]
) -> list[Case]:
    cases: dict[str, Case] = {}
    for given, found in pairs.items():
        answer = found.name if found else given.slot.file(given.layout.answers[0])
        name = given.name if given.case_name in cases else given.case_name
        if name in cases:
            raise Fault(f"{folder / given.name} and {cases[name].input} would be cases of one name")
        cases[name] = Case(problem, name, require_plain(folder / given.name), folder / answer)
    return [cases[name] for name in sorted(cases)]


def _is_inside(marked_folders: dict[str, str], folder: Path, name: str) -> bool:
    parts = name.split("/")[:-1]
    return any(
        part in marked_folders and folder.joinpath(*parts[:depth], marked_folders[part]).exists()
        for depth, part in enumerate(parts, 1)
    )


def _paired(folder: Path, names: list[str]) -> tuple[dict[Reading, Reading], list[str]]:
    """Each layout in turn takes its whole pairs. Returns each input's answer, and what is left."""
    pairs, taken = dict[Reading, Reading](), set[str]()
    for layout in LAYOUTS:
        files: dict[tuple[str, Slot], Reading] = {}
        for file in (file for name in names for file in readings(name, [layout])):
            twin = files.setdefault((file.template, file.slot), file)
            if twin != file:
                raise Fault(f"{file.name} and {twin.name} differ only in letter case")
        for given in (file for file in files.values() if file.is_input):
            answers = [files[t, given.slot] for t in layout.answers if (t, given.slot) in files]
            answers = [answer for answer in answers if not is_compiled(folder / answer.name)]
            if answers:
                pairs[given] = answers[0]
                taken.update(file.name for file in [given, *answers])
        names = [name for name in names if name not in taken]
    # Of two cases with one name the first keeps it, so the vague come last.
    return dict(sorted(pairs.items(), key=lambda pair: pair[1].is_vague)), names


def _halves(
    folder: Path, names: list[str], styles: set[str], inputs_alone: bool
) -> tuple[list[Reading], list[Note]]:
    """The likeliest reading of each file that may be half a pair, and notes of what has none."""

    def likelihood(file: Reading) -> tuple[bool, bool, int]:
        return file.style in styles, not file.is_vague, len(file.template)

    halves, notes = [], []
    for name in filterfalse(_SOURCE_OR_PROSE.fullmatch, names):
        half = max(readings(name), key=likelihood, default=None)
        is_set_aside = is_hidden(os.path.dirname(name)) or _is_inside(_NOT_HALVES, folder, name)
        if is_set_aside and not (inputs_alone and half and half.is_input):
            continue
        if half and not is_compiled(folder / name):
            halves.append(half)
        elif not half and hints_at_a_case(name):
            notes.append(Note(Kind.NO_LAYOUT, str(folder / name)))
    return halves, notes


def _surest(inputs: list[Reading], styles: set[str]) -> list[Reading]:
    """A vague name alone makes a case only where no plain one does, and a bare one last of all."""
    named = [file for file in inputs if not file.is_bare]
    if all(file.is_vague for file in named):
        return named or inputs
    return [file for file in named if file.style in styles or not file.is_vague]


def _why_left_out(file: Reading, styles: set[str], cases: list[Reading]) -> Kind:
    if file.is_bare and cases and not cases[0].is_bare:
        return Kind.SCRATCH
    if file.is_unlikely:
        return Kind.STRAY
    if file.style in styles:
        return Kind.HALF_A_PAIR
    # Beside NAME.in cases, even a plain name such as input1.txt is only scrap.
    is_outranked = bool(cases) if file.is_vague else USUAL.input in styles
    return Kind.STRAY if is_outranked else Kind.HALF_A_PAIR


def _other_half(half: Reading) -> str:
    templates = half.layout.answers if half.is_input else (half.layout.input,)
    if re.fullmatch(r"\*\.\w+", templates[0]):
        suffixes = [template[1:] for template in templates if template != "*.sol"]
        wanted = f"{' or '.join(suffixes)} file beside it"
    else:
        wanted = " or ".join(map(half.slot.file, templates))
    return f"{wanted}; for inputs alone, give --reference" if half.is_input else wanted
