"""Notes on rules that a person may have expected a run to follow."""

from collections.abc import Sequence
from pathlib import Path

from localjudge.cases import Case
from localjudge.notes import Kind, Note
from localjudge.problem import Problem
from localjudge.problem_package import (
    GROUP_SETTINGS,
    ProblemPackage,
    own_settings,
    package_around,
    package_for,
)
from localjudge.rules.package_settings import seems_to_have_flags
from localjudge.rules.rulebook import Rulebook
from localjudge.support.faults import Fault
from localjudge.support.files import identity
from localjudge.support.text import shell_path
from localjudge.verdicts import Result


def about_white_space(results: list[Result]) -> list[Note]:
    """For a run where no flag chose the comparison, which may be all that failed a case."""
    return [Note(Kind.WHITE_SPACE, r.case.name) for r in results if r.verdict == "PE"]


def about_other_rules(
    problem: Problem | None, reference: str | None, cases: list[Case], applied: Rulebook
) -> list[Note]:
    """The cases may be in another package than the one applied, or have flags outside one."""
    inputs_by_folder: dict[Path, list[Path]] = {}
    for case in cases:
        inputs_by_folder.setdefault(case.input.parent, []).append(case.input)

    notes: list[Note] = []
    packages: dict[Path, ProblemPackage] = {}
    inputs_by_mark: dict[Path, list[Path]] = {}
    for folder, inputs in inputs_by_folder.items():
        package = package_around(folder)
        if package:
            packages[package.mark] = package
            inputs_by_mark.setdefault(package.mark, []).extend(inputs)
        if not applied.flags.comparison:
            unread = filter(seems_to_have_flags, _unread_settings(folder, inputs, package))
            notes.extend(Note(Kind.UNREAD_FLAGS, shell_path(file)) for file in unread)

    named = []
    for mark, inputs in inputs_by_mark.items():
        if _has_other_rules(packages[mark], inputs, applied):
            notes.append(Note(Kind.OTHER_LIMITS, shell_path(mark)))
            named.append(packages[mark])
    all_inputs = [case.input for case in cases]
    return notes + about_passed_over(problem, reference, all_inputs, applied, named)


def about_passed_over(
    problem: Problem | None,
    reference: str | None,
    inputs: list[Path],
    applied: Rulebook,
    already_named: Sequence[ProblemPackage] = (),
) -> list[Note]:
    """The problem and the reference may each have a package that came after the one applied."""
    if not applied.package:
        return []
    first = shell_path(applied.package.mark)
    named = {identity(package.folder) for package in already_named}
    notes = []
    for package in (package_for(problem), package_for(problem=None, reference=reference)):
        if not package or identity(package.folder) in named:
            continue
        if _has_other_rules(package, inputs, applied):
            notes.append(Note(Kind.PASSED_OVER, shell_path(package.mark), first))
    return notes


def _unread_settings(
    folder: Path, inputs: list[Path], package: ProblemPackage | None
) -> list[Path]:
    real = folder.resolve()
    above = [up / name for up in (real, *real.parents) for name in GROUP_SETTINGS]
    if not package:
        return above + [file for given in inputs for file in own_settings(given)]
    read = set(map(identity, package.settings_above(folder)))
    return [file for file in above if file.is_file() and identity(file) not in read]


def _has_other_rules(package: ProblemPackage, inputs: list[Path], applied: Rulebook) -> bool:
    if applied.package and identity(applied.package.folder) == identity(package.folder):
        return False
    try:
        its_own = Rulebook(package, applied.flags)
        wanted = {file: its_own.stated_for(file).comparison for file in inputs}
    except (Fault, OSError):  # Rules that cannot be followed were not applied either.
        return True
    if its_own.limits != applied.limits:
        return True
    return any(wanted[file] != applied.stated_for(file).comparison for file in inputs)
