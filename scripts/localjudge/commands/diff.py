"""What judge-diff can be asked: to compare files, to judge given solutions, or to judge ours."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from localjudge import solutions
from localjudge.cases import Case
from localjudge.cases.data_files import may_be_case_file
from localjudge.cases.finding import find_cases
from localjudge.cases.pairing import paired_files
from localjudge.cases.safekeeping import kept_safe
from localjudge.checkout import Checkout
from localjudge.commands.advice import about_comparing, about_other_limits
from localjudge.commands.diff_options import Options, parse
from localjudge.notes import WARNINGS, Note, summary, warn_of
from localjudge.problem import Problem
from localjudge.problem_yaml import problem_yaml_for
from localjudge.reporting.terminal import print_brief, print_full
from localjudge.running.limits import UNLIMITED, Limits
from localjudge.running.parallel import in_parallel
from localjudge.running.programs import NO_INPUT, Program, record
from localjudge.solutions.compiling import Settings
from localjudge.solutions.folders import may_be_source
from localjudge.solutions.outputs import SavedOutputs, saved_answers
from localjudge.support.faults import Fault, UsageError, as_fault
from localjudge.support.files import names_in
from localjudge.support.lifetime import run_script, scratch
from localjudge.verdicts import Job, Result, judge_all

Outcome = tuple[list[Result], list[Note]]


def command(checkout: Checkout | None = None) -> None:
    run_script(lambda: _main(checkout or Checkout()))


def _main(checkout: Checkout) -> int:
    options = parse(sys.argv[1:], checkout)
    try:
        if options.files:
            results, notes = _compare(*options.files, options)
        else:
            results, notes = _judge(options, checkout)
    except (Fault, OSError) as fault:
        if not isinstance(fault, UsageError):
            options.reports.write_fault(as_fault(fault), _possibly_read(options))
        raise
    if not options.rules.chose_comparison:
        notes += about_comparing(results, checkout)
    lines = summary(notes)
    options.reports.write(results, lines)
    print_report = print_brief if options.brief else print_full
    print_report(results, [line.text for line in lines if line.kind not in WARNINGS])
    return 0 if all(result.accepted for result in results) else 1


def _compare(expected: str, actual: str, options: Options) -> Outcome:
    pairs = paired_files(expected, actual)
    cases = [Case(None, name, NO_INPUT, answer) for name, (answer, _) in pairs.items()]
    outputs = SavedOutputs(str(Path(actual)), {name: output for name, (_, output) in pairs.items()})
    options.reports.claim([*(case.expected for case in cases), *_files_of([outputs], options)])
    limits, _ = options.rules.limits(problem_yaml=None)  # For a checker alone.
    rules = options.rules.built(limits)._replace(limits=UNLIMITED)
    warn_of(rules.notes, WARNINGS)
    jobs = [Job(outputs, case, rules) for case in cases]
    return judge_all(jobs, options.jobs, options.fail_fast), rules.notes


def _judge(options: Options, checkout: Checkout) -> Outcome:
    found, case_notes = _found(options, checkout)
    warn_of(case_notes, WARNINGS)
    chosen, files = _chosen(found, options)
    limits, limit_notes = _limits(options, chosen)
    settings = options.rules.settings(limits[options.problem])

    with kept_safe(files):  # Before building, which may try a program out.
        theirs, notes = options.given.ready(found, settings, options.problem, options.jobs)
        ours = [] if theirs else checkout.solutions(options.problems)
        options.reports.claim([*files, *_files_of([*theirs, *ours], options)])
        rules = options.rules.built(limits[options.problem])
        reference = _reference(options, settings)
        notes += [*rules.notes, *solutions.notes_of([*theirs, reference])]
        warn_of(notes, WARNINGS)
        if reference:
            chosen = _answered(chosen, reference, rules.limits, options.jobs)

        own_solution = dict(zip(options.problems, ours))
        jobs: list[Job] = []
        for case in chosen:
            entrants = [own_solution[case.problem]] if case.problem in own_solution else theirs
            its_rules = rules._replace(limits=limits[case.problem])
            jobs.extend(Job(solution, case, its_rules) for solution in entrants)
        results = judge_all(jobs, options.jobs, options.fail_fast)
    return results, case_notes + limit_notes + notes


def _found(options: Options, checkout: Checkout) -> tuple[list[Case], list[Note]]:
    for problem in options.problems:
        problem.require_whole()
    if options.cases:
        inputs_alone = options.reference is not None
        saved = [name for name in [*options.given.outputs, options.reference] if name]
        return find_cases(options.cases, options.problem, inputs_alone, options.case_names, saved)
    cases, notes = [], []
    for problem in options.problems:
        stored, left_out = find_cases(problem.folder / "data", problem, wanted=options.case_names)
        cases += stored
        notes += left_out
    if not options.names_problems:
        notes += checkout.left_out()
    return cases, notes


def _limits(options: Options, cases: list[Case]) -> tuple[dict[Problem | None, Limits], list[Note]]:
    """Each problem's. Those for None hold where the run has no problem, or several."""
    limits, notes = {}, []
    for problem in dict.fromkeys([options.problem, *options.problems]):
        limits[problem], unread = options.rules.limits(problem_yaml_for(problem, options.cases))
        notes += unread
    if options.cases:
        notes += about_other_limits(cases, limits[options.problem], options.rules)
    return limits, notes


def _chosen(found: list[Case], options: Options) -> tuple[list[Case], list[Path]]:
    """The cases that --case chooses, and the files of all that were found."""
    files = [file for case in found for file in (case.input, case.expected)]
    wanted = options.case_names
    for name in wanted:
        if not any(name in case.names for case in found):
            raise UsageError(f"no case is called '{name}'; a name looks like '{found[0].name}'")
    chosen = [case for case in found if not wanted or case.names.intersection(wanted)]

    if options.reference and os.path.isdir(options.reference):
        answers = saved_answers(options.reference, found, needed=chosen)
        chosen = [case._replace(expected=answers[case.name]) for case in chosen]
        files += answers.values()
    return chosen, files


def _reference(options: Options, settings: Settings) -> Program | None:
    if options.reference is None or os.path.isdir(options.reference):
        return None
    return solutions.reference(options.reference, settings, options.problem)


def _answered(cases: list[Case], reference: Program, limits: Limits, cores: int) -> list[Case]:
    def answered(case: Case) -> Case:
        answer = scratch() / "answer"
        record(reference, case.input, answer, limits, str(case.input))
        return case._replace(expected=answer)

    return in_parallel(answered, cases, cores)


def _files_of(judged: list[solutions.Solution], options: Options) -> list[str | Path]:
    """Of these solutions, and of whatever else the command line names."""
    decider = options.rules.decider.name if options.rules.decider else None
    names = [options.reference, decider, *options.given.sources]
    named = [Program(name, [name]) for name in [*names, *(options.files or [])] if name]
    files = [file for program in [*judged, *named] for file in solutions.files_of(program)]
    for problem in [options.problem, *options.problems]:
        if problem_yaml := problem_yaml_for(problem, options.cases):
            files.append(problem_yaml)
    return files


def _possibly_read(options: Options) -> Iterator[str | Path]:
    """More than the files of the run, for a fault that came before they were known."""
    yield from _files_of([*map(solutions.from_command, options.given.commands)], options)
    for path in options.reports.paths.values():
        if may_be_case_file(path.name, among_cases=False):
            yield path
    of_cases = [options.cases, options.reference, *options.given.outputs]
    for folder in filter(None, [*of_cases, *options.given.sources, *(options.files or [])]):
        with suppress(Fault, OSError):
            for name in names_in(Path(folder)):
                is_like_a_case = may_be_case_file(name, among_cases=True)
                file = Path(folder, name)
                if options.files or (is_like_a_case if folder in of_cases else may_be_source(file)):
                    yield file
