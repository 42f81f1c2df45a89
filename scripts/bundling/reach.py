"""Which parts of the library a program cannot reach, going by names alone.

It errs towards keeping: a program that calls `len` on a string also reaches `Bitboard::len`.
"""

import re
from collections.abc import Iterable

from bundling.rust_text import Item, items, names_by_line
from localjudge.solutions.rust_scanner import masked

# A trait is not among these, since a program can call its methods and never name it.
_DEFINITIONS = ("fn", "struct", "enum", "const", "static", "type")


class Reach:
    def __init__(self, program: str, library: str) -> None:
        self.items = items(library)
        self.program_names = set[str]().union(*names_by_line(program))
        self._names_by_line = names_by_line(library)
        self._named_in_paths = set(re.findall(r"(\w+)::", masked(library)))
        self._contents = {item.heading for item in self._all(*_DEFINITIONS, "trait", "trait impl")}
        in_impls = _lines_of(self._all("impl", "trait impl"))
        self._importable = [
            item for item in self.items if item.keyword != "use" and item.heading not in in_impls
        ]

    def lines_beyond(self, dropped: Iterable[Item]) -> set[int]:
        """The lines that are out of reach without the `dropped` items, and those items' own.

        A program that names `king_attacks` reaches that function. Its lines name `Square`, which
        reaches that type and its trait impls. So it goes on, until no new name turns up.
        """
        names = self.program_names
        while True:
            gone = self._out_of_reach(names, _lines_of(dropped))
            kept = (found for line, found in enumerate(self._names_by_line) if line not in gone)
            more_names = names.union(*kept)
            if more_names == names:
                return gone
            names = more_names

    def _out_of_reach(self, names: set[str], gone: set[int]) -> set[int]:
        gone |= _lines_of(item for item in self._all(*_DEFINITIONS) if item.name not in names)
        gone |= self._orphans(self._all("impl", "trait impl"), gone)
        gone |= _lines_of(item for item in self._all("mod", "impl") if self._is_idle(item, gone))
        return gone | self._orphans(self._all("use"), gone)

    def _orphans(self, dependants: list[Item], gone: set[int]) -> set[int]:
        """The lines of each `impl` or `use` of something that is gone."""
        absent = {item.name for item in self._importable}
        absent -= {item.name for item in self._importable if item.heading not in gone}
        return _lines_of(item for item in dependants if absent.intersection(item.subjects))

    def _is_idle(self, block: Item, gone: set[int]) -> bool:
        """Whether a `mod` or `impl` has nothing left in it, or no way in."""
        if block.is_public and block.name in self.program_names:
            return False
        if block.is_public and block.name not in self._named_in_paths:
            return True
        inside = range(block.heading + 1, block.lines.stop)
        return gone.issuperset(self._contents.intersection(inside))

    def _all(self, *keywords: str) -> list[Item]:
        return [item for item in self.items if item.keyword in keywords]


def _lines_of(found: Iterable[Item]) -> set[int]:
    return set[int]().union(*(item.lines for item in found))
