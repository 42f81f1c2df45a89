"""Builds a Rust file with its Cargo package, or else alone."""

import re
from pathlib import Path

from localjudge.notes import Kind, Note
from localjudge.running.programs import Program
from localjudge.solutions import cargo
from localjudge.solutions.cargo_builds import build_afresh
from localjudge.solutions.compiling import RUST, CompileError, Settings
from localjudge.solutions.packages import Package, cargo_package_around, package_in, written_edition
from localjudge.support.text import cut, shell_path, visible


def build(source: Path, settings: Settings) -> Program:
    package = package_in(settings.package) if settings.package else cargo_package_around(source)
    targets = package.programs.get(source.resolve(), []) if package else []
    if not package or not (package.complaint or targets):
        return loose(source, settings)
    edition = targets[0].edition if targets else written_edition(package.folder)

    name = shell_path(source)
    notes = []
    if edition and RUST.chosen(settings) not in (None, edition):
        notes.append(Note(Kind.STD_OVERRULED, name))
    if len(targets) > 1 and targets[0].rank > 1:
        notes.append(Note(Kind.ONE_OF_SEVERAL, name, visible(targets[0].name)))
    if edition:
        settings = settings._replace(standards=[edition], offers_std=False)
    try:
        program = _in_package(source, package, targets, settings)
    except CompileError as error:
        error.notes = notes
        raise
    return program._replace(notes=[*notes, *program.notes])


def loose(source: Path, settings: Settings) -> Program:
    """Alone if it can be, and with the library if the compiler asks for that."""
    library = settings.library
    try:
        return RUST.build(source, settings)
    except CompileError as error:
        if not library or f"`{library.name}`" not in "".join(error.detail):
            raise
    return RUST.build(source, settings, f"--extern={library.name}={library.rlib()}")


def _in_package(
    source: Path, package: Package, targets: list[cargo.Target], settings: Settings
) -> Program:
    """What is broken may be a part of the package that this file does not use."""
    note = Note(Kind.UNREADABLE_PACKAGE, shell_path(package.folder))
    complaint = package.complaint
    if targets:
        try:
            return build_afresh(source, package.folder, targets[0])
        except cargo.PackageError as error:
            note = Note(Kind.BUILT_ALONE, shell_path(source))
            complaint = error.detail
        settings = settings._replace(library=None)  # Ours must not stand in for the package's.
    try:
        alone = loose(source, settings)
    except CompileError as error:
        detail = [*complaint, "Nor did the file build alone:", *error.detail]
        raise CompileError(cargo.FAILED, detail) from error
    return alone._replace(notes=[note._replace(reason=_in_a_line(complaint))])


def _in_a_line(complaint: list[str]) -> str:
    """The first error, without the drawing that points into the source."""
    preamble, *errors = re.split(r"(?m)^error\S* |^Stack backtrace:", "\n".join(complaint))
    text = errors[0] if errors else preamble
    text = re.sub(r"\n *\|.*", "", text)  # The lines of arrows.
    text = re.sub(r"\n *\d+ \|", ":", text)  # The number before a line of source.
    return cut(" ".join(text.split()), 300).rstrip(";")
