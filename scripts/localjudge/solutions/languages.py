"""Turns a source file into a program, as judges do."""

import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from localjudge.running.programs import Command, Program, run_tool
from localjudge.solutions import java
from localjudge.solutions.compiling import CompileError, Settings, native, run_compiler
from localjudge.support.faults import Fault
from localjudge.support.files import is_utf16
from localjudge.support.lifetime import scratch
from localjudge.support.text import excerpt

RUSTC = ("rustc", "--crate-name=solution", "-Copt-level=3")


def build(source: str | Path, settings: Settings) -> Program:
    path = Path(source).absolute()
    if path.suffix.lower() not in LANGUAGES:
        known = ", ".join(LANGUAGES)
        raise Fault(f"{source}: expected a source file ending in {known}; for others, use --cmd")
    if not path.is_file():
        raise Fault(f"{source}: no such file")
    if is_utf16(path):
        raise CompileError(f"{path.name} did not compile", ["it is UTF-16; save it as UTF-8"])
    return Program(str(source), LANGUAGES[path.suffix.lower()](path, settings))


def require_known_standards(standards: Sequence[str]) -> None:
    """A mistyped one would otherwise be every solution's compile error."""
    chosen = _by_compiler(standards)
    if len(chosen) < len(standards):
        raise Fault("--std may be given once for C and once for C++")
    for compiler, name in chosen.items():
        language = "-xc" if compiler == "cc" else "-xc++"
        known, said = run_tool([compiler, language, f"-std={name}", "-Werror", "-E", os.devnull])
        if not known:
            raise Fault(f"{compiler} does not know the standard '{name}'", excerpt(said, 3))


def _by_compiler(standards: Sequence[str]) -> dict[str, str]:
    return {"c++" if "++" in name else "cc": name for name in standards}


def _rust(source: Path, _: Settings) -> Command:
    return native(source, [*RUSTC, "--edition=2021"])


def _c(source: Path, settings: Settings) -> Command:
    standard = _by_compiler(settings.standards).get("cc", "gnu17")
    return native(source, ["cc", "-O2", f"-std={standard}", "-DONLINE_JUDGE"], ["-lm"])


def _cpp(source: Path, settings: Settings) -> Command:
    standard = _by_compiler(settings.standards).get("c++", "gnu++20")
    return native(source, ["c++", "-O2", f"-std={standard}", "-DONLINE_JUDGE", "-xc++"])


def _python(source: Path, _: Settings) -> Command:
    check = "import py_compile, sys; sys.exit(not py_compile.compile(*sys.argv[1:]))"
    run_compiler(source, [sys.executable, "-I", "-S", "-c", check, source, scratch() / "bytecode"])
    return [sys.executable, source]


LANGUAGES: dict[str, Callable[[Path, Settings], Command]] = {
    ".rs": _rust,
    ".c": _c,
    ".cpp": _cpp,
    ".py": _python,
    ".cc": _cpp,
    ".cxx": _cpp,
    ".java": java.build,
}
