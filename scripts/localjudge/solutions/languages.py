"""Turns a source file into a program, as judges do."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from localjudge.running.limits import HALF_THE_MEMORY, MB, Limits
from localjudge.running.programs import Command, Program, run_tool
from localjudge.support.faults import Fault
from localjudge.support.files import is_utf16
from localjudge.support.lifetime import scratch
from localjudge.support.text import excerpt, shell_path

RUSTC = ("rustc", "--crate-name=solution", "-Copt-level=3")
_QUICK_START = ("-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC")
_JAVAC = ("javac", *_QUICK_START, "-J-Duser.language=en", "-encoding", "UTF-8")
_JAVA = (
    *("java", "-XX:+UseSerialGC", "-XX:-UsePerfData"),
    *("-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=true"),
)
_MAIN = re.compile(rb"public static [a-z ]*void main\(java\.lang\.String(\[\]|\.\.\.)\)")
_COMPILE_LIMITS = Limits(seconds=120, memory_mb=4096, output_mb=8)


class Settings(NamedTuple):
    standards: Sequence[str] = ()
    """Each is for C or for C++, as its name shows."""
    memory_mb: float = Limits().memory_mb


class CompileError(Fault):
    """A verdict for a solution, and a fault for any other program."""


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
    if len(standards) > len(chosen := _by_compiler(standards)):
        raise Fault("--std may be given once for C and once for C++")
    for compiler, name in chosen.items():
        language = "-xc" if compiler == "cc" else "-xc++"
        known, said = run_tool([compiler, language, f"-std={name}", "-Werror", "-E", os.devnull])
        if not known:
            raise Fault(f"{compiler} does not know the standard '{name}'", excerpt(said, 3))


def _by_compiler(standards: Sequence[str]) -> dict[str, str]:
    return {"c++" if "++" in name else "cc": name for name in standards}


def native(source: Path, compiler: Command, libraries: Command = ()) -> Command:
    binary = scratch() / "solution"
    _compile(source, [*compiler, source, "-o", binary, *libraries])
    return [binary]


def _compile(source: Path, command: Command) -> None:
    compiled, said = run_tool(command, _COMPILE_LIMITS)
    if not compiled:
        said = said.replace(os.fsencode(source), os.fsencode(shell_path(source)))
        raise CompileError(f"{source.name} did not compile", excerpt(said, 40))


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
    _compile(source, [sys.executable, "-I", "-c", check, source, scratch() / "bytecode"])
    return [sys.executable, source]


def _java(source: Path, settings: Settings) -> Command:
    classes = scratch()
    public = _compile_into(classes, source)
    mains = _classes_with_main(classes)
    if not mains:
        reason = "no class has a main method: public static void main(String[])"
        raise CompileError(f"{source.name} did not compile", [reason])

    def preference(name: str) -> tuple[bool, bool, str]:
        without_package = name.rpartition(".")[2]
        return without_package != "Main", without_package != public, without_package

    return [*_JAVA, *_memory_flags(settings.memory_mb), "-cp", classes, min(mains, key=preference)]


def _compile_into(classes: Path, source: Path) -> str:
    """Under the name of its public class, as javac demands. Returns that name."""
    text = source.read_text(encoding="utf-8-sig", errors="replace")

    def compile_as(name: str) -> str:
        copy = classes / f"{name}.java"
        copy.write_text(text, encoding="utf-8")
        _compile(source, [*_JAVAC, "-cp", classes, "-d", classes, copy])
        return name

    try:
        is_a_class_name = re.fullmatch("[A-Z][A-Za-z0-9_]*", source.stem)
        return compile_as(source.stem if is_a_class_name else "Main")
    except CompileError as error:
        demanded = re.search(r"in a file named (.+)\.java", "\n".join(error.detail))
        if not demanded:
            raise
        return compile_as(demanded[1])


def _classes_with_main(classes: Path) -> list[str]:
    files = list(classes.rglob("*.class"))
    _, listing = run_tool(["javap", *_QUICK_START, "-public", *files])
    names = [".".join(file.relative_to(classes).with_suffix("").parts) for file in files]
    return [name for name, members in zip(names, listing.split(b"}\n")) if _MAIN.search(members)]


def _memory_flags(limit_mb: float) -> list[str]:
    """So that garbage is never MLE, and too much live data always is.

    The heap starts as large as fits in the limit, and grows only if collecting leaves it full.
    For 256 MB that is 204: the JVM takes 36, and a full heap may spill by its young part of 8.
    """
    mb = int(min(max(limit_mb, 64), HALF_THE_MEMORY // MB, 8192))
    young = mb // 32
    heap = [f"-Xmn{young}m", f"-Xms{mb - 36 - 2 * young}m", "-Xmx16g", "-XX:MinHeapFreeRatio=0"]
    return [*heap, f"-Xss{min(mb, 1024)}m"]


LANGUAGES: dict[str, Callable[[Path, Settings], Command]] = {
    ".rs": _rust,
    ".c": _c,
    ".cpp": _cpp,
    ".py": _python,
    ".cc": _cpp,
    ".cxx": _cpp,
    ".java": _java,
}
