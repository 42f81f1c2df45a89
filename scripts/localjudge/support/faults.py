"""Faults, which stop a script with status 2, and warnings, which do not."""

import sys
from collections.abc import Sequence
from pathlib import Path

from localjudge.support.text import indented, visible


class Fault(Exception):
    """A usage, build or data fault. `detail` is lines that are already safe to print."""

    def __init__(self, message: str, detail: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.detail = list(detail)


class UsageError(Fault):
    """A slip that shows only once the run has begun. Like any usage error, it is in no report."""


def as_fault(error: Fault | OSError) -> Fault:
    if isinstance(error, Fault):
        return error
    return Fault(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def warn(message: str, detail: Sequence[str] = ()) -> None:
    heading = f"{Path(sys.argv[0]).name}: {visible(message)}"
    print(heading, *indented(detail), sep="\n", file=sys.stderr, flush=True)


def warn_about(subject: str, fault: Fault) -> None:
    """For a fault that ends only one part of a script's work, and may not say which."""
    message = str(fault)
    warn(message if subject in message else f"{subject}: {message}", fault.detail)
