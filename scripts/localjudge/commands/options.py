"""Reading the command line, and the options that judging and stress testing share."""

import math
import sys
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from typing import NoReturn, get_args

from localjudge.comparing import Referee
from localjudge.comparing.checkers import Checker, Role
from localjudge.comparing.comparison import Comparison, Mode
from localjudge.comparing.tolerance import as_number
from localjudge.problem import Problem
from localjudge.running.limits import Limits
from localjudge.solutions import from_source_or_executable
from localjudge.solutions.languages import LANGUAGES, Settings, require_known_standards
from localjudge.support.faults import Fault
from localjudge.verdicts import Rules

CMD_HELP = "a program, split into words as a shell would; no shell is run"
SOURCE_HELP = f"a source file ({' '.join(LANGUAGES)}), built as judges do"
PROGRAM_HELP = "A PROGRAM is a source file or an executable."


class Parser(ArgumentParser):
    def __init__(
        self, description: str | None, epilog: str | None = None, usage: str | None = None
    ) -> None:
        super().__init__(description=description, epilog=epilog, usage=usage, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        raise Fault(f"error: {message}")


class Once(Action):
    """For an option whose first value would otherwise be dropped, and so never judged."""

    def __call__(
        self, parser: ArgumentParser, options: Namespace, value: object, flag: str | None = None
    ) -> None:
        if getattr(options, self.dest) is not None:
            parser.error(f"{flag} may be given only once")
        setattr(options, self.dest, value)


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError(f"expected a whole number above 0, found {text!r}")
    return int(text)


def _positive_number(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise ArgumentTypeError(f"expected a number above 0, found {text!r}")


def _tolerance(text: str) -> Decimal:
    if (number := as_number(text)) is None or number < 0:
        raise ArgumentTypeError(f"expected a number from 0 up, such as 1e-6, found {text!r}")
    return number


def problem_help(known: Sequence[Problem]) -> str:
    return ", ".join(problem.name for problem in known) or "a stored problem; only in the checkout"


def add_rules(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("apply the problem's rules").add_argument
    for flag, unit, default, meaning in (
        ("--time-limit", "SECONDS", Limits().seconds, "wall-clock time"),
        ("--memory-limit", "MB", Limits().memory_mb, "resident memory"),
        ("--output-limit", "MB", Limits().output_mb, "standard output"),
    ):
        text = f"{meaning} for a case (default {default})"
        add(flag, metavar=unit, type=_positive_number, default=default, help=text)
    text = "the standard for C or C++, such as c99 or c++11; once for each"
    add("--std", metavar="NAME", action="append", default=[], help=text)
    text = (
        "lines (default): by bytes, but CRLF equals LF and a byte-order mark is ignored; "
        "exact: by bytes; trimmed: as lines, but white space at the ends of lines and of the "
        "file is ignored; tokens: the words between white space"
    )
    add("--compare", metavar="MODE", choices=get_args(Mode), help=text)
    add("--ignore-case", action="store_true", help="YES equals Yes")
    text = "compare words, and numbers within this error, absolute or relative"
    add("--tolerance", metavar="EPS", type=_tolerance, help=text)
    add("--checker", metavar="PROGRAM", action=Once, help="decides, by testlib's convention")
    add("--validator", metavar="PROGRAM", action=Once, help="decides, by ICPC's convention")


def require_consistent_rules(options: Namespace) -> None:
    given = {
        "--checker": options.checker is not None,
        "--validator": options.validator is not None,
        f"--compare {options.compare}": options.compare is not None,
        "--tolerance": options.tolerance is not None,
        "--ignore-case": options.ignore_case,
    }
    flags = [flag for flag, is_given in given.items() if is_given]
    if len(flags) > 1 and flags[0] in ("--checker", "--validator", "--compare exact"):
        raise Fault(f"{flags[0]} contradicts {flags[1]}")
    if given["--tolerance"] and options.compare not in (None, "tokens"):
        raise Fault(f"--tolerance compares words, which contradicts --compare {options.compare}")
    if options.std and not (options.source or options.reference):
        raise Fault("--std is for source files, and none is given")
    require_known_standards(options.std)


def settings_from(options: Namespace) -> Settings:
    return Settings(options.std, options.memory_limit)


def rules_from(options: Namespace) -> Rules:
    limits = Limits(options.time_limit, options.memory_limit, options.output_limit)
    referee: Referee = Comparison(
        options.compare or "lines", options.ignore_case, options.tolerance
    )
    for role in get_args(Role):
        if (name := getattr(options, role)) is not None:
            program = from_source_or_executable(name, Settings(), None)
            referee = Checker(role, program, limits.for_helpers())
    return Rules(limits, referee)
