"""What judge-diff can be asked: to compare files, to judge given solutions, or to judge ours."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from localjudge import solutions
from localjudge.cases import Case
from localjudge.cases.finding import find_cases
from localjudge.cases.layouts import TABLE, readings
from localjudge.cases.pairing import paired_files
from localjudge.cases.safekeeping import kept_safe
from localjudge.commands.diff_options import Options, parse
from localjudge.notes import WARNINGS, Kind, Note, summary, warn_of
from localjudge.problem import Problem
from localjudge.reporting.terminal import print_brief, print_full
from localjudge.running.limits import UNLIMITED
from localjudge.running.parallel import in_parallel
from localjudge.running.programs import NO_INPUT, Program, record
from localjudge.solutions.compiling import Library
from localjudge.solutions.folders import may_be_source
from localjudge.solutions.outputs import SavedOutputs, saved_answers
from localjudge.support.faults import Fault, UsageError, as_fault
from localjudge.support.files import names_in
from localjudge.support.lifetime import run_script, scratch
from localjudge.support.text import shell_path
from localjudge.verdicts import Job, Result, judge_all

Outcome = tuple[list[Result], list[Note]]


def command(known: Sequence[Problem] = (), library: Library | None = None) -> None:
    run_script(lambda: _main(parse(sys.argv[1:], known, library), known))


def _main(options: Options, known: Sequence[Problem]) -> int:
    try:
        results, notes = _compare(*options.files, options) if options.files else _judge(options)
    except (Fault, OSError) as fault:
        if not isinstance(fault, UsageError):
            options.reports.write_fault(as_fault(fault), _possibly_read(options))
        raise
    notes += _package_notes([r for r in results if r.verdict in options.rules.by_default], known)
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
    rules = options.rules.built()._replace(limits=UNLIMITED)
    warn_of(rules.notes, WARNINGS)
    jobs = [(outputs, case) for case in cases]
    return judge_all(jobs, rules, options.jobs, options.fail_fast), rules.notes


def _judge(options: Options) -> Outcome:
    found, case_notes = _found(options)
    warn_of(case_notes, WARNINGS)
    chosen, files = _chosen(found, options)
    with kept_safe(files):  # Before building, which may try a program out.
        theirs, notes = options.given.ready(
            found, options.rules.settings, options.problem, options.jobs
        )
        ours = {} if theirs else {problem: problem.solution() for problem in options.problems}
        options.reports.claim([*files, *_files_of([*theirs, *ours.values()], options)])
        rules, reference = options.rules.built(), _reference(options)
        notes += [*rules.notes, *solutions.notes_of([*theirs, reference])]
        warn_of(notes, WARNINGS)
        jobs: list[Job] = []
        for case in _answered(chosen, reference, options) if reference else chosen:
            entrants = [ours[case.problem]] if case.problem in ours else theirs
            jobs += [(solution, case) for solution in entrants]
        return judge_all(jobs, rules, options.jobs, options.fail_fast), case_notes + notes


def _found(options: Options) -> tuple[list[Case], list[Note]]:
    if options.cases:
        inputs_alone = options.reference is not None
        return find_cases(options.cases, options.problem, inputs_alone, options.case_names)
    cases, notes = [], []
    for problem in options.problems:
        stored, left_out = find_cases(problem.folder / "data", problem, wanted=options.case_names)
        cases += stored
        notes += left_out
    return cases, notes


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


def _reference(options: Options) -> Program | None:
    if options.reference is None or os.path.isdir(options.reference):
        return None
    return solutions.reference(options.reference, options.rules.settings, options.problem)


def _answered(cases: list[Case], reference: Program, options: Options) -> list[Case]:
    def answered(case: Case) -> Case:
        answer = scratch() / "answer"
        record(reference, case.input, answer, options.rules.limits, str(case.input))
        return case._replace(expected=answer)

    return in_parallel(answered, cases, options.jobs)


def _files_of(judged: list[solutions.Solution], options: Options) -> list[str | Path]:
    """Of these solutions, and of whatever else the command line names."""
    names = [options.reference, *options.rules.deciders.values(), *options.given.sources]
    named = [Program(name, [name]) for name in [*names, *(options.files or [])] if name]
    return [file for program in [*judged, *named] for file in solutions.files_of(program)]


def _possibly_read(options: Options) -> Iterator[str | Path]:
    """More than the files of the run, for a fault that came before they were known."""
    yield from _files_of([*map(solutions.from_command, options.given.commands)], options)
    yield from (path for path in options.reports.paths.values() if readings(path.name, TABLE))
    of_cases = [options.cases, options.reference, *options.given.outputs]
    for folder in filter(None, [*of_cases, *options.given.sources, *(options.files or [])]):
        with suppress(Fault, OSError):
            for name in names_in(Path(folder)):
                is_like_a_case = readings(name, TABLE) or re.search("(?i)input|output", name)
                file = Path(folder, name)
                if options.files or (is_like_a_case if folder in of_cases else may_be_source(file)):
                    yield file


def _package_notes(failures: list[Result], known: Sequence[Problem]) -> list[Note]:
    """A failure inside someone else's problem package may be only for want of its rules."""
    inputs = {Path(os.path.abspath(result.case.input)) for result in failures}
    packages = {up.parent for file in inputs for up in file.parents if up.name == "data"}
    settings = [package / "problem.yaml" for package in packages - {p.folder for p in known}]
    return [Note(Kind.PACKAGE_RULES, shell_path(file)) for file in settings if file.is_file()]
