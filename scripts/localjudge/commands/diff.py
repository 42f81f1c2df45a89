"""A local judge: runs solutions on cases and compares their output with the expected files."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from localjudge.commands.options import (
    CMD_HELP,
    PROGRAM_HELP,
    SOURCE_HELP,
    Once,
    Parser,
    add_rules,
    positive_integer,
    problem_help,
    require_consistent_rules,
    rules_from,
)
from localjudge.commands.planning import plan
from localjudge.problem import Problem
from localjudge.reporting.destinations import EarlierReports, prepare, write_reports
from localjudge.reporting.terminal import print_brief, print_full
from localjudge.running.limits import UNLIMITED
from localjudge.running.parallel import Cores
from localjudge.support.lifetime import run_script
from localjudge.support.text import shell_path
from localjudge.verdicts import Result, judge_all

_USAGE = """%(prog)s [PROBLEM ...] [--cases DIR] [--source FILE | --cmd COMMAND] [options]
       %(prog)s --files EXPECTED ACTUAL [options]"""
_EXITS = "Exit status: 0 all accepted, 1 some case not accepted, 2 a usage, build or data fault."


def command(known: Sequence[Problem] = ()) -> None:
    run_script(lambda: _main(known))


def _parse_options(known: Sequence[Problem]) -> Namespace:
    parser = Parser(__doc__, f"{PROGRAM_HELP} {_EXITS}", _USAGE)
    text = problem_help(known) + " (default: all)" * bool(known)
    parser.add_argument("problems", nargs="*", metavar="PROBLEM", help=text)

    add = parser.add_argument_group("judge a solution (all but --cases may repeat)").add_argument
    text = f"{SOURCE_HELP}, or a folder of them"
    add("--source", metavar="FILE", action="append", default=[], help=text)
    add("--cmd", metavar="COMMAND", action="append", default=[], help=CMD_HELP)
    text = "inputs and expected files, such as NAME.in and NAME.ans, at any depth"
    add("--cases", metavar="DIR", action=Once, type=Path, help=text)
    add("--case", metavar="NAME", action="append", default=[], help="only this case")

    add_rules(parser)

    add = parser.add_argument_group("compare outputs").add_argument
    text = "two files, or two folders paired by path; - is standard input"
    add("--files", metavar=("EXPECTED", "ACTUAL"), nargs=2, action=Once, help=text)
    text = "judge a folder of saved outputs, CASE.out; may repeat"
    add("--outputs", metavar="DIR", action="append", default=[], help=text)
    text = "its outputs stand in for the expected files"
    add("--reference", metavar="PROGRAM_OR_DIR", action=Once, help=text)

    add = parser.add_argument_group("judge a class (--source DIR)").add_argument
    add("--brief", action="store_true", help="each solution's smallest failure, then a ranking")
    add("--fail-fast", action="store_true", help="stop each solution at its first failure")
    text = "run N cases at once, one a core at most"
    add("-j", "--jobs", metavar="N", type=positive_integer, default=1, help=text)

    add = parser.add_argument_group("report in CI").add_argument
    add("--markdown", metavar="FILE", type=Path, help="append the brief report as Markdown")
    add("--junit", metavar="FILE", type=Path, help="write the results as JUnit XML")
    add("--json", metavar="FILE", type=Path, help="write the results as JSON")
    return parser.parse_intermixed_args()


def _main(known: Sequence[Problem]) -> int:
    with ExitStack() as guards:
        with EarlierReports(sys.argv[1:]) as earlier:
            options = _parse_options(known)
            require_consistent_rules(options)
            cores = Cores(options.jobs)
            planned, rules = plan(options, known, cores, guards), rules_from(options)
            reports = {flag: getattr(options, flag) for flag in ("json", "junit", "markdown")}
            if reports := {flag: path for flag, path in reports.items() if path}:
                decider = options.checker or options.validator or ""
                prepare(reports, [*planned.files_read(), decider], earlier)

        jobs = planned.answered_jobs(rules.limits, cores)
        rules = rules._replace(limits=UNLIMITED) if options.files else rules
        results = judge_all(jobs, rules, cores, options.fail_fast)

    notes = _package_note(results, known)
    write_reports(reports, results, notes)
    (print_brief if options.brief else print_full)(results, notes)
    return 0 if all(result.accepted for result in results) else 1


def _package_note(results: list[Result], known: Sequence[Problem]) -> list[str]:
    """A failure inside someone else's problem package may be only for want of its rules."""
    failed = {r.case.input.parent for r in results if r.failed and r.verdict != "CE"}
    folders = {Path(os.path.abspath(folder), "case") for folder in failed}
    packages = {up.parent for folder in folders for up in folder.parents if up.name == "data"}
    for package in sorted(packages - {problem.folder for problem in known}):
        if (settings := package / "problem.yaml").is_file():
            return [
                f"The limits and comparison in {shell_path(settings)} were not applied.",
                "Give them with --time-limit, --memory-limit, --compare, --ignore-case, "
                "--tolerance or --validator.",
            ]
    return []
