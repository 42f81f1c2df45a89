"""The problem's rules, as the options that judging and stress testing share."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple, get_args

from localjudge import solutions
from localjudge.commands.parsing import Once
from localjudge.comparing.checkers import Checker, Role
from localjudge.comparing.comparison import Comparison, Mode
from localjudge.comparing.tolerance import as_number
from localjudge.notes import Kind, Note
from localjudge.running.limits import Limits
from localjudge.solutions.compiling import Library, Settings, require_known_standards
from localjudge.support.faults import Fault
from localjudge.verdicts import Rules


def _positive_number(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise ArgumentTypeError(f"expected a number above 0, found {text!r}")


def _tolerance(text: str) -> Decimal:
    number = as_number(text)
    if number is None or number < 0:
        raise ArgumentTypeError(f"expected a number from 0 up, such as 1e-6, found {text!r}")
    return number


class RuleFlags(NamedTuple):
    """The problem's rules as they were given, before any program is built."""

    limits: Limits
    comparison: Comparison
    deciders: dict[Role, str]
    """The checker or the validator, if there is one."""
    settings: Settings
    by_default: set[str]
    """The verdicts that no flag has given a rule for."""

    def built(self) -> Rules:
        for role, name in self.deciders.items():
            program = solutions.helper(name, self.settings)
            checker = Checker(role, program, self.limits.for_helpers(program.spare_mb))
            return Rules(self.limits, checker, list(program.notes))
        tolerance = self.comparison.tolerance or 0
        notes = [Note(Kind.LOOSE_TOLERANCE, f"{tolerance:g}")] if tolerance >= 1 else []
        return Rules(self.limits, self.comparison, notes)


def add_rules(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("apply the problem's rules").add_argument
    for flag, unit, field, meaning in (
        ("--time-limit", "SECONDS", "seconds", "wall-clock time"),
        ("--memory-limit", "MB", "memory_mb", "resident memory"),
        ("--output-limit", "MB", "output_mb", "standard output"),
    ):
        text = f"{meaning} for a case (default {getattr(Limits(), field)})"
        add(flag, dest=field, metavar=unit, type=_positive_number, help=text)
    text = "the standard for Rust, C or C++, such as 2024, c99 or c++11; once for each"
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


def rule_flags(flags: Namespace, library: Library | None) -> RuleFlags:
    comparing = _flags_for_comparing(flags)
    if flags.std and not (flags.source or flags.reference):
        raise Fault("--std is for source files, and none is given")
    require_known_standards(flags.std)
    limits = Limits(**{key: n for key, n in vars(flags).items() if key in Limits._fields and n})
    programs: dict[Role, str | None] = {"checker": flags.checker, "validator": flags.validator}
    deciding: dict[str, object] = {"WA": comparing, "PE": comparing}
    deciding |= {"TLE": flags.seconds, "MLE": flags.memory_mb, "OLE": flags.output_mb}
    deciding["RE"] = any(deciding.values())
    return RuleFlags(
        limits,
        Comparison(flags.compare or "lines", flags.ignore_case, flags.tolerance),
        {role: name for role, name in programs.items() if name is not None},
        Settings(flags.std, limits.memory_mb, library, offers_std=True),
        {verdict for verdict, flag in deciding.items() if not flag},
    )


def _flags_for_comparing(flags: Namespace) -> list[str]:
    """Those that were given, which must agree."""
    values = {
        "--checker": flags.checker,
        "--validator": flags.validator,
        f"--compare {flags.compare}": flags.compare,
        "--tolerance": flags.tolerance,
        "--ignore-case": flags.ignore_case or None,
    }
    given = [flag for flag, value in values.items() if value is not None]
    if len(given) > 1 and given[0] in ("--checker", "--validator", "--compare exact"):
        raise Fault(f"{given[0]} contradicts {given[1]}")
    if "--tolerance" in given and flags.compare not in (None, "tokens"):
        raise Fault(f"--tolerance compares words, which contradicts --compare {flags.compare}")
    return given
