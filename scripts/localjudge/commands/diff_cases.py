"""The cases that a run of judge-diff is about, and the rules that they have."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from localjudge.cases import Case, files_of, is_chosen
from localjudge.cases.finding import find_cases
from localjudge.checkout import Checkout
from localjudge.commands.advice import about_other_rules
from localjudge.commands.diff_options import Options
from localjudge.notes import WARNINGS, Note, warn_of
from localjudge.problem import Problem
from localjudge.problem_package import package_for
from localjudge.rules.rulebook import Rulebook
from localjudge.solutions.outputs import saved_answers
from localjudge.support.faults import UsageError


class Cases(NamedTuple):
    found: list[Case]
    chosen: list[Case]
    """By --case. A folder that is given as --reference has supplied their answers."""
    files: list[Path]
    """Of all that were found."""
    rulebooks: dict[Problem | None, Rulebook]
    """Each problem's, or the one for None where the run has no problem."""
    notes: list[Note]


def cases_of(options: Options, checkout: Checkout) -> Cases:
    for problem in options.problems:
        problem.require_whole()
    # Before the cases, whose fault would hide the cause: an interactive problem has no answers.
    rulebooks = _rulebooks(options)
    found, notes = _found(options, checkout)
    warn_of(notes, WARNINGS)
    chosen = _chosen(found, options.case_names)
    files = files_of(found)

    if options.reference_folder:
        answers = saved_answers(options.reference_folder, found, needed=chosen)
        chosen = [case._replace(expected=answers[case.name]) for case in chosen]
        files.extend(answers.values())

    for owner, rulebook in rulebooks.items():
        notes.extend(rulebook.notes)
        if options.cases or options.reference or not rulebook.package:
            its_cases = [case for case in chosen if case.problem == owner]
            notes.extend(about_other_rules(owner, options.reference, its_cases, rulebook))
    return Cases(found, chosen, files, rulebooks, notes)


def _rulebooks(options: Options) -> dict[Problem | None, Rulebook]:
    problems: Sequence[Problem | None] = options.problems or [None]
    return {
        problem: Rulebook(package_for(problem, options.cases, options.reference), options.rules)
        for problem in problems
    }


def _found(options: Options, checkout: Checkout) -> tuple[list[Case], list[Note]]:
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
