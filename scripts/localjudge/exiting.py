"""How every script starts and ends: exit codes, signals and temporary files."""

import argparse
import io
import math
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from pathlib import Path
from types import FrameType
from typing import NoReturn, TypeVar

from localjudge.escaping import indented, visible

Value = TypeVar("Value")

stopping = threading.Event()
"""Set on Ctrl-C and its kin. Whoever is watching a process must then end it."""


class Fault(Exception):
    """A usage, build or data fault. `detail` is lines that are already safe to print."""

    def __init__(self, message: str, detail: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.detail = list(detail)


class Once(argparse.Action):
    """For an option whose first value would otherwise be dropped, and so never judged."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        options: argparse.Namespace,
        value: object,
        flag: str | None = None,
    ) -> None:
        if getattr(options, self.dest) is not None:
            parser.error(f"{flag} may be given only once")
        setattr(options, self.dest, value)


class Parser(argparse.ArgumentParser):
    def __init__(self, description: str | None, epilog: str | None = None) -> None:
        super().__init__(description=description, epilog=epilog, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        super().error(visible(message))


def positive_number(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a number above 0, found {text!r}")


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, found {text!r}")
    return int(text)


def scratch() -> Path:
    """A new folder that lasts until the script ends."""
    return Path(tempfile.mkdtemp())


def result_of(future: Future[Value]) -> Value:
    """Python can miss a signal that comes just as a wait begins, so this wait keeps waking."""
    while not future.done():
        wait([future], timeout=0.1)
    return future.result()


def run_script(main: Callable[[], int]) -> NoReturn:
    """Exit with `main`'s code, or 2 for a fault, or 128 plus the signal that stopped it."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # Under nohup.
            signal.signal(number, _stop)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        with tempfile.TemporaryDirectory(prefix="judging-") as folder:
            # Compilers use it too, and one that is killed cannot tidy up.
            os.environ["TMPDIR"] = tempfile.tempdir = folder
            sys.exit(main())
    except BrokenPipeError:
        os._exit(128 + signal.SIGPIPE)  # A normal exit would try the pipe again, and complain.
    except Fault as fault:
        _fail(str(fault), fault.detail)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), [])


def _stop(number: int, _frame: FrameType | None) -> None:
    if not stopping.is_set():  # A second Ctrl-C must not cut the tidying short.
        stopping.set()
        sys.exit(128 + number)


def _fail(message: str, detail: list[str]) -> NoReturn:
    heading = f"{Path(sys.argv[0]).name}: {visible(message)}"
    print(heading, *indented(detail), sep="\n", file=sys.stderr, flush=True)
    os._exit(2)  # If standard output is what failed, a normal exit would fail on it again.
