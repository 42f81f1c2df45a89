"""Leaves out the library code that a program does not use. The compiler is the judge of that.

It names dead items, but never an unused trait `impl`, so each of those is tried without.
"""

import json
import re
from typing import NamedTuple

from bundling.rust_text import Item, items, masked
from localjudge.escaping import excerpt
from localjudge.exiting import Fault, scratch
from localjudge.running.programs import run_tool

# Whatever the program allows or denies, its own items count as used and the library's may warn.
_CHECK = ("rustc", "--edition=2021", "--emit=metadata", "--crate-name=solution")
_LEVELS = ("--cap-lints=warn", "--allow=dead_code")
_WATCHED = "#[warn(warnings, dead_code, unused_imports)] "
_OPENING = "mod chess_core {\n"


class _Said(NamedTuple):
    """The library's lines that the compiler pointed at. The program's are below 0."""

    errors: set[int]
    unused: set[int]
    text: str


def pruned(program: str, library: str) -> str:
    """What `program` needs of the library, as a module."""
    pruner = _Pruner(program, _one_name_a_use(library))
    while pruner.drop(pruner.dead()) or pruner.drop_trait_impls():
        pass
    # What is unused but cannot go, such as a field, is no cause for a warning if it is public.
    if max(pruner.unused, default=-1) >= 0:
        pruner.opening = f"pub {_OPENING}"
        pruner.check()
    kept = (
        "#[allow(unused)]\n" * (index in pruner.unused) + line
        for index, line in enumerate(pruner.lines)
        if index not in pruner.gone
    )
    return f"{pruner.opening}{_uses_joined(''.join(kept))}}}\n"


class _Pruner:
    def __init__(self, program: str, library: str) -> None:
        self.program, self.opening, self.file = program, _OPENING, scratch() / "bundle.rs"
        self.lines, self.items = re.findall(".*\n", library), items(library)
        self.gone = set[int]()
        self.needed_by: dict[Item, set[int]] = {}
        self.check()

    def check(self) -> None:
        said = self._compile(self.gone)
        if said.errors:
            raise Fault("it does not compile as one file", excerpt(said.text.encode(), 40))
        self.unused = said.unused

    def dead(self) -> list[Item]:
        left = self._left()

        def is_hollow(item: Item) -> bool:
            inside = range(item.heading + 1, item.lines.stop)
            return item.keyword in ("mod", "impl") and not any(i.heading in inside for i in left)

        def is_unnamed(item: Item) -> bool:
            """Older compilers count a type as used if it so much as derives a trait."""
            if not (name := re.search(r"\b(?:struct|enum) (\w+)", self.lines[item.heading])):
                return False
            others = masked(self.program + self._library(self._without([item])))
            return not re.search(rf"(?<!::)\b{name[1]}\b", others)

        untried = filter(self._may_go, left)
        return [i for i in untried if i.heading in self.unused or is_hollow(i) or is_unnamed(i)]

    def drop_trait_impls(self) -> bool:
        impls = [i for i in reversed(self.items) if i.keyword == "trait impl" and self._may_go(i)]
        # To save compiles, those that no error hints at are tried together.
        unmissed, hinted_at = impls, impls
        while hinted_at:
            words = set(re.findall(r"\w+", self._compile(self._without(unmissed)).text))
            hinted_at = [item for item in unmissed if words >= self._names(item)]
            unmissed = [item for item in unmissed if item not in hinted_at]
        return self.drop(unmissed) | (sum(self.drop([i]) for i in impls if self._may_go(i)) > 0)

    def drop(self, doomed: list[Item]) -> bool:
        """As many of them as the program compiles without. Says whether that is any."""
        if not doomed:
            return False
        said = self._compile(gone := self._without(doomed))
        # A `use` or `impl` that names something gone goes with it.
        naming = [item for item in self._left() if item.keyword.endswith(("use", "impl"))]
        while orphans := [item for item in naming if item.heading in said.errors - gone]:
            said = self._compile(gone := gone | self._without(orphans))
        if not said.errors:
            self.gone, self.unused = gone, said.unused
            return True
        if len(doomed) == 1:
            self.needed_by[doomed[0]] = said.errors
            return False
        half = len(doomed) // 2
        return self.drop(doomed[:half]) | self.drop(doomed[half:])

    def _without(self, doomed: list[Item]) -> set[int]:
        return self.gone.union(*(item.lines for item in doomed))

    def _names(self, item: Item) -> set[str]:
        return set(re.findall(r"\b[A-Z]\w+", self.lines[item.heading]))

    def _left(self) -> list[Item]:
        return [item for item in self.items if item.heading not in self.gone]

    def _may_go(self, item: Item) -> bool:
        return item.heading not in self.gone and self.needed_by.get(item, set()) <= self.gone

    def _library(self, gone: set[int]) -> str:
        """Lines are blanked, not taken out, so that each keeps its number."""
        return "".join("\n" if n in gone else line for n, line in enumerate(self.lines))

    def _compile(self, gone: set[int]) -> _Said:
        head = self.program + _WATCHED + self.opening
        self.file.write_text(f"{head}{self._library(gone)}}}\n", encoding="utf-8")
        options = ["--error-format=json", f"--out-dir={self.file.parent}"]
        compiled, said = run_tool([*_CHECK, *_LEVELS, *options, self.file])
        errors, unused, text = set[int](), set[int](), ""
        first_line = head.count("\n") + 1
        for message in map(json.loads, re.findall(rb"(?m)^\{.*", said)):
            spans = [span for span in message["spans"] if span["file_name"] == str(self.file)]
            lines = {span["line_start"] - first_line for span in spans if span["is_primary"]}
            if message["level"] == "error":
                errors, text = errors | lines, text + message["rendered"]
            elif (message["code"] or {}).get("code") in ("dead_code", "unused_imports"):
                unused |= lines
        return _Said(errors if compiled or errors else {-1}, unused, text)


_USE = r"(?m)^( *(?:pub )?use [\w:]+::)\{([\w\s,]*)\};\n"


def _one_name_a_use(library: str) -> str:
    """So that each name is an item that can go by itself."""

    def split(use: re.Match[str]) -> str:
        return "".join(f"{use[1]}{{{name}}};\n" for name in re.findall(r"\w[\w ]*", use[2]))

    return re.sub(_USE, split, library)


def _uses_joined(library: str) -> str:
    while (joined := re.sub(_USE + r"\1\{", r"\1{\2, ", library)) != library:
        library = joined
    return library.replace("::{self};", ";")
