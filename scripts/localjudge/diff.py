"""A local judge: runs solutions on cases and compares their output with the expected files."""

import os
import shutil
from argparse import Namespace
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from localjudge import solutions
from localjudge.cases import Case, find_cases, stored_cases
from localjudge.comparing.difference import require_distinct, require_utf8
from localjudge.exiting import Fault, Once, Parser, positive_integer, result_of, run_script, scratch
from localjudge.options import CMD_HELP, SOURCE_HELP, add_rules, rules_from
from localjudge.problem import Problem, select_problems
from localjudge.reporting.files import as_json, as_junit
from localjudge.reporting.terminal import print_report, with_progress
from localjudge.running.programs import UNLIMITED
from localjudge.solutions import SavedOutputs, Solution
from localjudge.verdicts import Rules, judge

Job = tuple[Solution, Case]


def parse_options(known: Sequence[Problem]) -> Namespace:
    exits = "Exit status: 0 all accepted, 1 some case not accepted, 2 a usage, build or data fault."
    parser = Parser(description=__doc__, epilog=exits)
    every = f"{', '.join(problem.name for problem in known)} (default: all)"
    parser.add_argument("problems", nargs="*", metavar="PROBLEM", help=every)

    group = parser.add_argument_group("what to judge in place of our binaries; each may repeat")
    for flag, value, text in (
        ("--cmd", "COMMAND", CMD_HELP),
        ("--source", "FILE", SOURCE_HELP),
        ("--outputs", "DIR", "a folder of saved outputs, CASE.out"),
    ):
        group.add_argument(flag, metavar=value, action="append", default=[], help=text)

    add = parser.add_argument_group("cases").add_argument
    add("--cases", metavar="DIR", action=Once, type=Path, help="any .in and .ans or .out files")
    add("--case", metavar="NAME", action="append", default=[], help="only this case; may repeat")
    pair = ("EXPECTED", "ACTUAL")
    add("--files", metavar=pair, nargs=2, action=Once, type=Path, help="just compare two files")
    add_rules(parser)

    add = parser.add_argument_group("for CI").add_argument
    add("--json", metavar="FILE", type=Path, help="also write the results as JSON")
    add("--junit", metavar="FILE", type=Path, help="also write the results as JUnit XML")
    add("-j", "--jobs", metavar="N", type=positive_integer, default=1, help="run N cases at once")
    return parser.parse_intermixed_args()


def plan(options: Namespace, known: Sequence[Problem]) -> list[Job]:
    has_theirs = bool(options.cmd or options.source or options.outputs)
    if options.files:
        if has_theirs or options.problems or options.cases or options.case:
            raise Fault("--files compares two files, so it takes no PROBLEM, solution or case")
        return [plan_files(*options.files)]

    problems = select_problems(options.problems, known)
    for_any_contest = has_theirs and options.cases and not options.problems
    if (has_theirs or options.cases) and len(problems) > 1 and not for_any_contest:
        raise Fault("name one PROBLEM, or give --cases together with --cmd, --source or --outputs")
    if options.cases:
        every_case = find_cases(options.cases, None if for_any_contest else problems[0])
    else:
        every_case = [case for problem in problems for case in stored_cases(problem)]
    cases = select_cases(every_case, options.case)

    if not has_theirs:
        ours = {problem.name: problem.solution() for problem in problems}
        return [(ours[case.problem.name], case) for case in cases if case.problem]
    labels = options.cmd + options.source + options.outputs
    if repeated := next((label for label in labels if labels.count(label) > 1), None):
        raise Fault(f"'{repeated}' is given twice")
    theirs: list[Solution] = [
        *map(solutions.from_command, options.cmd),
        *map(solutions.from_source, options.source),
        *(solutions.from_outputs(folder, every_case) for folder in options.outputs),
    ]
    return [(solution, case) for case in cases for solution in theirs]


def select_cases(cases: list[Case], names: list[str]) -> list[Case]:
    def is_called(case: Case, name: str) -> bool:
        return name in (case.name, case.short_name)

    for name in names:
        if not any(is_called(case, name) for case in cases):
            raise Fault(f"no case is called '{name}'; a name looks like '{cases[0].name}'")
    return [case for case in cases if not names or any(is_called(case, name) for name in names)]


def plan_files(expected: Path, actual: Path) -> Job:
    require_distinct(expected, actual)
    case = Case(None, str(expected), Path(os.devnull), rereadable(expected))
    require_utf8(case.expected)
    return SavedOutputs(str(actual), {case.name: rereadable(actual)}), case


def rereadable(path: Path) -> Path:
    """A pipe, such as `<(./mine)`, would be empty and so equal to another the second time."""
    if not path.is_fifo():
        if not path.is_file():
            raise Fault(f"{path} is not a file or a pipe")
        return path
    copy = scratch() / path.name
    with path.open("rb") as source, copy.open("wb") as sink:
        shutil.copyfileobj(source, sink)
    return copy


def main(known: Sequence[Problem]) -> int:
    options = parse_options(known)
    wanted = ((options.json, as_json), (options.junit, as_junit))
    reports = [(path, render) for path, render in wanted if path]
    for path, _ in reports:
        # Emptied now, so that an earlier run's pass cannot outlive a fault in this one.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("")

    jobs, rules = plan(options, known), rules_from(options)
    if options.files:
        rules = Rules(UNLIMITED, rules.comparison)
    pool = ThreadPoolExecutor(options.jobs)
    try:
        futures = [pool.submit(judge, solution, case, rules) for solution, case in jobs]
        results = list(with_progress(map(result_of, futures), len(jobs)))
    finally:
        pool.shutdown(cancel_futures=True)

    for path, render in reports:
        path.write_text(render(results), encoding="utf-8")
    print_report(results)
    return 0 if all(result.accepted for result in results) else 1


def command(known: Sequence[Problem] = ()) -> None:
    run_script(lambda: main(known))
