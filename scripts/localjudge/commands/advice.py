"""Notes on rules that a person may have expected a run to follow."""

from collections.abc import Iterable
from pathlib import Path

from localjudge.cases import Case
from localjudge.checkout import Checkout
from localjudge.commands.rules import RuleFlags
from localjudge.notes import Kind, Note
from localjudge.problem_yaml import problem_yaml_around
from localjudge.running.limits import Limits
from localjudge.support.text import shell_path
from localjudge.verdicts import Result


def about_comparing(results: list[Result], checkout: Checkout) -> list[Note]:
    """For a run where no flag chose the comparison, which may be all that failed a case."""
    notes = [Note(Kind.WHITE_SPACE, r.case.name) for r in results if r.verdict == "PE"]
    differing = [result.case for result in results if result.verdict in ("WA", "PE")]
    for problem_yaml in _packages_of(differing):
        if problem_yaml.parent not in checkout.folders().values():
            notes.append(Note(Kind.PACKAGE_RULES, shell_path(problem_yaml)))
    return notes


def about_other_limits(cases: list[Case], applied: Limits, flags: RuleFlags) -> list[Note]:
    """The cases may be in a package below --cases, or in another than the named problem's."""
    without_a_package, _ = flags.limits(problem_yaml=None)
    notes = []
    for problem_yaml in _packages_of(cases):
        its_limits, _ = flags.limits(problem_yaml)
        if its_limits not in (applied, without_a_package):
            notes.append(Note(Kind.OTHER_LIMITS, shell_path(problem_yaml)))
    return notes


def _packages_of(cases: Iterable[Case]) -> list[Path]:
    """The problem.yaml of each."""
    folders = {case.input.parent for case in cases}
    return sorted({file for file in map(problem_yaml_around, folders) if file})
