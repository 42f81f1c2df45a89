"""Runs a file on its problem's stored cases before it is handed over."""

from functools import cache
from pathlib import Path

from localjudge.cases import Case, files_of
from localjudge.cases.finding import find_cases
from localjudge.notes import warn_of
from localjudge.reporting import failure_lines
from localjudge.running.programs import Program
from localjudge.support.faults import Fault
from localjudge.verdicts import Rules, judge
from puzzles import CrateProblem


def require_accepted(program: Program, problem: CrateProblem) -> None:
    for case, rules in cases_with_rules(problem):
        result = judge(program, case, rules)
        if result.failed:
            raise Fault(f"{program.label} fails a stored case", failure_lines(result))


def case_files(problem: CrateProblem) -> list[Path]:
    return files_of(case for case, _ in cases_with_rules(problem))


@cache
def cases_with_rules(problem: CrateProblem) -> list[tuple[Case, Rules]]:
    """All of the problem's files share them."""
    rulebook = problem.rulebook
    cases, notes = find_cases(problem.data, problem)
    with_rules = [(case, rulebook.rules_for(case.input)) for case in cases]
    for _, rules in with_rules:
        notes.extend(rules.notes)
    warn_of(notes + rulebook.notes)
    return with_rules
