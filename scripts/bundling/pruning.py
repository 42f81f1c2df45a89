"""Leaves out the library code that a program does not use.

What it cannot reach by name goes first, and the compiler is the judge of the rest. It names dead
items, but never an unused trait `impl`, so those are tried without.
"""

import json
import re
from typing import Any, NamedTuple

from bundling.reach import Reach
from bundling.rust_text import Item, one_name_a_use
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


class _Place(NamedTuple):
    """Where an error is, and so what needs the item whose absence caused it."""

    library_lines: set[int]
    is_elsewhere: bool
    """In the program, in one of std's macros, or nowhere that is known."""


_ELSEWHERE = _Place(set(), is_elsewhere=True)


class _Check(NamedTuple):
    """What the compiler said. Lines are the library's, from 0."""

    errors: dict[str, _Place]
    unused_lines: set[int]

    def closest_error(self, item: Item) -> str:
        return max(self.errors, key=lambda error: _share_quoted(item, error))


def pruned(program: str, library: str, edition: int = 2021) -> str:
    """What `program` needs of the library, as a module."""
    pruner = _Pruner(program, one_name_a_use(library), edition)
    pruner.drop_all_that_can_go()
    # What is unused but cannot go, such as a field, is no cause for a warning if it is public.
    if pruner.unused_lines:
        pruner.opening = f"pub {_OPENING}"
        pruner.require_compiles()

    kept = []
    for number, line in enumerate(pruner.lines):
        if number in pruner.gone:
            continue
        if number in pruner.unused_lines:
            kept.append("#[allow(unused)]\n")
        kept.append(line)
    return f"{pruner.opening}{_uses_joined(''.join(kept))}}}\n"


class _Pruner:
    def __init__(self, program: str, library: str, edition: int) -> None:
        self.rustc = [*_CHECK, *_LEVELS, f"--edition={edition}"]
        self.file = scratch() / "bundle.rs"
        self.program = program
        self.opening = _OPENING
        self.lines = re.findall(".*\n", library)
        self.reach = Reach(program, library)
        self.dropped: list[Item] = []
        self.gone = self.reach.lines_beyond(self.dropped)
        self.needed_at = dict.fromkeys(_unprovable(program, self.reach), _ELSEWHERE)
        """For each item that could not go."""
        self.require_compiles()

    def require_compiles(self) -> None:
        check = self._check(self.gone)
        if check.errors:
            message = excerpt("".join(check.errors).encode(errors="replace"), 40)
            raise CompileError("it does not compile as one file", message)
        self.unused_lines = check.unused_lines

    def drop_all_that_can_go(self) -> None:
        """One item's going may free another, so it goes on until a round drops nothing."""
        while True:
            dropped_before = len(self.dropped)
            self._drop([item for item in self._candidates() if item.keyword == "trait impl"])
            self._drop([item for item in self._candidates() if item.heading in self.unused_lines])
            if len(self.dropped) == dropped_before:
                return

    def _drop(self, doomed: list[Item]) -> None:
        """Takes them all out, and puts back those that errors ask for.

        With no trait impls, `println!("{square}")` asks for `Display for Square`. Once that is
        back, its body asks for `Display for File` and `Display for Rank`. Then no error is left.
        """
        while doomed:
            gone = self.reach.lines_beyond(self.dropped + doomed)
            check = self._check(gone)
            if not check.errors:
                self.dropped.extend(doomed)
                self.gone = gone
                self.unused_lines = check.unused_lines
                return

            errors = {item: check.closest_error(item) for item in doomed}
            shares = {item: _share_quoted(item, errors[item]) for item in doomed}
            if len(doomed) == 1:
                asked_for = doomed
            else:
                asked_for = [item for item in doomed if shares[item] == 1]
            if not asked_for:  # No error says which, so the likeliest is tried alone.
                suspect = max(doomed, key=lambda item: shares[item])
                self._drop([item for item in doomed if item != suspect])
                self._drop([suspect])
                return

            for item in asked_for:
                self.needed_at[item] = check.errors[errors[item]]
            doomed = [item for item in doomed if item not in asked_for]

    def _candidates(self) -> list[Item]:
        left = [item for item in self.reach.items if item.heading not in self.gone]
        return [item for item in left if not self._is_still_needed(item)]

    def _is_still_needed(self, item: Item) -> bool:
        """It is worth another try only once the lines that needed it have gone."""
        place = self.needed_at.get(item)
        if place is None:
            return False
        return place.is_elsewhere or not place.library_lines.issubset(self.gone)

    def _check(self, gone: set[int]) -> _Check:
        head = self.program + _WATCHED + self.opening
        # Lines are blanked, not taken out, so that each keeps its number.
        library = "".join("\n" if n in gone else line for n, line in enumerate(self.lines))
        self.file.write_text(f"{head}{library}}}\n", encoding="utf-8")
        options = ["--error-format=json", f"--out-dir={self.file.parent}"]
        compiled, said = run_tool([*self.rustc, *options, self.file])

        check = _Check({}, set())
        for message in map(json.loads, re.findall(rb"(?m)^\{.*", said)):
            place = self._place_of(message["spans"], first_line=head.count("\n") + 1)
            if message["level"] == "error" and message["spans"]:
                check.errors[message["rendered"]] = place
            elif message["code"] and message["code"]["code"] in ("dead_code", "unused_imports"):
                check.unused_lines.update(place.library_lines)
        if not compiled and not check.errors:
            check.errors[decoded(said)] = _ELSEWHERE
        return check

    def _place_of(self, spans: list[dict[str, Any]], first_line: int) -> _Place:
        """`first_line` is the library's, in the file that was compiled."""
        own_spans = [span for span in spans if span["file_name"] == str(self.file)]
        lines = {span["line_start"] for span in own_spans if span["is_primary"]}
        if not lines:
            return _ELSEWHERE
        library_lines = {line - first_line for line in lines if line >= first_line}
        return _Place(library_lines, is_elsewhere=min(lines) < first_line)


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


def _uses_joined(library: str) -> str:
    joins = 1
    while joins:
        library, joins = re.subn(_USE + r"\1\{", r"\1{\2, ", library)
    return library.replace("::{self};", ";")
