"""Notes on rules that a person may have expected a run to follow."""

from pathlib import Path

from localjudge.cases import Case
from localjudge.comparing.comparison import Comparison
from localjudge.notes import Kind, Note
from localjudge.rules.package import ProblemPackage, package_around
from localjudge.rules.rulebook import Rulebook
from localjudge.support.faults import Fault
from localjudge.support.files import identity
from localjudge.support.text import shell_path
from localjudge.verdicts import Result


def about_white_space(results: list[Result]) -> list[Note]:
    """For a run where no flag chose the comparison, which may be all that failed a case."""
    return [Note(Kind.WHITE_SPACE, r.case.name) for r in results if r.verdict == "PE"]


def about_other_packages(cases: list[Case], applied: Rulebook) -> list[Note]:
    """The cases may be in a package below --cases, or in another than the named problem's."""
    inputs_by_folder: dict[Path, list[Path]] = {}
    for case in cases:
        inputs_by_folder.setdefault(case.input.parent, []).append(case.input)

    notes = []
    for folder, inputs in inputs_by_folder.items():
        package = package_around(folder)
        if package and package.mark and _has_other_rules(package, inputs, applied):
            notes.append(Note(Kind.OTHER_LIMITS, shell_path(package.mark)))
    return notes


def _has_other_rules(package: ProblemPackage, inputs: list[Path], applied: Rulebook) -> bool:
    if applied.package and identity(applied.package.folder) == identity(package.folder):
        return False
    try:
        its_own = Rulebook(package, applied.flags)
        stated = {file: its_own.stated_for(file) for file in inputs}
    except (Fault, OSError):  # Rules that cannot be followed were not applied either.
        return True

    without_a_package = Rulebook(None, applied.flags)
    if its_own.limits not in (applied.limits, without_a_package.limits):
        return True
    for file, wanted in stated.items():
        used = applied.stated_for(file)
        if wanted and wanted.comparison != (used.comparison if used else Comparison()):
            return True
    return False
