"""The things that can be judged, and how each is made ready."""

import os
import shlex
import shutil
import sys
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from localjudge.cases import Case
from localjudge.problem import Problem
from localjudge.running.limits import Limits
from localjudge.running.programs import Program
from localjudge.solutions.languages import LANGUAGES, CompileError, Settings, build
from localjudge.support.faults import Fault, explained
from localjudge.support.files import is_hidden, names_in
from localjudge.support.lifetime import scratch
from localjudge.support.text import visible

_ONLY_FOR_ANSWERS = (".ans", ".a")


class Unbuilt(NamedTuple):
    label: str
    message: list[str]


class SavedOutputs(NamedTuple):
    label: str
    files: dict[str, Path]
    """By case name. A file need not exist."""


Solution = Program | Unbuilt | SavedOutputs


def from_command(text: str) -> Program:
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise Fault(f"cannot split --cmd {text}: {str(error).lower()}") from error
    if not words:
        raise Fault("--cmd is empty")
    return Program(text, words)


def from_source(name: str, settings: Settings, problem: Problem | None) -> Program | Unbuilt:
    try:
        return _built(name, settings, problem)
    except CompileError as error:
        return Unbuilt(name, error.detail)


def from_source_or_executable(name: str, settings: Settings, problem: Problem | None) -> Program:
    """A program that the judging relies on, so that its compile error is a fault."""
    if Path(name).suffix.lower() in LANGUAGES:
        memory_mb = Limits(memory_mb=settings.memory_mb).for_helpers().memory_mb
        settings = settings._replace(memory_mb=memory_mb)
        return _built(name, settings, problem)
    if executable := shutil.which(os.path.abspath(name) if os.path.exists(name) else name):
        return Program(name, [executable])
    raise Fault(f"{name} is neither an executable nor a source file ({', '.join(LANGUAGES)})")


def contestants_in(folder: str) -> list[str]:
    names = [os.path.join(folder, name) for name in names_in(Path(folder)) if not is_hidden(name)]
    if not names:
        raise Fault(f"{folder} holds no solutions")
    return names


def from_contestant(name: str, settings: Settings, problem: Problem | None) -> Program | Unbuilt:
    """One of many, whose trouble must not become the others'."""
    try:
        source = Path(name)
        if source.suffix.lower() == ".py":
            # Python imports from a program's own folder first, where a rival may be random.py.
            neighbours = {file.stem for file in source.parent.glob("*.py")}
            if neighbours & sys.stdlib_module_names:
                source = Path(shutil.copy(source, scratch()))
        return from_source(str(source), settings, problem)._replace(label=name)
    except (Fault, OSError) as fault:
        return Unbuilt(name, [visible(explained(fault).removeprefix(f"{Path(name)}: "))])


def from_outputs(folder: str, cases: Sequence[Case], suffixes: Sequence[str]) -> SavedOutputs:
    """`secret/corner.out`, or just `corner.out` where no other case has that name.

    A file may also have its layout's name for an output, such as `output1.txt`.
    """
    if not os.path.isdir(folder):
        raise Fault(f"{folder}: no such folder of outputs")

    @cache
    def listing(directory: Path) -> dict[tuple[str, str], Path]:
        files = sorted(directory.iterdir()) if directory.is_dir() else []
        return {(file.stem, file.suffix.lower()): file for file in files}

    namesakes = Counter(case.short_name for case in cases)

    def output_for(case: Case) -> Path:
        names = [case.short_name + suffix for suffix in suffixes]
        if case.expected.suffix.lower() not in _ONLY_FOR_ANSWERS:
            names.append(case.expected.name)
        nested = Path(folder, case.name).parent
        for directory in [nested, Path(folder)] if namesakes[case.short_name] == 1 else [nested]:
            for name in map(Path, names):
                if found := listing(directory).get((name.stem, name.suffix.lower())):
                    return found
        return nested / names[0]

    return SavedOutputs(folder, {case.name: output_for(case) for case in cases})


def _built(name: str, settings: Settings, problem: Problem | None) -> Program:
    program = build(name, settings)
    return problem.adapted(Path(name).absolute(), program) if problem else program
