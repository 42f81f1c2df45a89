"""Compiles a program with parts of its library blanked out, so that the rest keeps its place."""

import json
import re
from collections.abc import Iterable
from itertools import accumulate
from typing import Any, NamedTuple

from bundling.compiled import IR_FLAGS, Compiled, read_ir
from bundling.rust_text import edited, replace_code
from localjudge.running.programs import run_tool
from localjudge.solutions.compiling import BARE_RUSTC, CompileError
from localjudge.support.lifetime import scratch
from localjudge.support.text import decoded, excerpt

# Whatever the program allows or denies, its own items count as used and the library's may warn.
_LEVELS = ("--cap-lints=warn", "--allow=dead_code")
_UNUSED = ("dead_code", "unused_imports", "unused_macros")
_OPENING = f"#[warn(warnings, {', '.join(_UNUSED)})] mod chess_core {{\n"


class Surroundings(NamedTuple):
    """The program, on either side of the library's module."""

    before: str
    after: str = ""


class Check(NamedTuple):
    """What the compiler said. Places are offsets in the library."""

    errors: list[str]
    unused: set[int]
    """In every build."""
    warns: bool
    """Whether any build has any warning about the library."""


class Trials:
    def __init__(self, program: Surroundings, library: str, edition: int) -> None:
        self._program = program
        self._library = library
        # As long as before, but with the warnings that the library turns off.
        self._outspoken = replace_code(library, r"(?<=\[)allow(?=\()", lambda _: "warn ")
        self._file = scratch() / "bundle.rs"
        self._rustc = [*BARE_RUSTC, *_LEVELS, f"--edition={edition}", "--error-format=json"]
        self._first_line = (program.before + _OPENING).count("\n") + 1
        self._line_starts = [0, *accumulate(len(line) + 1 for line in library.split("\n"))]

    def check(self, gone: Iterable[range]) -> Check:
        text = self._write(self._outspoken, gone)
        checks = [self._compile("--emit=metadata", build) for build in _builds_of(text)]
        errors = [error for check in checks for error in check.errors]
        unused = set.intersection(*(check.unused for check in checks))
        return Check(errors, unused, any(check.warns for check in checks))

    def compiled(self, gone: Iterable[range]) -> list[Compiled]:
        """For each way of building it."""
        self._write(self._library, gone)
        found = []
        for build in _builds_of("".join(self._program) + self._library):
            check = self._compile(*IR_FLAGS, build)
            if check.errors:
                message = excerpt("".join(check.errors).encode(errors="replace"), 40)
                raise CompileError("it does not compile as one file", message)
            found.append(read_ir(self._file.with_name("solution.ll"), self._file))
        return found

    def line(self, number: int) -> range:
        """The offsets in the library of a line of the file; none if the line is the program's."""
        index = number - self._first_line
        if index not in range(len(self._line_starts) - 1):
            return range(0)
        return range(self._line_starts[index], self._line_starts[index + 1])

    def _write(self, library: str, gone: Iterable[range]) -> str:
        blanks = [(span, _blank(library[span.start : span.stop])) for span in gone]
        before, after = self._program
        text = f"{before}{_OPENING}{edited(library, blanks)}}}\n{after}"
        self._file.write_text(text, encoding="utf-8")
        return text

    def _compile(self, *flags: str) -> Check:
        # Without a folder of its own, rustc keeps its temporary files in the working directory.
        folder = f"--out-dir={self._file.parent}"
        succeeded, said = run_tool([*self._rustc, *flags, folder, self._file])

        errors, unused, warns = [], set(), False
        for message in map(json.loads, re.findall(rb"(?m)^\{.*", said)):
            if message["level"] == "error" and message["spans"]:
                errors.append(message["rendered"])
            elif places := self._places_in_the_library(message["spans"]):
                warns = True
                if message["code"] and message["code"]["code"] in _UNUSED:
                    unused.update(places)
        if not succeeded and not errors:
            errors.append(decoded(said))
        return Check(errors, unused, warns)

    def _places_in_the_library(self, spans: list[dict[str, Any]]) -> list[int]:
        places = []
        for span in spans:
            line = self.line(span["line_start"])
            if line and span["is_primary"] and span["file_name"] == str(self._file):
                places.append(line.start + span["column_start"] - 1)
        return places


def _builds_of(text: str) -> list[str]:
    """Judges optimize or not, and only this `cfg` follows that."""
    settings = ["on", "off"] if "debug_assertions" in text else ["on"]
    return [f"-Cdebug-assertions={setting}" for setting in settings]


def _blank(text: str) -> str:
    """As many lines, and as long a last one."""
    return "\n" * text.count("\n") + " " * len(text.rpartition("\n")[2])
