"""The problem's rules, as the options that judging and stress testing share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import get_args

from localjudge.commands.parsing import Once
from localjudge.comparing.comparison import Comparison, Mode
from localjudge.comparing.tolerance import Tolerance, allowed_error
from localjudge.rules import Decider, RuleFlags
from localjudge.running.limits import Limits, positive_number
from localjudge.solutions.compiling import Library, require_known_standards
from localjudge.support.faults import Fault


def _limit(text: str) -> float:
    number = positive_number(text)
    if number is None:
        raise ArgumentTypeError(f"expected a number above 0, found {text!r}")
    return number


def _tolerance(text: str) -> Tolerance:
    number = allowed_error(text)
    if number is None:
        raise ArgumentTypeError(f"expected a number from 0 up, such as 1e-6, found {text!r}")
    return Tolerance(absolute=number, relative=number)


def add_rules(parser: ArgumentParser) -> None:
    about = "A flag beats the problem package; one for comparing replaces its whole comparison."
    add = parser.add_argument_group("apply the problem's rules", about).add_argument
    usual = Limits()
    text = f"time for a case, less any wait for a core (default: the package's, or {usual.seconds})"
    add("--time-limit", metavar="SECONDS", type=_limit, help=text)
    text = f"resident memory for a case (default: the package's, or {usual.memory_mb})"
    add("--memory-limit", metavar="MB", type=_limit, help=text)
    text = f"standard output for a case (default: the package's, or {usual.output_mb})"
    add("--output-limit", metavar="MB", type=_limit, help=text)
    text = "the standard for Rust, C or C++, such as 2024, c99 or c++11; once for each"
    add("--std", metavar="NAME", action="append", default=[], help=text)
    text = (
        "lines (default with no package): by bytes, but CRLF equals LF and a byte-order mark is "
        "ignored; exact: by bytes; trimmed: as lines, but white space at the ends of lines and of "
        "the file is ignored; tokens: the words between white space"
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
        comparison=_comparison(flags) if comparing else None,
        standards=flags.std,
        library=library,
        are_offered=True,
    )


def _comparison(flags: Namespace) -> Comparison | Decider:
    if flags.checker is not None:
        return Decider("checker", flags.checker)
    if flags.validator is not None:
        return Decider("validator", flags.validator)
    return Comparison(flags.compare or "lines", flags.ignore_case, flags.tolerance)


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
