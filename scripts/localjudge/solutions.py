"""The things that can be judged, and how each is made ready."""

import shlex
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from localjudge.cases import Case
from localjudge.escaping import excerpt
from localjudge.exiting import Fault, scratch
from localjudge.running.programs import Command, Limits, Program, run_tool

RUSTC: Command = ("rustc", "--crate-name=solution", "-Copt-level=3")
# Takes SOURCE -o OUTPUT, as the other compilers do.
_PYTHON_CHECK = "import py_compile, sys; sys.exit(not py_compile.compile(sys.argv[1], sys.argv[3]))"
_COMPILERS: dict[str, Command] = {
    ".rs": (*RUSTC, "--edition=2021"),
    ".c": ("cc", "-O2", "-std=gnu17", "-DONLINE_JUDGE"),
    ".cpp": ("c++", "-O2", "-std=gnu++20", "-DONLINE_JUDGE"),
    ".py": (sys.executable, "-I", "-c", _PYTHON_CHECK),
}
_COMPILE_LIMITS = Limits(seconds=120, memory_mb=4096, output_mb=8)


@dataclass(frozen=True)
class CompileError:
    label: str
    message: list[str]


@dataclass(frozen=True)
class SavedOutputs:
    label: str
    files: dict[str, Path]
    """By case name. A file need not exist."""


Solution = Program | CompileError | SavedOutputs


def from_command(text: str) -> Program:
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise Fault(f"cannot split --cmd {text}: {str(error).lower()}") from error
    if not words:
        raise Fault("--cmd is empty")
    return Program(text, words)


def from_source(name: str | Path, compiler: Command = ()) -> Program | CompileError:
    """Compile with `compiler`, or else with the usual judge flags for the file's language."""
    source, binary = Path(name).absolute(), scratch() / "solution"
    suffix = source.suffix.lower()
    if suffix not in _COMPILERS:
        raise Fault(f"{name}: expected a source file ending in {', '.join(_COMPILERS)}")
    if not source.is_file():
        raise Fault(f"{name}: no such file")
    libraries = ["-lm"] if suffix == ".c" else []
    command = [*(compiler or _COMPILERS[suffix]), source, "-o", binary, *libraries]
    compiled, said = run_tool(command, _COMPILE_LIMITS)
    if not compiled:
        return CompileError(str(name), excerpt(said, 40))
    return Program(str(name), [sys.executable, source] if suffix == ".py" else [binary])


def build(source: Path, compiler: Command = ()) -> Program:
    """`from_source` for the project's own files, where a compile error is a fault."""
    built = from_source(source, compiler)
    if isinstance(built, CompileError):
        raise Fault(f"{source.name} did not compile", built.message)
    return built


def from_outputs(name: str, cases: list[Case]) -> SavedOutputs:
    """`secret/corner.out`, or just `corner.out` where no other case has that name."""
    if not Path(name).is_dir():
        raise Fault(f"{name}: no such folder of outputs")
    namesakes = Counter(case.short_name for case in cases)
    files = {}
    for case in cases:
        nested, flat = Path(name, f"{case.name}.out"), Path(name, f"{case.short_name}.out")
        is_flat = namesakes[case.short_name] == 1 and flat.exists() and not nested.exists()
        files[case.name] = flat if is_flat else nested
    return SavedOutputs(name, files)
