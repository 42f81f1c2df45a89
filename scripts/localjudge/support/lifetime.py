"""A script from start to end: its streams, its scratch folders, signals, and its exit status."""

import io
import os
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import FrameType
from typing import NoReturn

from localjudge.support.faults import Fault, as_fault, warn

stopping = threading.Event()
"""Set on Ctrl-C and its kin. Later signals are ignored, so that none cuts the tidying short."""

at_exit = ExitStack()


def scratch() -> Path:
    """A new folder that lasts until the script ends."""
    return Path(tempfile.mkdtemp())


def scratch_copy(file: Path) -> Path:
    """Of its bytes, under its own name, alone in such a folder."""
    return shutil.copyfile(file, scratch() / file.name)


def give_up_if_stopping() -> None:
    """For long work, since a signal interrupts only the main thread."""
    if stopping.is_set():
        raise SystemExit


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Signals are ignored meanwhile. No other thread may be at work, since it would give up."""
    was_stopping = stopping.is_set()
    stopping.set()
    try:
        yield
    finally:
        if not was_stopping:
            stopping.clear()


def run_script(main: Callable[[], int]) -> NoReturn:
    """Exit with `main`'s code, or 2 for a fault, or 128 plus the signal that stopped it."""
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # Under nohup.
            signal.signal(number, _stop)
    _prepare_streams()
    try:
        with at_exit:
            folder = at_exit.enter_context(tempfile.TemporaryDirectory(prefix="judging-"))
            # Compilers use it too, and one that is killed cannot tidy up.
            os.environ["TMPDIR"] = tempfile.tempdir = folder
            status = main()
        sys.stdout.flush()
    except BrokenPipeError:
        status = 128 + signal.SIGPIPE
    except (Fault, OSError) as error:
        status, fault = 2, as_fault(error)
        warn(str(fault), fault.detail)
    os._exit(status)  # If standard output is what failed, a normal exit would fail on it again.


def _prepare_streams() -> None:
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # Closed, as by `>&-`.
            setattr(sys, name, open(os.devnull, "w+"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)


def _stop(number: int, _frame: FrameType | None) -> None:
    if not stopping.is_set():
        stopping.set()
        sys.exit(128 + number)
