"""Runs a compiler, and reports its failure."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from localjudge.running.limits import Limits
from localjudge.running.programs import Command, run_tool
from localjudge.support.faults import Fault
from localjudge.support.lifetime import scratch
from localjudge.support.text import excerpt, shell_path

_COMPILE_LIMITS = Limits(seconds=120, memory_mb=4096, output_mb=8)


class Library(NamedTuple):
    """A crate that a loose Rust file may use."""

    name: str
    rlib: Callable[[], Path]
    """Builds it, when it is first needed."""


class Settings(NamedTuple):
    standards: Sequence[str] | None = None
    """From --std, each for the language that its name shows. None where --std does not apply."""
    memory_mb: float = Limits().memory_mb
    library: Library | None = None


class CompileError(Fault):
    """A verdict for a solution, and a fault for any other program."""


def native(source: Path, compiler: Command, libraries: Command = ()) -> Command:
    binary = scratch() / "solution"
    run_compiler(source, [*compiler, source, "-o", binary, *libraries])
    return [binary]


def run_compiler(source: Path, command: Command) -> None:
    compiled, said = run_tool(command, _COMPILE_LIMITS)
    if not compiled:
        said = said.replace(os.fsencode(source), os.fsencode(shell_path(source)))
        raise CompileError(f"{source.name} did not compile", excerpt(said, 40))
