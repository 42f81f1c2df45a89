"""Leaves out the library code that a program does not use.

What it cannot reach by name goes first, and the compiler is the judge of the rest. It names dead
items, but never an unused trait `impl`, so those are tried without.
"""

import json
import re
from typing import NamedTuple

from bundling.reach import Reach
from bundling.rust_text import Item
from localjudge.running.programs import run_tool
from localjudge.solutions.compiling import BARE_RUSTC, CompileError
from localjudge.solutions.rust_scanner import masked
from localjudge.support.lifetime import scratch
from localjudge.support.text import decoded, excerpt

# Whatever the program allows or denies, its own items count as used and the library's may warn.
_CHECK = (*BARE_RUSTC, "--emit=metadata")
_LEVELS = ("--cap-lints=warn", "--allow=dead_code")
_WATCHED = "#[warn(warnings, dead_code, unused_imports)] "
_OPENING = "mod chess_core {\n"
_USE = r"(?m)^( *(?:pub )?use [\w:]+::)\{([\w\s,]*)\};\n"


class _Check(NamedTuple):
    """What the compiler said. Lines are the library's, from 0, so the program's are below 0."""

    errors: dict[str, set[int]]
    """Each message, and the lines that it points at."""
    unused_lines: set[int]

    def closest_error(self, item: Item) -> str:
        return max(self.errors, key=lambda error: _share_quoted(item, error))


def pruned(program: str, library: str, edition: int = 2021) -> str:
    """What `program` needs of the library, as a module."""
    pruner = _Pruner(program, _one_name_a_use(library), edition)
    while any([pruner.drop(pruner.trait_impls()), pruner.drop(pruner.dead_items())]):
        pass
    # What is unused but cannot go, such as a field, is no cause for a warning if it is public.
    if any(line >= 0 for line in pruner.unused_lines):
        pruner.opening = f"pub {_OPENING}"
        pruner.require_compiles()
    kept = ""
    for number, line in enumerate(pruner.lines):
        if number not in pruner.gone:
            kept += f"#[allow(unused)]\n{line}" if number in pruner.unused_lines else line
    return f"{pruner.opening}{_uses_joined(kept)}}}\n"


class _Pruner:
    def __init__(self, program: str, library: str, edition: int) -> None:
        self.rustc = [*_CHECK, *_LEVELS, f"--edition={edition}"]
        self.program, self.opening, self.file = program, _OPENING, scratch() / "bundle.rs"
        self.lines, self.reach = re.findall(".*\n", library), Reach(program, library)
        self.dropped: list[Item] = []
        self.gone = self.reach.lines_beyond(self.dropped)
        # For each item that could not go, the lines that needed it.
        self.needed_by = {item: {-1} for item in _unprovable(program, self.reach)}
        self.require_compiles()

    def require_compiles(self) -> None:
        check = self._check(self.gone)
        if check.errors:
            message = excerpt("".join(check.errors).encode(errors="replace"), 40)
            raise CompileError("it does not compile as one file", message)
        self.unused_lines = check.unused_lines

    def dead_items(self) -> list[Item]:
        return [item for item in self._candidates() if item.heading in self.unused_lines]

    def trait_impls(self) -> list[Item]:
        return [item for item in self._candidates() if item.keyword == "trait impl"]

    def drop(self, doomed: list[Item]) -> bool:
        """Takes them all out, and puts back those that errors ask for. Says whether any went.

        With no trait impls, `println!("{square}")` asks for `Display for Square`. Once that is
        back, its body asks for `Display for File` and `Display for Rank`. Then no error is left.
        """
        while doomed:
            gone = self.reach.lines_beyond(self.dropped + doomed)
            check = self._check(gone)
            if not check.errors:
                self.dropped += doomed
                self.gone, self.unused_lines = gone, check.unused_lines
                return True
            errors = {item: check.closest_error(item) for item in doomed}
            shares = {item: _share_quoted(item, errors[item]) for item in doomed}
            asked = [item for item in doomed if shares[item] == 1]
            if not asked and len(doomed) > 1:  # No error says which, so the likeliest goes alone.
                suspect = max(doomed, key=lambda item: shares[item])
                others = [item for item in doomed if item != suspect]
                return any([self.drop(others), self.drop([suspect])])
            asked = asked or doomed
            self.needed_by |= {item: check.errors[errors[item]] for item in asked}
            doomed = [item for item in doomed if item not in asked]
        return False

    def _candidates(self) -> list[Item]:
        left = [item for item in self.reach.items if item.heading not in self.gone]
        return [item for item in left if self.needed_by.get(item, set()) <= self.gone]

    def _check(self, gone: set[int]) -> _Check:
        head = self.program + _WATCHED + self.opening
        # Lines are blanked, not taken out, so that each keeps its number.
        library = "".join("\n" if n in gone else line for n, line in enumerate(self.lines))
        self.file.write_text(f"{head}{library}}}\n", encoding="utf-8")
        options = ["--error-format=json", f"--out-dir={self.file.parent}"]
        compiled, said = run_tool([*self.rustc, *options, self.file])
        check, first_line = _Check({}, set()), head.count("\n") + 1
        for message in map(json.loads, re.findall(rb"(?m)^\{.*", said)):
            spans = [span for span in message["spans"] if span["file_name"] == str(self.file)]
            lines = {span["line_start"] - first_line for span in spans if span["is_primary"]}
            if message["level"] == "error" and message["spans"]:
                check.errors[message["rendered"]] = lines or {-1}  # Or in one of std's macros.
            elif message["code"] and message["code"]["code"] in ("dead_code", "unused_imports"):
                check.unused_lines.update(lines)
        if not compiled and not check.errors:
            check.errors[decoded(said)] = {-1}
        return check


def _unprovable(program: str, reach: Reach) -> list[Item]:
    """The compiler skips code under a `cfg` that is off here, such as `not(debug_assertions)`.

    So a program with any `cfg` keeps each public item that it names, and every trait `impl` on the
    types that stay, since an operator names none.
    """
    if not re.search(r"#\s*\[\s*cfg", masked(program)):
        return []
    named = [item for item in reach.items if item.is_public and item.name in reach.program_names]
    return named + [item for item in reach.items if item.keyword == "trait impl"]


def _share_quoted(item: Item, error: str) -> float:
    """How many of the item's names the error quotes, from 0 to 1. An `impl` has several."""
    names = [item.name, *item.subjects] if item.keyword == "trait impl" else [item.name]
    quoted = set(re.findall(r"\w+", " ".join(re.findall("`[^`\n]*`", error))))
    # By count, so that a mention of the type alone is only half of `Error for Error`.
    return len(quoted.intersection(names)) / len(names)


def _one_name_a_use(library: str) -> str:
    """So that each name is an item that can go by itself."""

    def split(use: re.Match[str]) -> str:
        return "".join(f"{use[1]}{{{name}}};\n" for name in re.findall(r"\w[\w ]*", use[2]))

    return re.sub(_USE, split, library)


def _uses_joined(library: str) -> str:
    joins = 1
    while joins:
        library, joins = re.subn(_USE + r"\1\{", r"\1{\2, ", library)
    return library.replace("::{self};", ";")
