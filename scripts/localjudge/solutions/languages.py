"""Turns a source file into a program, as judges do."""

import sys
from collections.abc import Callable
from pathlib import Path

from localjudge.running.programs import Program
from localjudge.solutions import java, rust
from localjudge.solutions.compiling import CPP, C, CompileError, Settings, run_compiler
from localjudge.support.faults import Fault
from localjudge.support.files import is_utf16

Language = Callable[[Path, Settings], Program]

_CHECK_PYTHON = """import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")"""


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
    return language(path, settings)._replace(label=str(source))


def language_of(file: Path) -> Language | None:
    """Letter case matters only in `.C`, which is C++."""
    return LANGUAGES.get(file.suffix) or LANGUAGES.get(file.suffix.lower())


def _python(source: Path, _: Settings) -> Program:
    run_compiler(source, [sys.executable, "-I", "-S", "-c", _CHECK_PYTHON, source])
    return Program(str(source), [sys.executable, source])


LANGUAGES: dict[str, Language] = {
    ".rs": rust.build,
    ".c": lambda source, settings: C.build(source, settings, "-lm"),
    ".cpp": CPP.build,
    ".py": _python,
    ".cc": CPP.build,
    ".cxx": CPP.build,
    ".java": java.build,
    ".C": CPP.build,
    ".c++": CPP.build,
}
