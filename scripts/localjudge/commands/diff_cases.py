"""The cases that a run of judge-diff is about, and the limits that each has."""

from pathlib import Path
from typing import NamedTuple

from localjudge.cases import Case, is_chosen
from localjudge.cases.finding import find_cases
from localjudge.checkout import Checkout
from localjudge.commands.advice import about_other_limits
from localjudge.commands.diff_options import Options
from localjudge.notes import WARNINGS, Note, warn_of
from localjudge.problem import Problem
from localjudge.running.limits import Limits
from localjudge.solutions.outputs import saved_answers
from localjudge.support.faults import UsageError


class Cases(NamedTuple):
    found: list[Case]
    chosen: list[Case]
    """By --case. A folder that is given as --reference has supplied their answers."""
    files: list[Path]
    """Of all that were found."""
    limits: dict[Problem | None, Limits]
    """Each problem's. Those for None hold where the run has no problem, or several."""
    notes: list[Note]


def cases_of(options: Options, checkout: Checkout) -> Cases:
    found, notes = _found(options, checkout)
    warn_of(notes, WARNINGS)
    chosen = _chosen(found, options.case_names)
    files = [file for case in found for file in (case.input, case.expected)]

    if options.reference_folder:
        answers = saved_answers(options.reference_folder, found, needed=chosen)
        chosen = [case._replace(expected=answers[case.name]) for case in chosen]
        files.extend(answers.values())

    limits = {}
    for problem, problem_yaml in options.problem_yamls().items():
        limits[problem], unread = options.rules.limits(problem_yaml)
        notes.extend(unread)
    if options.cases:
        notes.extend(about_other_limits(chosen, limits[options.problem], options.rules))
    return Cases(found, chosen, files, limits, notes)


def _found(options: Options, checkout: Checkout) -> tuple[list[Case], list[Note]]:
    for problem in options.problems:
        problem.require_whole()
    if options.cases:
        return find_cases(
            options.cases,
            options.problem,
            inputs_alone=options.reference is not None,
            wanted=options.case_names,
            saved_outputs=options.saved_outputs,
        )

    cases, notes = [], []
    for problem in options.problems:
        stored, left_out = find_cases(problem.data, problem, wanted=options.case_names)
        cases.extend(stored)
        notes.extend(left_out)
    if not options.names_problems:
        notes.extend(checkout.left_out())
    return cases, notes


def _chosen(found: list[Case], wanted: list[str]) -> list[Case]:
    for name in wanted:
        if not any(is_chosen(case.name, [name]) for case in found):
            raise UsageError(f"no case is called '{name}'; a name looks like '{found[0].name}'")
    return [case for case in found if is_chosen(case.name, wanted)]
