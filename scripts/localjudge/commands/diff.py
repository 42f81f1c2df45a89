"""What judge-diff can be asked: to compare files, to judge given solutions, or to judge ours."""

import sys
from pathlib import Path

from localjudge import solutions
from localjudge.cases import Case, files_of
from localjudge.cases.pairing import paired_files
from localjudge.cases.safekeeping import kept_safe
from localjudge.checkout import Checkout
from localjudge.commands.advice import about_white_space
from localjudge.commands.diff_cases import cases_of
from localjudge.commands.diff_options import Options, parse
from localjudge.commands.report_safety.reports import Reports, no_pass_left_behind
from localjudge.notes import WARNINGS, Note, summary, warn_of
from localjudge.problem import Problem
from localjudge.reporting.terminal import print_brief, print_full
from localjudge.rules.rulebook import Rulebook
from localjudge.running.limits import UNLIMITED, Limits
from localjudge.running.parallel import in_parallel
from localjudge.running.programs import Program, record, warm_up
from localjudge.solutions.compiling import Settings
from localjudge.solutions.outputs import SavedOutputs
from localjudge.support.lifetime import run_script, scratch
from localjudge.verdicts import Job, Result, judge_all

Outcome = tuple[list[Result], list[Note]]


def command(checkout: Checkout | None = None) -> None:
    run_script(lambda: _main(sys.argv[1:], checkout or Checkout()))


def _main(arguments: list[str], checkout: Checkout) -> int:
    with no_pass_left_behind(arguments):
        options = parse(arguments, checkout)
    with Reports(options, arguments) as reports:
        if options.files:
            results, notes = _compare(*options.files, options, reports)
        else:
            results, notes = _judge(options, checkout, reports)
        if not options.rules.comparison:
            notes.extend(about_white_space(results))

    lines = summary(notes)
    reports.write(results, lines)
    print_report = print_brief if options.brief else print_full
    print_report(results, [line.text for line in lines if line.kind not in WARNINGS])
    return 0 if all(result.accepted for result in results) else 1


def _compare(expected: str, actual: str, options: Options, reports: Reports) -> Outcome:
    decider = options.rules.decider
    pairs = paired_files(expected, actual, decider.role if decider else None)
    cases = [Case(None, pair.name, pair.input, pair.expected) for pair in pairs]
    outputs = SavedOutputs(str(Path(actual)), {pair.name: pair.output for pair in pairs})
    reports.claim(files_of(cases), [outputs])

    rules = Rulebook(None, options.rules).rules_for()._replace(limits=UNLIMITED)
    warn_of(rules.notes, WARNINGS)
    jobs = [Job(outputs, case, rules) for case in cases]
    with kept_safe(files_of(cases) if decider else []):  # Otherwise no program runs.
        return judge_all(jobs, options.jobs, options.fail_fast), rules.notes


def _judge(options: Options, checkout: Checkout, reports: Reports) -> Outcome:
    warm_up()
    cases = cases_of(options, checkout)
    # A given solution or reference goes with one problem at most, so the first is its own.
    rulebook, *_ = cases.rulebooks.values()
    settings = rulebook.settings

    with kept_safe(cases.files):  # Before building, which may try a program out.
        theirs, notes = options.given.ready(cases.found, settings, options.problem, options.jobs)
        ours = [] if theirs else checkout.solutions(options.problems)
        reports.claim(cases.files, [*theirs, *ours])

        rules = [cases.rulebooks[case.problem].rules_for(case.input) for case in cases.chosen]
        for its_rules in rules:
            notes.extend(its_rules.notes)
        reference = _reference(options, settings)
        notes.extend(solutions.notes_of([*theirs, reference]))
        warn_of(notes, WARNINGS)

        chosen = cases.chosen
        if reference:
            chosen = _answered(chosen, reference, rulebook.limits, options.jobs)
        own_solution: dict[Problem | None, Program] = dict(zip(options.problems, ours))
        jobs = []
        for case, its_rules in zip(chosen, rules, strict=True):
            entrants = theirs or [own_solution[case.problem]]
            for solution in entrants:
                jobs.append(Job(solution, case, its_rules))
        results = judge_all(jobs, options.jobs, options.fail_fast)
    return results, cases.notes + notes


def _reference(options: Options, settings: Settings) -> Program | None:
    if options.reference is None or options.reference_folder:
        return None
    return solutions.reference(options.reference, settings, options.problem)


def _answered(cases: list[Case], reference: Program, limits: Limits, cores: int) -> list[Case]:
    def answered(case: Case) -> Case:
        answer = scratch() / "answer"
        record(reference, case.input, answer, limits, str(case.input))
        return case._replace(expected=answer)

    return in_parallel(answered, cases, cores)
