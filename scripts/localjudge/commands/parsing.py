"""Reads a script's command line."""

import sys
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from typing import NoReturn

from localjudge.checkout import Checkout
from localjudge.support.faults import Fault
from localjudge.support.text import visible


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


def problem_help(checkout: Checkout) -> str:
    names = visible(", ".join(checkout.names())).replace("%", "%%")
    return names or "a stored problem; only in the checkout"
