"""The problem's rules, as the options that judging and stress testing share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple, get_args

from localjudge import solutions
from localjudge.commands.parsing import Once
from localjudge.comparing.checkers import Checker, Role
from localjudge.comparing.comparison import Comparison, Mode
from localjudge.comparing.tolerance import as_number
from localjudge.notes import Kind, Note
from localjudge.problem_yaml import package_limits
from localjudge.running.limits import Limits, positive_number
from localjudge.solutions.compiling import Library, Settings, require_known_standards
from localjudge.support.faults import Fault
from localjudge.verdicts import Rules


def _limit(text: str) -> float:
    number = positive_number(text)
    if number is None:
        raise ArgumentTypeError(f"expected a number above 0, found {text!r}")
    return number


def _tolerance(text: str) -> Decimal:
    number = as_number(text)
    if number is None or number < 0:
        raise ArgumentTypeError(f"expected a number from 0 up, such as 1e-6, found {text!r}")
    return number


class Decider(NamedTuple):
    """A checker or a validator, as the command line names it."""

    role: Role
    name: str


class RuleFlags(NamedTuple):
    """The problem's rules as they were given, before any file is read or program built."""

    seconds: float | None
    memory_mb: float | None
    output_mb: float
    comparison: Comparison
    decider: Decider | None
    chose_comparison: bool
    standards: list[str]
    library: Library | None

    def limits(self, problem_yaml: Path | None) -> tuple[Limits, list[Note]]:
        """Each is its flag's, or else the package's, or else the usual one."""
        limits, notes = package_limits(problem_yaml, self.seconds, self.memory_mb)
        return limits._replace(output_mb=self.output_mb), notes

    def settings(self, limits: Limits) -> Settings:
        return Settings(self.standards, limits.memory_mb, self.library, offers_std=True)

    def built(self, limits: Limits) -> Rules:
        if self.decider:
            program = solutions.helper(self.decider.name, self.settings(limits))
            checker = Checker(self.decider.role, program, limits.for_helpers())
            return Rules(limits, checker, list(program.notes))
        tolerance = self.comparison.tolerance or 0
        notes = [Note(Kind.LOOSE_TOLERANCE, f"{tolerance:g}")] if tolerance >= 1 else []
        return Rules(limits, self.comparison, notes)


def add_rules(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("apply the problem's rules").add_argument
    usual = Limits()
    text = f"wall-clock time for a case (default: as in problem.yaml, or {usual.seconds})"
    add("--time-limit", metavar="SECONDS", type=_limit, help=text)
    text = f"resident memory for a case (default: as in problem.yaml, or {usual.memory_mb})"
    add("--memory-limit", metavar="MB", type=_limit, help=text)
    text = f"standard output for a case (default {usual.output_mb})"
    add("--output-limit", metavar="MB", type=_limit, default=usual.output_mb, help=text)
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
    return RuleFlags(
        seconds=flags.time_limit,
        memory_mb=flags.memory_limit,
        output_mb=flags.output_limit,
        comparison=Comparison(flags.compare or "lines", flags.ignore_case, flags.tolerance),
        decider=_decider(flags),
        chose_comparison=bool(comparing),
        standards=flags.std,
        library=library,
    )


def _decider(flags: Namespace) -> Decider | None:
    if flags.checker is not None:
        return Decider("checker", flags.checker)
    if flags.validator is not None:
        return Decider("validator", flags.validator)
    return None


def _flags_for_comparing(flags: Namespace) -> list[str]:
    """Those that were given, which must agree."""
    is_given = {
        "--checker": flags.checker is not None,
        "--validator": flags.validator is not None,
        f"--compare {flags.compare}": flags.compare is not None,
        "--tolerance": flags.tolerance is not None,
        "--ignore-case": flags.ignore_case,
    }
    given = [flag for flag in is_given if is_given[flag]]
    if len(given) > 1 and given[0] in ("--checker", "--validator", "--compare exact"):
        raise Fault(f"{given[0]} contradicts {given[1]}")
    if "--tolerance" in given and flags.compare not in (None, "tokens"):
        raise Fault(f"--tolerance compares words, which contradicts --compare {flags.compare}")
    return given
