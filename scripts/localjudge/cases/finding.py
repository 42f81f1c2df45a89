"""Finds the cases in a folder. Every data file ends as part of a case, a fault or a note."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from localjudge.cases import Case
from localjudge.cases.data_files import VALIDATOR_TESTS, WORKSHOPS, is_inside, is_named_as_data
from localjudge.cases.layouts import TABLE, Reading, likeliest_readings, paired, rule_for
from localjudge.notes import Kind, Note, summary
from localjudge.problem import Problem
from localjudge.support.faults import Fault
from localjudge.support.files import is_compiled, is_hidden, names_in, require_plain, require_utf8
from localjudge.support.text import excerpt, indented

_ALWAYS_A_HALF = r"(?i)\.(in|ans|out)\Z"
_SCRATCH_NAME = r"(?i)(in|out)put(\.[a-z]+)?"


def find_cases(
    folder: Path, problem: Problem | None, inputs_alone: bool = False, wanted: Collection[str] = ()
) -> tuple[list[Case], list[Note]]:
    """With any `wanted` names, half a pair that has another name is only a note."""
    names = [name for name in names_in(folder) if not is_inside(VALIDATOR_TESTS, folder, name)]
    for name in names:
        if not os.path.exists(f"{folder}/{name}") and not is_hidden(name):
            raise Fault(f"{folder / name} is a broken link, perhaps to cases")
    pairs, halves, notes = _sorted_out(folder, names, inputs_alone)
    try:
        for half in halves:
            if not wanted or half.case_name in wanted or Path(half.case_name).name in wanted:
                raise Fault(f"{folder / half.name} has no {_other_half(half)}")
            notes.append(Note(Kind.HALF_A_PAIR, str(folder / half.name)))
        if not pairs:
            there = os.fsencode("\n".join(name for name in names if not is_hidden(name)))
            held = ["it holds:", *indented(excerpt(there, 5))] if there and not notes else []
            raise Fault(f"{folder} holds no cases, such as NAME.in with NAME.ans or NAME.out", held)
        cases = _named(folder, problem, pairs)
        for case in [] if inputs_alone else cases:
            require_utf8(require_plain(case.expected))
    except Fault as fault:
        fault.detail += [line.text for line in summary(notes)]
        raise
    return cases, notes


def _sorted_out(
    folder: Path, names: list[str], inputs_alone: bool
) -> tuple[dict[Reading, str], list[Reading], list[Note]]:
    """Each case's input and answer, the halves of pairs, and a note of every other data file."""
    pairs, left = paired(folder, names, TABLE)
    data = [name for name in left if is_named_as_data(name) and not is_compiled(folder / name)]
    pairs_by_rule, left = paired(folder, data, rule_for(data))
    pairs |= pairs_by_rule

    # A file that is left is half a pair if it is named like one of these models.
    models = [*pairs, *pairs.values()]
    lone = likeliest_readings(left, models)
    if inputs_alone or not pairs:
        models += _stand_ins([file for file in lone.values() if file.is_input], bool(pairs))
    scratch = _scratch_files(models, [*lone.values()])
    styles = {file.style for file in models if file.name not in scratch}

    cases = {given: answer.name for given, answer in pairs.items() if given.name not in scratch}
    halves, notes = [], [Note(Kind.SCRATCH, str(folder / name)) for name in sorted(scratch)]
    for name in sorted(set(left) - scratch):
        file = lone.get(name)
        half = file if file and (file.style in styles or re.search(_ALWAYS_A_HALF, name)) else None
        if half and half.is_input and inputs_alone:
            cases[half] = half.partner(half.layout.answers[0])
        elif is_inside(WORKSHOPS, folder, name):
            continue
        elif half:
            halves.append(half)
        else:
            notes.append(Note(Kind.STRAY if file else Kind.NO_LAYOUT, str(folder / name)))
    return cases, halves, notes


def _stand_ins(inputs: list[Reading], has_pairs: bool) -> list[Reading]:
    """The lone inputs that count as whole pairs."""
    plain = [file for file in inputs if not file.is_vague]
    if plain or has_pairs:
        return plain
    return [file for file in inputs if re.search(r"\d", file.name)] or inputs


def _scratch_files(of_cases: list[Reading], lone: list[Reading]) -> set[str]:
    """Each `input.txt` and `output.txt` at the top, or among other cases' files."""
    files = [file for file in [*of_cases, *lone] if file.layout not in TABLE]
    bare = {f for f in files if re.fullmatch(_SCRATCH_NAME, f.name.removeprefix(f.keys[0]))}
    folders = {os.path.dirname(file.name) for file in of_cases if file not in bare}
    if not folders:  # A case yields only to one with a name of its own.
        bare = bare.difference(of_cases) if of_cases else set()
    return {file.name for file in bare if os.path.dirname(file.name) in folders | {""}}


def _named(folder: Path, problem: Problem | None, answers: dict[Reading, str]) -> list[Case]:
    cases: dict[str, Case] = {}
    for given, answer in answers.items():
        name = given.name if given.case_name in cases else given.case_name
        if name in cases:
            raise Fault(f"{folder / given.name} and {cases[name].input} would be cases of one name")
        cases[name] = Case(problem, name, require_plain(folder / given.name), folder / answer)
    return [cases[name] for name in sorted(cases)]


def _other_half(half: Reading) -> str:
    templates = half.layout.answers if half.is_input else (half.layout.input,)
    if re.fullmatch(r"\*\.\w+", templates[0]):
        suffixes = [template[1:] for template in templates if template != "*.sol"]
        wanted = f"{' or '.join(suffixes)} file beside it"
    else:
        wanted = " or ".join(map(half.partner, templates))
    return f"{wanted}; for inputs alone, give --reference" if half.is_input else wanted
