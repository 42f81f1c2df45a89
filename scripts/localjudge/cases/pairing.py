"""Pairs the files of two folders, or two single files, to compare them."""

import shutil
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import BinaryIO, NamedTuple

from localjudge.cases import table, words
from localjudge.cases.data_files import may_be_paired
from localjudge.cases.inputs import closed_folders_near, input_of
from localjudge.cases.table import ONLY_FOR_ANSWERS
from localjudge.comparing.checkers import Role
from localjudge.running.programs import NO_INPUT
from localjudge.support.faults import Fault
from localjudge.support.files import require_distinct, require_plain, require_utf8, visible_names_in
from localjudge.support.lifetime import scratch
from localjudge.support.text import shell_path

_STDIN = Path("/dev/stdin")
_HOW_TO_NAME = "Name the two as a case's files are named, such as NAME.in and NAME.ans."


class FilePair(NamedTuple):
    """The expected file or the output may be missing."""

    name: str
    """In reports."""
    expected: Path
    output: Path
    input: Path = NO_INPUT


def paired_files(expected: str, actual: str, role: Role | None) -> list[FilePair]:
    """With the `role` of a program that is to decide, they get their inputs too."""
    left, right = (_STDIN if name == "-" else Path(name) for name in (expected, actual))
    require_distinct(left, right)
    if left.is_dir() != right.is_dir():
        raise Fault(f"--files takes two files or two folders, not {expected} and {actual}")
    if role and (left == _STDIN or left.is_fifo()):
        cause = f"the expected file {left} is a pipe, so it has no input for the {role}"
        raise Fault(f"{cause}; save it as a file, and {_input_advice(role)}", [_HOW_TO_NAME])

    if left.is_dir():
        pairs = _of_two_folders(left, right)
    else:
        left, right = require_utf8(_rereadable(left)), _rereadable(right)
        pairs = [FilePair(str(Path(expected)), left, right)]
    return _with_inputs(pairs, left, right, role) if role else pairs


def _of_two_folders(left: Path, right: Path) -> list[FilePair]:
    lefts, rights = _files_in(left), _files_in(right)
    inputs = _inputs_among(lefts | rights) - (lefts & rights)
    inputs -= {name for name in inputs & lefts if _is_an_answer_after_all(left / name, right)}
    partners = _partners(lefts, rights, inputs)
    if not partners:
        raise Fault(f"{left} and {right} hold no files to compare")
    return [FilePair(name, require_utf8(left / name), right / partners[name]) for name in partners]


def _is_an_answer_after_all(file: Path, outputs: Path) -> bool:
    """Its name alone makes out/max_input.txt an input, but in/max_input.txt makes it an answer."""
    if not words.has_an_answers_word(str(file.absolute())):  # As most inputs do not.
        return False
    return input_of(file, outputs) is not None


def _with_inputs(pairs: list[FilePair], left: Path, right: Path, role: Role) -> list[FilePair]:
    """A missing or extra output needs none, since it fails before any program is asked."""
    inputs = [input_of(pair.expected, right) for pair in pairs]
    # An input that both folders have was paired with its copy, but is nobody's answer.
    copied = set(inputs)
    judged = []
    for pair, given in zip(pairs, inputs, strict=True):
        if given:
            judged.append(pair._replace(input=require_plain(given)))
        elif pair.expected.absolute() in copied:
            continue
        elif pair.expected.exists() and pair.output.exists():
            raise _no_input(pair.expected, left, right, role)
        else:
            judged.append(pair)
    return judged


def _no_input(answer: Path, left: Path, right: Path, role: Role) -> Fault:
    cause = f"{answer} has no input for the {role}"
    if closed := closed_folders_near(answer, right):
        return Fault(f"{cause}; it may be in {shell_path(closed[0])}: Permission denied")
    advice = [_HOW_TO_NAME]
    if left.is_dir():
        flags = f"--cases DIR --reference {shell_path(left)} --outputs {shell_path(right)}"
        advice.append(f"If the inputs are in a folder DIR, give this in place of --files: {flags}")
    return Fault(f"{cause}; {_input_advice(role)}", advice)


def _input_advice(role: Role) -> str:
    return f"save the input beside it, or an empty one if the {role} reads none"


def _partners(lefts: set[str], rights: set[str], inputs: set[str]) -> dict[str, str]:
    """The right side's name for each name on the left, and for each that only the right has.

    A name that both have is its own partner. Otherwise `1.ans` goes with `1.out`, and the `inputs`
    are left out. Any other is its own partner too, and fails for being missing or extra.
    """
    partners = {name: name for name in lefts & rights}
    answers = sorted(lefts - rights - inputs)
    # An answer that both sides have is a copy, and says nothing of any output.
    copies = {name for name in partners if name.lower().endswith(ONLY_FOR_ANSWERS)}
    partners |= _in_the_same_row(answers, rights - copies)
    for cases_of in (_cases_in_the_table, _cases_of):
        waiting = [answer for answer in answers if answer not in partners]
        partners |= _one_output_each(waiting, rights - set(partners.values()), cases_of)

    suffixes_of_outputs = {Path(name).suffix for name in rights}
    for answer in answers:
        if answer not in partners:
            partners[answer] = _missing_output(answer, suffixes_of_outputs)
    for extra in rights - lefts - inputs - set(partners.values()):
        partners[extra] = extra
    return dict(sorted(partners.items()))


def _in_the_same_row(answers: list[str], outputs: set[str]) -> dict[str, str]:
    """As `1.ans` and `1.out` are. A `1.sol` is an answer to the same input, so it shares that."""

    def places(name: str) -> list[tuple[table.Layout, str, str]]:
        return [(fit.layout, fit.folder, fit.key) for fit in table.fits(name) if not fit.is_input]

    by_place = {place: output for output in sorted(outputs) for place in places(output)}
    partners: dict[str, str] = {}
    for answer in answers:
        for place in places(answer):
            if place in by_place:
                partners.setdefault(answer, by_place[place])
    return partners


def _one_output_each(
    answers: list[str], free: set[str], cases_of: Callable[[str], set[str]]
) -> dict[str, str]:
    by_case = defaultdict(list)
    for output in sorted(free):
        for case in cases_of(output):
            by_case[case].append(output)

    partners, taken = {}, set()
    for answer in answers:
        fitting = [output for case in sorted(cases_of(answer)) for output in by_case[case]]
        if output := next((name for name in fitting if name not in taken), ""):
            partners[answer] = output
            taken.add(output)
    return partners


def _inputs_among(names: set[str]) -> set[str]:
    """Only those whose case has an answer here. Any other may be an output after all."""
    answered = {case for name in names for case in _cases_of(name)}
    return {name for name in names if _cases_of(name, as_input=True) & answered}


def _cases_in_the_table(name: str, as_input: bool = False) -> set[str]:
    return {fit.case_name for fit in table.fits(name) if fit.is_input == as_input}


@cache
def _cases_of(name: str, as_input: bool = False) -> set[str]:
    """What the cases are known by that a file could be the input of, or else the answer."""
    cases = _cases_in_the_table(name, as_input)
    pair = words.likely_pair(name) if may_be_paired(name) else None
    if pair and name == (pair.input if as_input else pair.answer):
        cases.update([pair.name, words.blanked(name)])
    return cases


def _missing_output(answer: str, suffixes_there: set[str]) -> str:
    """The name to report it by: `2.out` for `2.ans`, unless the others end in `.ans` too."""
    suffix = Path(answer).suffix
    if suffix in ONLY_FOR_ANSWERS and suffix not in suffixes_there:
        return answer.removesuffix(suffix) + ".out"
    return answer


def _files_in(folder: Path) -> set[str]:
    names = set(visible_names_in(folder))
    for name in names:
        require_plain(folder / name)
    return names


def _rereadable(path: Path) -> Path:
    """A pipe, such as `<(./mine)`, would be empty and so equal to another the second time."""
    if path == _STDIN:
        source: BinaryIO = sys.stdin.buffer
    elif path.is_fifo():
        source = path.open("rb")
    elif path.is_file():
        return path
    else:
        raise Fault(f"{path} is not a file or a pipe")
    copy = scratch() / path.name
    with source, copy.open("wb") as sink:
        shutil.copyfileobj(source, sink)
    return copy
