"""The options that diff.py and stress.py share."""

from argparse import ArgumentParser, Namespace
from typing import get_args

from localjudge.comparing.difference import Mode
from localjudge.exiting import positive_number
from localjudge.running.programs import Limits
from localjudge.verdicts import Rules

CMD_HELP = "a program, split into words as a shell would; no shell is run"
SOURCE_HELP = "a .rs, .c, .cpp or .py file, compiled with usual judge flags"


def add_rules(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("rules")
    for flag, unit, default, meaning in (
        ("--time-limit", "SECONDS", Limits.seconds, "wall-clock time"),
        ("--memory-limit", "MB", Limits.memory_mb, "resident memory"),
        ("--output-limit", "MB", Limits.output_mb, "standard output"),
    ):
        text = f"{meaning} for a case (default {default})"
        group.add_argument(flag, metavar=unit, type=positive_number, default=default, help=text)
    group.add_argument(
        "--compare",
        choices=get_args(Mode),
        default="lines",
        help="lines (default): by bytes, but CRLF equals LF and a byte-order mark is ignored; "
        "exact: by bytes; tokens: the words between white space",
    )


def rules_from(options: Namespace) -> Rules:
    limits = Limits(options.time_limit, options.memory_limit, options.output_limit)
    return Rules(limits, options.compare)
