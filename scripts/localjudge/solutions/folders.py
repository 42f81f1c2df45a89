"""Which files of a folder are solutions."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from localjudge.cases.data_files import is_named_as_data, may_be_case_file
from localjudge.notes import Kind, Note, summary
from localjudge.solutions.languages import language_of
from localjudge.solutions.packages import Package, package_around, package_in
from localjudge.solutions.rust_modules import has_main, modules_among
from localjudge.support.faults import Fault
from localjudge.support.files import is_compiled, is_hidden, names_in
from localjudge.support.suffixes import (
    DATA,
    DOCUMENTS,
    SOURCE,
    is_neither_source_nor_data,
    suffix_of,
)

Packages = dict[Path, Package]
Fate = Literal["judged", "noted", "no solution"]


def solutions_in(folder: str) -> tuple[dict[str, Path | None], list[Note]]:
    """Each solution's name, with the package that lists it if one does.

    A package that gives no solution, and that no other uses, is listed itself, to fail.
    """
    top = Path(folder)
    files = [top / name for name in names_in(top) if not is_hidden(name)]
    packages = {f.parent: package_in(f.parent.resolve()) for f in files if f.name == "Cargo.toml"}
    built = {root / "target" for root in packages}
    files = [file for file in files if built.isdisjoint(file.parents)]
    modules = modules_among([file for file in files if file.suffix == ".rs"])
    binaries = _binaries(top, packages)
    fates = {file: _fate(file, packages, binaries, modules) for file in {*files, *binaries}}

    found = {file for file in fates if fates[file] == "judged"}
    served = {top, *(up for file in found for up in file.parents)}
    found.update(root for root in _needless_libraries(packages) if root not in served)

    def label(path: Path) -> str:
        return os.path.join(folder, path.relative_to(top))

    notes = [Note(Kind.UNUSED_SOURCE, label(file)) for file in files if fates[file] == "noted"]
    if not found:
        complaint = packages[top].complaint if top in packages else []
        raise Fault(f"{folder} holds no solutions", complaint + [n.text for n in summary(notes)])
    return {label(path): binaries.get(path) for path in sorted(found)}, notes


def _fate(file: Path, packages: Packages, binaries: dict[Path, Path], modules: set[Path]) -> Fate:
    if file in binaries:
        return "judged"
    if not may_be_source(file):
        return "noted" if _may_hold_source(file) else "no solution"
    package = next((packages[up] for up in file.parents if up in packages), None)
    if package and (not file.suffix or _is_in_its_package(file)):
        return "no solution"
    # A package's Rust files stand alone only if Cargo knows of no program, and its others never.
    stands_alone = not package or (file.suffix == ".rs" and not package.programs)
    is_a_part = file in modules or file.name in ("lib.rs", "mod.rs")
    if stands_alone and (not is_a_part or has_main(file)):
        return "judged"
    return "no solution" if file in modules or _is_in_its_package(file) else "noted"


def may_be_source(file: Path) -> bool:
    """A suffix that is not known may be a language's, and its contestant must not just vanish."""
    if language_of(file):
        return True
    if suffix_of(file.name) in DATA or is_neither_source_nor_data(file.name):
        return False
    return not may_be_case_file(file.name, among_cases=False) and not is_compiled(file)


def _may_hold_source(file: Path) -> bool:
    """A document such as b.py.pdf, or a text file that is no README and no case's."""
    if suffix_of(file.stem) in SOURCE and suffix_of(file.name) in DOCUMENTS | DATA:
        return True
    if suffix_of(file.name) != "txt" or not is_named_as_data(file.name):
        return False
    is_in_a_cases_folder = re.fullmatch("(?i)in|out|inputs?|outputs?", file.parent.name)
    return not is_in_a_cases_folder and not may_be_case_file(file.name, among_cases=True)


def _binaries(top: Path, packages: Packages) -> dict[Path, Path]:
    """The package of each. A file that two of them list is `x.rs` and then `b/../x.rs`."""
    binaries = dict[Path, Path]()
    for root, package in packages.items():
        for path in {root / source for source in package.binaries}:
            direct = top / os.path.relpath(path, top)
            binaries[path if direct in binaries else direct] = package.folder
    return binaries


def _needless_libraries(packages: Packages) -> Iterator[Path]:
    """The packages that have no binary, and that none of the others depends on."""
    needed = {name for package in packages.values() for name in package.dependencies}
    for root, package in packages.items():
        names = {str(package.folder), package.own["name"] if package.own else ""}
        if (package.own or package.complaint) and not package.binaries and not names & needed:
            yield root


def _is_in_its_package(file: Path) -> bool:
    """Whether it is one of Cargo's targets, or is where a library, test or build script goes."""
    package = package_around(file) if file.suffix == ".rs" else None
    if not package:
        return False
    path = (file.parent.resolve() / file.name).relative_to(package.folder).as_posix()
    is_usual = re.fullmatch(r"src/lib\.rs|build\.rs|(tests|benches)/.*", path)
    return file.resolve() in package.roots or bool(package.complaint and is_usual)
