"""Decides from the command line which solutions are judged on which cases."""

import os
import shutil
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from localjudge import solutions
from localjudge.cases import Case
from localjudge.cases.finding import find_cases, stored_cases
from localjudge.cases.safekeeping import kept_safe
from localjudge.commands.options import settings_from
from localjudge.problem import Problem, select_problems
from localjudge.running.limits import Limits
from localjudge.running.parallel import Cores
from localjudge.running.programs import NO_INPUT, Program, record, warm_up
from localjudge.solutions import SavedOutputs, Solution
from localjudge.support.faults import Fault
from localjudge.support.files import is_hidden, names_in, require_plain, require_utf8
from localjudge.support.lifetime import scratch
from localjudge.verdicts import Job, require_distinct

_STDIN = Path("/dev/stdin")


class Plan(NamedTuple):
    jobs: list[Job]
    solutions: Sequence[Solution]
    case_files: list[Path]
    """Those of every case that was found, chosen or not."""
    reference: Program | None = None
    """The program that has yet to write the expected files."""

    def files_read(self) -> Iterator[str | Path]:
        yield from self.case_files
        for solution in filter(None, [*self.solutions, self.reference]):
            yield solution.label
            if isinstance(solution, SavedOutputs):
                yield from solution.files.values()
            elif isinstance(solution, Program):
                yield from (shutil.which(solution.command[0]) or "", *solution.command)

    def answered_jobs(self, limits: Limits, cores: Cores) -> list[Job]:
        if not (reference := self.reference):
            return self.jobs
        cases, folder = list(dict.fromkeys(case for _, case in self.jobs)), scratch()
        answers = {case: folder / str(number) for number, case in enumerate(cases)}

        def answer(case: Case) -> None:
            record(reference, case.input, answers[case], limits, str(case.input))

        cores.map(answer, cases)
        return [(solution, case._replace(expected=answers[case])) for solution, case in self.jobs]


def plan(options: Namespace, known: Sequence[Problem], cores: Cores, guards: ExitStack) -> Plan:
    """From here until `guards` closes, the cases are kept safe."""
    has_theirs = bool(options.cmd or options.source or options.outputs)
    has_reference = options.reference is not None
    if options.files:
        if has_theirs or has_reference or options.problems or options.cases or options.case:
            raise Fault("--files compares two files, so it takes no PROBLEM, solution or case")
        return _plan_files(*options.files)

    reference_runs = has_reference and not os.path.isdir(options.reference)
    helper_runs = reference_runs or options.checker or options.validator
    if runs_programs := options.cmd or options.source or not options.outputs or helper_runs:
        warm_up()
    for_any_contest = has_theirs and options.cases and not options.problems
    problems = [] if for_any_contest else select_problems(options.problems, known)
    needs_one = has_theirs or has_reference or options.cases or not known
    if needs_one and not for_any_contest and len(problems) != 1:
        ways = "give --cases together with --cmd, --source or --outputs"
        raise Fault(f"name one PROBLEM, or {ways}" if known else f"{ways}, or give --files")
    problem = problems[0] if len(problems) == 1 else None
    if options.cases:
        found = find_cases(options.cases, problem, inputs_alone=has_reference)
    else:
        found = [case for problem in problems for case in stored_cases(problem)]
    files = [file for case in found for file in (case.input, case.expected)]
    cases = _chosen(found, options.case)

    reference = None
    if has_reference and not reference_runs:
        saved = solutions.from_outputs(options.reference, found, [".out", ".ans"]).files
        cases = [case._replace(expected=_saved_answer(saved[case.name])) for case in cases]
        files += saved.values()
    if runs_programs:
        guards.enter_context(kept_safe(files))  # Before building, which may try a program out.
    if reference_runs:
        settings = settings_from(options)
        reference = solutions.from_source_or_executable(options.reference, settings, problem)

    if has_theirs:
        theirs = _their_solutions(options, found, problem, cores)
        jobs = [(solution, case) for case in cases for solution in theirs]
        return Plan(jobs, theirs, files, reference)
    ours = {problem: problem.solution() for problem in problems}
    jobs = [(ours[case.problem], case) for case in cases if case.problem]
    return Plan(jobs, list(ours.values()), files, reference)


def _chosen(cases: list[Case], names: list[str]) -> list[Case]:
    for name in names:
        if not any(name in (case.name, case.short_name) for case in cases):
            raise Fault(f"no case is called '{name}'; a name looks like '{cases[0].name}'")
    return [case for case in cases if not names or case.name in names or case.short_name in names]


def _saved_answer(file: Path) -> Path:
    if not file.is_file():
        raise Fault(f"the reference lacks a case: no file {file}")
    return require_utf8(file)


def _their_solutions(
    options: Namespace, cases: list[Case], problem: Problem | None, cores: Cores
) -> list[Solution]:
    sources: list[str] = []
    for name in options.source:
        sources += solutions.contestants_in(name) if os.path.isdir(name) else [name]
    label, times = Counter(options.cmd + sources + options.outputs).most_common(1)[0]
    if times > 1:
        raise Fault(f"'{label}' is given twice")

    def built(name: str) -> Solution:
        make = solutions.from_source if name in options.source else solutions.from_contestant
        return make(name, settings_from(options), problem)

    return [
        *map(solutions.from_command, options.cmd),
        *cores.map(built, sources),
        *(solutions.from_outputs(folder, cases, [".out"]) for folder in options.outputs),
    ]


def _plan_files(expected: str, actual: str) -> Plan:
    left, right = (_STDIN if name == "-" else Path(name) for name in (expected, actual))
    require_distinct(left, right)
    if left.is_dir() != right.is_dir():
        raise Fault(f"--files takes two files or two folders, not {expected} and {actual}")
    if not left.is_dir():
        pairs = {str(Path(expected)): (_rereadable(left), _rereadable(right))}
    else:
        sides = [(side, name) for side in (left, right) for name in names_in(side)]
        names = {name for side, name in sides if not is_hidden(name) and require_plain(side / name)}
        pairs = {name: (left / name, right / name) for name in sorted(names)}
    if not pairs:
        raise Fault(f"{expected} and {actual} hold no files to compare")
    outputs = SavedOutputs(str(Path(actual)), {name: pair[1] for name, pair in pairs.items()})
    cases = [Case(None, name, NO_INPUT, require_utf8(pair[0])) for name, pair in pairs.items()]
    files = [left, right, *(case.expected for case in cases)]
    return Plan([(outputs, case) for case in cases], [outputs], files)


def _rereadable(path: Path) -> Path:
    """A pipe, such as `<(./mine)`, would be empty and so equal to another the second time."""
    if path != _STDIN and not path.is_fifo():
        if not path.is_file():
            raise Fault(f"{path} is not a file or a pipe")
        return path
    copy = scratch() / path.name
    with sys.stdin.buffer if path == _STDIN else path.open("rb") as source, copy.open("wb") as sink:
        shutil.copyfileobj(source, sink)
    return copy
