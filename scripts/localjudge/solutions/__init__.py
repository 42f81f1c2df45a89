"""The things that can be judged or help to judge, and how each is made ready."""

import os
import shlex
import shutil
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from localjudge.cases import Case
from localjudge.notes import Kind, Note
from localjudge.problem import Problem
from localjudge.running.limits import Limits
from localjudge.running.parallel import in_parallel
from localjudge.running.programs import Program
from localjudge.solutions.compiling import CompileError, Settings
from localjudge.solutions.folders import solutions_in
from localjudge.solutions.languages import LANGUAGES, build, language_of
from localjudge.solutions.outputs import SavedOutputs, saved_outputs
from localjudge.solutions.packages import package_in
from localjudge.support.faults import Fault, UsageError, as_fault
from localjudge.support.lifetime import scratch
from localjudge.support.text import visible

_NO_BINARY = "the package has no binary, such as src/main.rs"


class Unbuilt(NamedTuple):
    label: str
    message: list[str]
    notes: Sequence[Note] = ()


Solution = Program | Unbuilt | SavedOutputs


class Given(NamedTuple):
    """The solutions that a user named."""

    commands: list[str]
    sources: list[str]
    """Files, or folders of them."""
    outputs: list[str]

    def ready(
        self, cases: list[Case], settings: Settings, problem: Problem | None, cores: int
    ) -> tuple[list[Solution], list[Note]]:
        """The notes are of what a folder held that is left out."""
        files: list[str] = []
        packages: dict[str, Path | None] = {}
        notes: list[Note] = []
        for name in self.sources:
            if os.path.isdir(name):
                found, left_out = solutions_in(name)
                notes.extend(left_out)
            else:
                found = {name: None}
            files.extend(found)
            packages.update(found)
        for label, times in Counter(self.commands + files + self.outputs).items():
            if times > 1:
                raise UsageError(f"'{label}' is given twice")

        def built(name: str) -> Solution:
            make = from_source if name in self.sources else _from_contestant
            return make(name, settings._replace(package=packages[name]), problem)

        programs = [*map(from_command, self.commands), *in_parallel(built, files, cores)]
        saved = [saved_outputs(folder, cases, [".out"]) for folder in self.outputs]
        return [*programs, *saved], [note for note in notes if note.name not in files]


def from_command(text: str) -> Program:
    words = _words(text, "--cmd")
    notes = [Note(Kind.CARGO_RUN, text)] if words[:2] == ["cargo", "run"] else []
    return Program(text, words, notes=notes)


def _words(text: str, flag: str) -> list[str]:
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise UsageError(f"cannot split {flag} {text}: {str(error).lower()}") from error
    if not words:
        raise UsageError(f"{flag} is empty")
    return words


def from_source(name: str, settings: Settings, problem: Problem | None) -> Program | Unbuilt:
    try:
        return _built(name, settings, problem)
    except CompileError as error:
        return Unbuilt(name, error.detail, error.notes)


def reference(name: str, settings: Settings, problem: Problem | None) -> Program:
    """The judging relies on it, so its compile error is a fault."""
    if language_of(Path(name)):
        limits = Limits(memory_mb=settings.memory_mb).for_helpers()
        return _built(name, settings._replace(memory_mb=limits.memory_mb), problem)
    if executable := shutil.which(os.path.abspath(name) if os.path.exists(name) else name):
        return Program(name, [executable])
    raise Fault(f"{name} is neither an executable nor a source file ({', '.join(LANGUAGES)})")


def helper(name: str, settings: Settings) -> Program:
    """A checker or generator: like a reference, but no solution, so --std is not for it."""
    return reference(name, settings._replace(standards=(), offers_std=False), problem=None)


def generator(text: str, settings: Settings) -> Program:
    """A program, then its arguments. The name of a file that exists needs no quotes."""
    parts = text.split(" ")
    starts = [" ".join(parts[:count]) for count in range(len(parts), 0, -1)]
    file = next(filter(os.path.isfile, starts), None)
    quoted = shlex.quote(file) + text.removeprefix(file) if file else text
    name, *arguments = _words(quoted, "--generator")
    return helper(name, settings).given(*arguments)


def notes_of(programs: Sequence[Solution | None]) -> list[Note]:
    return [note for made in programs if isinstance(made, Program | Unbuilt) for note in made.notes]


def _from_contestant(name: str, settings: Settings, problem: Problem | None) -> Program | Unbuilt:
    """One of many, whose trouble must not become the others'."""
    try:
        source = Path(name)
        if source.is_dir():
            return Unbuilt(name, package_in(source.resolve()).complaint or [_NO_BINARY])
        if source.suffix.lower() == ".py":
            # Python imports from a program's own folder first, where a rival may be random.py.
            neighbours = {file.stem for file in source.parent.glob("*.py")}
            if neighbours & sys.stdlib_module_names:
                source = Path(shutil.copy(source, scratch()))
        return from_source(str(source), settings, problem)._replace(label=name)
    except (Fault, OSError) as fault:
        return Unbuilt(name, [visible(str(as_fault(fault)).removeprefix(f"{Path(name)}: "))])


def _built(name: str, settings: Settings, problem: Problem | None) -> Program:
    program = build(name, settings)
    return problem.adapted(Path(name).absolute(), program) if problem else program
