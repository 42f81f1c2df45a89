"""The command line of judge-diff, as typed values."""

import os
import shlex
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from localjudge.checkout import Checkout
from localjudge.commands import CMD_HELP, PROGRAM_HELP, SOURCE_HELP
from localjudge.commands.parsing import Once, Parser, positive_integer, problem_help
from localjudge.commands.rules import add_rules, rule_flags
from localjudge.problem import Problem
from localjudge.rules import RuleFlags
from localjudge.running.parallel import CORES
from localjudge.solutions import Given
from localjudge.support.faults import Fault

_ABOUT = "A local judge: runs solutions on cases and compares their output with the expected files."
_USAGE = """%(prog)s [PROBLEM ...] [--cases DIR] [--source FILE | --cmd COMMAND] [options]
       %(prog)s --files EXPECTED ACTUAL [options]"""
_EXITS = "Exit status: 0 all accepted, 1 some case not accepted, 2 a usage, build or data fault."


class Options(NamedTuple):
    files: tuple[str, str] | None
    given: Given
    problems: Sequence[Problem]
    """Several only when their own solutions are judged on their stored cases."""
    names_problems: bool
    cases: Path | None
    case_names: list[str]
    reference: str | None
    rules: RuleFlags
    jobs: int
    fail_fast: bool
    brief: bool
    reports: dict[str, Path]
    """By their flags."""

    @property
    def problem(self) -> Problem | None:
        return self.problems[0] if len(self.problems) == 1 else None

    @property
    def reference_folder(self) -> str | None:
        """The reference, if it is saved outputs and not a program."""
        if self.reference and os.path.isdir(self.reference):
            return self.reference
        return None

    @property
    def saved_outputs(self) -> list[str]:
        """The folders of them, whether they are judged or are the reference."""
        if self.reference_folder:
            return [*self.given.outputs, self.reference_folder]
        return self.given.outputs


def parse(arguments: list[str], checkout: Checkout) -> Options:
    flags = _parser(checkout).parse_intermixed_args(arguments)
    reports = {"json": flags.json, "junit": flags.junit, "markdown": flags.markdown}
    return Options(
        rules=rule_flags(flags, checkout.library),
        files=tuple(flags.files) if flags.files else None,
        given=Given(flags.cmd, flags.source, flags.outputs),
        problems=_problems(flags, checkout),
        names_problems=bool(flags.problems),
        cases=flags.cases,
        case_names=flags.case,
        reference=flags.reference,
        jobs=min(flags.jobs, CORES),
        fail_fast=flags.fail_fast,
        brief=flags.brief,
        reports={flag: path for flag, path in reports.items() if path},
    )


def _parser(checkout: Checkout) -> Parser:
    parser = Parser(_ABOUT, f"{PROGRAM_HELP} {_EXITS}", _USAGE)
    text = problem_help(checkout) + (" (default: all)" if checkout.names() else "")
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
    text = "two files, or two folders paired by path or by case; - is standard input"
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
    return parser


def _problems(flags: Namespace, checkout: Checkout) -> Sequence[Problem]:
    has_solutions = flags.cmd or flags.source or flags.outputs
    wants_one = has_solutions or flags.cases or flags.reference is not None
    if flags.files and (wants_one or flags.problems or flags.case):
        raise Fault("--files compares two files, so it takes no PROBLEM, solution or case")
    if flags.files or (has_solutions and flags.cases and not flags.problems):
        return []
    known = checkout.names()
    paths = [name for name in flags.problems if Path(name).exists()]
    if len(paths) == 2 and any(path not in known for path in paths):
        raise Fault(f"to compare two files or folders, give --files {shlex.join(paths)}")
    problems = checkout.select(flags.problems)
    if not problems or (wants_one and len(problems) > 1):
        ways = "give --cases together with --cmd, --source or --outputs"
        raise Fault(f"name one PROBLEM, or {ways}" if known else f"{ways}, or give --files")
    return problems
