"""Runs a compiler, and reports its failure."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from localjudge.notes import Note
from localjudge.running.limits import Limits
from localjudge.running.programs import Command, Environment, Program, run_tool
from localjudge.support.faults import Fault
from localjudge.support.lifetime import scratch
from localjudge.support.text import decoded, excerpt, shell_path

BARE_RUSTC = ("rustc", "--crate-name=solution")
RUSTC = (*BARE_RUSTC, "-Copt-level=3")
_COMPILE_LIMITS = Limits(seconds=120, memory_mb=4096, output_mb=8, adds_up_cores=False)
# Each as rustc says it, and as gcc does.
_ERROR_IN_THE_SOURCE = rb"(?m)^error.*\n *--> |:\d+: (fatal )?error: "
_NO_LINKER = rb"(?m)(?<=^error: )linker `.*` not found$|(?<=collect2: fatal error: )cannot find .*"


class Library(NamedTuple):
    """A crate that a loose Rust file may use."""

    name: str
    rlib: Callable[[], Path]
    """Builds it, when it is first needed."""


class Settings(NamedTuple):
    standards: Sequence[str] = ()
    """Each for the language that its name shows."""
    memory_mb: float = Limits().memory_mb
    library: Library | None = None
    offers_std: bool = False
    """Whether the user can choose another standard for this file."""
    package: Path | None = None
    """The Cargo package that listed this file. Otherwise it is the nearest one's."""


class CompileError(Fault):
    """A verdict for a solution, and a fault for any other program."""

    notes: Sequence[Note] = ()


class Compiler(NamedTuple):
    """For a language that has standards."""

    command: tuple[str, ...]
    standard_flag: str
    usual_standard: str
    dry_run: tuple[str, ...] = ("-Werror", "-E", os.devnull)

    def chosen(self, settings: Settings) -> str | None:
        return next((name for name in settings.standards if _compiler_for(name) == self), None)

    def try_standard(self, name: str) -> tuple[bool, bytes]:
        """Whether it knows that standard, and what it said."""
        return run_tool([*self.command, self.standard_flag + name, *self.dry_run])

    def build(self, source: Path, settings: Settings, *libraries: str) -> Program:
        standard = self.chosen(settings) or self.usual_standard
        offer = f"(built as {standard}; --std chooses another standard)"
        command = [*self.command, self.standard_flag + standard]
        advice = [offer] if settings.offers_std else []
        return Program(str(source), native(source, command, libraries, advice))


RUST = Compiler(RUSTC, "--edition=", "2021", dry_run=("--print=sysroot",))
C = Compiler(("cc", "-O2", "-DONLINE_JUDGE", "-xc"), "-std=", "gnu17")
CPP = Compiler(("c++", "-O2", "-DONLINE_JUDGE", "-xc++"), "-std=", "gnu++20")


def require_known_standards(standards: Sequence[str]) -> None:
    """A mistyped one would otherwise be every solution's compile error."""
    chosen = {_compiler_for(name): name for name in standards}
    if len(chosen) < len(standards):
        raise Fault("--std may be given once for Rust, once for C and once for C++")
    for compiler, name in chosen.items():
        known, said = compiler.try_standard(name)
        if not known:
            message = f"{compiler.command[0]} does not know the standard '{name}'"
            raise Fault(message, excerpt(said, 3))


def _compiler_for(standard: str) -> Compiler:
    if standard.isdecimal():
        return RUST
    return CPP if "++" in standard else C


def native(
    source: Path, compiler: Command, libraries: Command = (), advice: Sequence[str] = ()
) -> Command:
    binary = scratch() / "solution"
    run_compiler(source, [*compiler, source, "-o", binary, *libraries], advice)
    return [binary]


def run_compiler(
    source: Path, command: Command, advice: Sequence[str] = (), environment: Environment = None
) -> None:
    """The `advice` leads the message, if the compiler objected to a place in the source."""
    compiled, said = run_tool(command, _COMPILE_LIMITS, environment=environment)
    if not compiled:
        require_linker(said)
        if not re.search(_ERROR_IN_THE_SOURCE, said):
            advice = []
        said = said.replace(os.fsencode(source), os.fsencode(shell_path(source)))
        raise CompileError(f"{source.name} did not compile", [*advice, *excerpt(said, 40)])


def require_linker(said: bytes) -> None:
    if missing := re.search(_NO_LINKER, said):
        raise Fault(f"cannot link: {decoded(missing[0])}")
