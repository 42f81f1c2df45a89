"""What judge-diff can be asked: to compare files, to judge given solutions, or to judge ours."""

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from localjudge import solutions
from localjudge.cases import Case
from localjudge.cases.finding import find_cases, stored_cases
from localjudge.cases.pairing import paired_files
from localjudge.cases.safekeeping import kept_safe
from localjudge.commands.diff_options import Options, parse
from localjudge.problem import Problem
from localjudge.reporting.terminal import print_brief, print_full
from localjudge.running.limits import UNLIMITED
from localjudge.running.parallel import in_parallel
from localjudge.running.programs import NO_INPUT, Program, record, warm_up
from localjudge.solutions import Solution
from localjudge.solutions.compiling import Library
from localjudge.solutions.outputs import SavedOutputs, saved_answers
from localjudge.support.faults import Fault
from localjudge.support.lifetime import run_script, scratch
from localjudge.support.text import shell_path
from localjudge.verdicts import Result, judge_all


def command(known: Sequence[Problem] = (), library: Library | None = None) -> None:
    run_script(lambda: _main(parse(sys.argv[1:], known, library), known))


def _main(options: Options, known: Sequence[Problem]) -> int:
    if options.files:
        results = _compare_files(*options.files, options)
    elif any(options.given):
        results = _judge_given(options)
    else:
        results = _judge_ours(options)
    notes = [] if options.rules.any_given else _package_note(results, known)
    options.reports.write(results, notes)
    print_report = print_brief if options.brief else print_full
    print_report(results, notes)
    return 0 if all(result.accepted for result in results) else 1


def _compare_files(expected: str, actual: str, options: Options) -> list[Result]:
    pairs = paired_files(expected, actual)
    cases = [Case(None, name, NO_INPUT, answer) for name, (answer, _) in pairs.items()]
    outputs = SavedOutputs(str(Path(actual)), {name: output for name, (_, output) in pairs.items()})
    _claim_reports([Path(expected), *(case.expected for case in cases)], [outputs], options)
    rules = options.rules.built()._replace(limits=UNLIMITED)
    return judge_all([(outputs, case) for case in cases], rules, options.jobs, options.fail_fast)


def _judge_given(options: Options) -> list[Result]:
    warm_up()
    found, chosen, files = _cases(options)
    with kept_safe(files):  # Before building, which may try a program out.
        theirs = options.given.ready(found, options.rules.settings, options.problem, options.jobs)
        _claim_reports(files, theirs, options)
        rules = options.rules.built()
        jobs = [(solution, case) for case in _answered(chosen, options) for solution in theirs]
        return judge_all(jobs, rules, options.jobs, options.fail_fast)


def _judge_ours(options: Options) -> list[Result]:
    _, chosen, files = _cases(options)
    with kept_safe(files):
        ours = {problem: problem.solution() for problem in options.problems}
        _claim_reports(files, ours.values(), options)
        rules = options.rules.built()
        jobs = [(ours[case.problem], case) for case in _answered(chosen, options) if case.problem]
        return judge_all(jobs, rules, options.jobs, options.fail_fast)


def _cases(options: Options) -> tuple[list[Case], list[Case], list[Path]]:
    """Every case, those that --case chooses, and the files of all of them."""
    if options.cases:
        found = find_cases(options.cases, options.problem, options.reference is not None)
    else:
        found = [case for problem in options.problems for case in stored_cases(problem)]
    files = [file for case in found for file in (case.input, case.expected)]

    wanted = options.case_names
    for name in wanted:
        if not any(name in case.names for case in found):
            raise Fault(f"no case is called '{name}'; a name looks like '{found[0].name}'")
    chosen = [case for case in found if not wanted or case.names.intersection(wanted)]

    if options.reference and os.path.isdir(options.reference):
        answers = saved_answers(options.reference, found, needed=chosen)
        chosen = [case._replace(expected=answers[case.name]) for case in chosen]
        files += answers.values()
    return found, chosen, files


def _answered(cases: list[Case], options: Options) -> list[Case]:
    """With the answers of the reference, if that is a program."""
    if options.reference is None or os.path.isdir(options.reference):
        return cases
    program = solutions.reference(options.reference, options.rules.settings, options.problem)

    def answered(case: Case) -> Case:
        answer = scratch() / "answer"
        record(program, case.input, answer, options.rules.limits, str(case.input))
        return case._replace(expected=answer)

    return in_parallel(answered, cases, options.jobs)


def _claim_reports(case_files: list[Path], judged: Iterable[Solution], options: Options) -> None:
    names = [options.reference, *options.rules.deciders.values()]
    helpers = [Program(name, [name]) for name in names if name]
    programs = [file for program in [*judged, *helpers] for file in solutions.files_of(program)]
    options.reports.claim(read=[*case_files, *programs])


def _package_note(results: list[Result], known: Sequence[Problem]) -> list[str]:
    """A failure inside someone else's problem package may be only for want of its rules."""
    failed = {r.case.input.parent for r in results if r.failed and r.verdict != "CE"}
    folders = {Path(os.path.abspath(folder), "case") for folder in failed}
    packages = {up.parent for folder in folders for up in folder.parents if up.name == "data"}
    for package in sorted(packages - {problem.folder for problem in known}):
        settings = package / "problem.yaml"
        if settings.is_file():
            return [
                f"The limits and comparison in {shell_path(settings)} were not applied.",
                "Give them with --time-limit, --memory-limit, --compare, --ignore-case, "
                "--tolerance or --validator.",
            ]
    return []
