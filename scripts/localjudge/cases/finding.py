"""Finds the cases in a folder. Every data file ends as part of a case, a fault or a note."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from localjudge.cases import Case, Pair, is_chosen, table, words
from localjudge.cases.data_files import (
    is_in_a_workshop,
    is_named_as_data,
    is_part_of_a_validator,
    is_validator_test,
    may_be_case_file,
    may_be_paired,
    unpacked_name,
)
from localjudge.cases.lone_files import Half, halves_among, inputs_among
from localjudge.cases.scratch_files import scratch_among
from localjudge.notes import Kind, Note, summary
from localjudge.problem import Problem
from localjudge.support.faults import Fault
from localjudge.support.files import (
    identity,
    is_compiled,
    is_hidden,
    names_in,
    require_plain,
    require_utf8,
)
from localjudge.support.text import excerpt, indented, shell_path


def find_cases(
    folder: Path,
    problem: Problem | None,
    inputs_alone: bool = False,
    wanted: Collection[str] = (),
    saved_outputs: Sequence[str] = (),
) -> tuple[list[Case], list[Note]]:
    """With any `wanted` names, half a pair that has another name is only a note.

    `saved_outputs` are folders that hold no cases, even if they are inside this one.
    """
    names = _listed(folder)
    skipped = _subfolders_among(saved_outputs, folder, names)
    searched = [name for name in names if not name.startswith(skipped)]
    pairs, halves, notes = _sorted_out(folder, searched, inputs_alone)
    notes += _notes(Kind.AMONG_OUTPUTS, folder, _inputs_inside(skipped, names))

    try:
        for half in halves:
            if is_chosen(half.case_name, wanted):
                raise _fault_for(half, folder, problem)
            notes.append(Note(Kind.HALF_A_PAIR, str(folder / half.file)))
        if not pairs:
            examples = "NAME.in with NAME.ans or NAME.out"
            contents = [] if notes else _contents(names)
            raise Fault(f"{folder} holds no cases, such as {examples}", contents)
        cases = _named(folder, problem, pairs)
        if not inputs_alone:
            _require_readable_answers(cases)
    except Fault as fault:
        for name in skipped:
            fault.detail.append(f"{shell_path(folder / name)} is taken for saved outputs alone")
        fault.detail.extend(line.text for line in summary(notes))
        raise
    return cases, notes


def whole_pairs(folder: Path, names: list[str]) -> tuple[list[Pair], list[str]]:
    """Steps 1 to 3 of Layouts in REFERENCE.md. Also returns the data files that are left."""
    # 1. Two files that fit a row of the table are a case.
    by_table, left = table.pairs_among(folder, names)

    # 2. What is not data is dropped.
    data = [name for name in left if may_be_paired(name) and not is_compiled(folder / name)]

    # 3. Two files that differ only in their words are a case.
    by_words, left = words.pairs_among(data)
    return by_table + by_words, sorted(name for name in left if is_named_as_data(name))


def _sorted_out(
    folder: Path, names: list[str], inputs_alone: bool
) -> tuple[list[Pair], list[Half], list[Note]]:
    """The steps are those of Layouts in REFERENCE.md."""
    pairs, lone = whole_pairs(folder, names)
    paired = {name for pair in pairs for name in (pair.input, pair.answer)}
    unpaired = [name for name in names if name not in paired]
    notes = _notes(Kind.COMPRESSED, folder, _compressed_cases(folder, unpaired))

    # 4. With a reference, so is a lone input.
    if inputs_alone:
        pairs += inputs_among(lone, pairs)

    # 5. Scratch files are set aside.
    scratch = scratch_among(pairs, lone)
    notes += _notes(Kind.SCRATCH, folder, sorted(scratch.intersection(names)))
    pairs = [pair for pair in pairs if pair.input not in scratch]

    # 6. A lone file may be half a pair.
    settled = scratch | {pair.input for pair in pairs}
    lone = [name for name in lone if name not in settled and not is_in_a_workshop(folder, name)]
    halves = halves_among(lone, pairs)

    # 7. Every other one gets a note.
    for name in sorted(set(lone) - {half.file for half in halves}):
        kind = Kind.STRAY if may_be_case_file(name, among_cases=True) else Kind.NO_LAYOUT
        notes.append(Note(kind, str(folder / name)))
    return pairs, halves, notes


def _fault_for(half: Half, folder: Path, problem: Problem | None) -> Fault:
    message = f"{folder / half.file} has no {half.lacks}"
    if not half.is_input:
        return Fault(message)
    if problem and folder.resolve().is_relative_to(problem.data.resolve()):
        return Fault(f"{message}; {problem.how_to_get_an_answer()}")
    return Fault(f"{message}; for inputs alone, give --reference")


def _listed(folder: Path) -> list[str]:
    names = [name for name in names_in(folder) if not is_validator_test(folder, name)]
    for name in names:
        is_broken = not os.path.exists(f"{folder}/{name}")
        if is_broken and not is_hidden(name) and not is_part_of_a_validator(name):
            raise Fault(f"{folder / name} is a broken link, perhaps to cases")
    return names


def _subfolders_among(others: Sequence[str], folder: Path, names: list[str]) -> tuple[str, ...]:
    """How the names start that are inside one of the `others`, by whatever path it is given."""
    theirs = set(map(identity, others)) - {identity(folder)}
    if not theirs:
        return ()
    subfolders = sorted({parent for name in names for parent in Path(name).parents})
    return tuple(f"{sub}/" for sub in subfolders if identity(folder / sub) in theirs)


def _inputs_inside(skipped: tuple[str, ...], names: list[str]) -> list[str]:
    """Each may be a case that is left out with its folder."""
    data = [name for name in names if name.startswith(skipped) and is_named_as_data(name)]
    return [pair.input for pair in inputs_among(data, pairs=[])]


def _compressed_cases(folder: Path, names: list[str]) -> list[str]:
    """Each 2.in.gz that has no 2.in beside it."""
    compressed = []
    for name in names:
        unpacked = unpacked_name(name)
        if not unpacked or not is_named_as_data(unpacked) or (folder / unpacked).exists():
            continue
        if may_be_case_file(unpacked, among_cases=True) and not is_in_a_workshop(folder, name):
            compressed.append(name)
    return compressed


def _named(folder: Path, problem: Problem | None, pairs: list[Pair]) -> list[Case]:
    """Of two with one name, the later is named by its input's whole path."""
    cases: dict[str, Case] = {}
    for pair in pairs:
        name = pair.input if pair.name in cases else pair.name
        if name in cases:
            raise Fault(f"{folder / pair.input} and {cases[name].input} would be cases of one name")
        cases[name] = Case(problem, name, require_plain(folder / pair.input), folder / pair.answer)
    return [cases[name] for name in sorted(cases)]


def _require_readable_answers(cases: list[Case]) -> None:
    for case in cases:
        require_utf8(require_plain(case.expected))


def _notes(kind: Kind, folder: Path, names: list[str]) -> list[Note]:
    return [Note(kind, str(folder / name)) for name in names]


def _contents(names: list[str]) -> list[str]:
    """A few of the names, for a fault."""
    shown = "\n".join(name for name in names if not is_hidden(name))
    return ["it holds:", *indented(excerpt(os.fsencode(shown), 5))] if shown else []
