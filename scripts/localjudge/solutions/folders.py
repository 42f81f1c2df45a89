"""Which files of a folder are solutions."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from localjudge.cases.data_files import is_named_as_data, may_be_case_file
from localjudge.notes import Kind, Note, summary
from localjudge.solutions.languages import language_of
from localjudge.solutions.packages import Package, cargo_package_around, package_in
from localjudge.solutions.rust_modules import has_main, modules_among
from localjudge.support.faults import Fault
from localjudge.support.files import is_compiled, visible_names_in
from localjudge.support.suffixes import (
    DATA,
    DOCUMENTS,
    SOURCE,
    is_neither_source_nor_data,
    suffix_of,
)

Packages = dict[Path, Package]


def solutions_in(folder: str) -> tuple[dict[str, Path | None], list[Note]]:
    """Each solution's name, with the package that lists it if one does.

    A package that gives no solution, and that no other uses, is listed itself, to fail.
    """
    top = Path(folder)
    files = [top / name for name in visible_names_in(top)]
    packages = {f.parent: package_in(f.parent.resolve()) for f in files if f.name == "Cargo.toml"}
    built = {root / "target" for root in packages}
    files = [file for file in files if built.isdisjoint(file.parents)]
    binaries = _binaries(top, packages)
    modules = modules_among([file for file in files if file.suffix == ".rs"])
    others = [file for file in files if file not in binaries]
    loose, left_out = _loose_solutions(others, packages, modules)

    found = {*binaries, *loose}
    with_a_solution = {top, *(parent for file in found for parent in file.parents)}
    found.update(root for root in _needless_libraries(packages) if root not in with_a_solution)

    def label(path: Path) -> str:
        return os.path.join(folder, path.relative_to(top))

    notes = [Note(Kind.UNUSED_SOURCE, label(file)) for file in left_out]
    if not found:
        complaint = packages[top].complaint if top in packages else []
        raise Fault(f"{folder} holds no solutions", complaint + [n.text for n in summary(notes)])
    return {label(path): binaries.get(path) for path in sorted(found)}, notes


def _loose_solutions(
    files: list[Path], packages: Packages, modules: set[Path]
) -> tuple[list[Path], list[Path]]:
    """Of files that are no package's binary: the solutions, and those that are worth a note."""
    solutions, left_out = [], []
    for file in files:
        if not may_be_source(file):
            if _may_hold_source(file):
                left_out.append(file)
            continue

        package = _nearest(packages, file)
        is_known_to_cargo = _is_known_to_cargo(file)
        if package and not file.suffix:  # Such as a Justfile.
            continue
        if package and is_known_to_cargo:
            continue
        if _stands_alone(file, package) and not _is_only_a_part(file, modules):
            solutions.append(file)
        elif file not in modules and not is_known_to_cargo:
            left_out.append(file)
    return solutions, left_out


def _nearest(packages: Packages, file: Path) -> Package | None:
    return next((packages[parent] for parent in file.parents if parent in packages), None)


def _stands_alone(file: Path, package: Package | None) -> bool:
    """In a package only a Rust file does, and only if Cargo knows of no program there."""
    if not package:
        return True
    return file.suffix == ".rs" and not package.programs


def _is_only_a_part(file: Path, modules: set[Path]) -> bool:
    """A module or a library, with no `main` of its own."""
    is_a_part = file in modules or file.name in ("lib.rs", "mod.rs")
    return is_a_part and not has_main(file)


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
    dependencies = [each for package in packages.values() for each in package.dependencies]
    needed = {each.get("path", each["name"]) for each in dependencies}
    for root, package in packages.items():
        is_a_bare_workspace = not package.own and not package.complaint
        if is_a_bare_workspace or package.binaries:
            continue
        is_needed_by_name = package.own is not None and package.own["name"] in needed
        if not is_needed_by_name and str(package.folder) not in needed:
            yield root


def _is_known_to_cargo(file: Path) -> bool:
    """One of its package's targets. If Cargo cannot read the package, one in a usual place."""
    package = cargo_package_around(file) if file.suffix == ".rs" else None
    if not package:
        return False
    if not package.complaint:
        return file.resolve() in package.roots
    path = (file.parent.resolve() / file.name).relative_to(package.folder).as_posix()
    return path in ("src/lib.rs", "build.rs") or path.startswith(("tests/", "benches/"))
