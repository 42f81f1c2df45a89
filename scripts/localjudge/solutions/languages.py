"""Turns a source file into a program, as judges do."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from localjudge.running.programs import Command, Program, run_tool
from localjudge.solutions import cargo, java
from localjudge.solutions.compiling import CompileError, Settings, native, run_compiler
from localjudge.support.faults import Fault
from localjudge.support.files import is_utf16
from localjudge.support.text import excerpt

Language = Callable[[Path, Settings], Command]

BARE_RUSTC = ("rustc", "--crate-name=solution")
RUSTC = (*BARE_RUSTC, "-Copt-level=3")
_CHECK_PYTHON = """import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")"""


class _Compiler(NamedTuple):
    """For a language that has standards."""

    command: tuple[str, ...]
    standard_flag: str
    usual_standard: str
    dry_run: tuple[str, ...] = ("-Werror", "-E", os.devnull)

    def build(self, source: Path, settings: Settings, *libraries: str) -> Command:
        chosen = [name for name in settings.standards or () if _compiler_for(name) == self]
        standard = chosen[0] if chosen else self.usual_standard
        try:
            return native(source, [*self.command, self.standard_flag + standard], libraries)
        except CompileError as error:
            if settings.standards is not None:
                error.detail.insert(0, f"(built as {standard}; --std chooses another standard)")
            raise


_RUST = _Compiler(RUSTC, "--edition=", "2021", dry_run=("--print=sysroot",))
_C = _Compiler(("cc", "-O2", "-DONLINE_JUDGE", "-xc"), "-std=", "gnu17")
_CPP = _Compiler(("c++", "-O2", "-DONLINE_JUDGE", "-xc++"), "-std=", "gnu++20")


def build(source: str | Path, settings: Settings) -> Program:
    path = Path(source).absolute()
    language = language_of(path)
    if not language:
        known = ", ".join(LANGUAGES)
        raise Fault(f"{source}: expected a source file ending in {known}; or use --cmd")
    if not path.is_file():
        raise Fault(f"{source}: no such file")
    if is_utf16(path):
        raise CompileError(f"{path.name} did not compile", ["it is UTF-16; save it as UTF-8"])
    return Program(str(source), language(path, settings))


def language_of(file: Path) -> Language | None:
    """Letter case matters only in `.C`, which is C++."""
    return LANGUAGES.get(file.suffix) or LANGUAGES.get(file.suffix.lower())


def require_known_standards(standards: Sequence[str]) -> None:
    """A mistyped one would otherwise be every solution's compile error."""
    chosen = {_compiler_for(name): name for name in standards}
    if len(chosen) < len(standards):
        raise Fault("--std may be given once for Rust, once for C and once for C++")
    for compiler, name in chosen.items():
        command = [*compiler.command, compiler.standard_flag + name, *compiler.dry_run]
        known, said = run_tool(command)
        if not known:
            message = f"{compiler.command[0]} does not know the standard '{name}'"
            raise Fault(message, excerpt(said, 3))


def _compiler_for(standard: str) -> _Compiler:
    if standard.isdecimal():
        return _RUST
    return _CPP if "++" in standard else _C


def _rust(source: Path, settings: Settings) -> Command:
    target = cargo.target_of(source)
    if not target:
        return loose_rust(source, settings)
    try:
        return cargo.build(target)
    except CompileError:
        with suppress(CompileError):  # What is broken may be a part that this file does not use.
            return _RUST.build(source, settings)
        raise


def loose_rust(source: Path, settings: Settings) -> Command:
    """Alone if it can be, and with the library if the compiler asks for that."""
    library = settings.library
    try:
        return _RUST.build(source, settings)
    except CompileError as error:
        if not library or f"`{library.name}`" not in "".join(error.detail):
            raise
    return _RUST.build(source, settings, f"--extern={library.name}={library.rlib()}")


def _python(source: Path, _: Settings) -> Command:
    run_compiler(source, [sys.executable, "-I", "-S", "-c", _CHECK_PYTHON, source])
    return [sys.executable, source]


LANGUAGES: dict[str, Language] = {
    ".rs": _rust,
    ".c": lambda source, settings: _C.build(source, settings, "-lm"),
    ".cpp": _CPP.build,
    ".py": _python,
    ".cc": _CPP.build,
    ".cxx": _CPP.build,
    ".java": java.build,
    ".C": _CPP.build,
    ".c++": _CPP.build,
}
