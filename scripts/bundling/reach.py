"""Which of the library's items a program can reach, going by names alone.

It errs towards keeping: a program that calls `len` on a string also reaches `Bitboard::len`.
"""

from collections.abc import Iterable

from bundling.imports import what_uses_lead_through
from bundling.rust_items import Item
from bundling.rust_text import words_in
from bundling.unseen_code import UnseenCode


class Reach:
    def __init__(self, program: str, library: str, found: list[Item]) -> None:
        self._items = found
        self._program_names = words_in(program)
        self._all_names = self._program_names.union(*(item.words for item in found))
        self._types = _types_among(found)
        self._led_through = what_uses_lead_through(found)
        self._unseen_code = UnseenCode(program, library, found)

    def kept(self, needed: set[Item], dropped: set[Item], by_names: bool = True) -> set[Item]:
        """The `needed` items and all that is reached, but for the `dropped` ones.

        A program that names `king_attacks` reaches that function. Its text names `Square`, which
        reaches that type and its trait impls. So it goes on, until nothing new is reached.
        """
        in_dropped_blocks = {item for item in self._items if not dropped.isdisjoint(item.ancestors)}
        # If a part of a dropped module must stay after all, it needs that module's imports.
        shut_out = dropped | {item for item in in_dropped_blocks if item.keyword != "use"}
        kept = set(needed)
        while True:
            names = self._names_in(kept) if by_names else self._all_names
            absent_types = self._types - _types_among(kept)
            waiting = [item for item in self._items if item not in kept]
            reached = {item for item in waiting if _is_reached(item, kept, names, absent_types)}
            reached = (reached - shut_out) | self._unseen_code.may_need(reached, kept, needed)
            if not reached:
                return self._without_loose_ends(kept, needed)
            kept = kept.union(reached, *(item.ancestors for item in reached))

    def _names_in(self, kept: set[Item]) -> set[str]:
        """An import's path counts only if something may use what it brings."""
        code = [item for item in kept if item.keyword not in ("use", "mod")]
        uses = [item for item in kept if item.keyword == "use"]
        names = self._program_names.union(["*"], *(item.words for item in code))
        while True:
            more_names = names.union(*(use.subjects for use in uses if use.name in names))
            if more_names == names:
                return names
            names = more_names

    def _without_loose_ends(self, kept: set[Item], needed: set[Item]) -> set[Item]:
        while True:
            with_contents = {
                item.parent for item in kept if item.keyword != "use" or item.visibility
            }
            loose = {item for item in kept - needed if self._is_loose(item, kept, with_contents)}
            if not loose:
                return kept
            kept -= loose

    def _is_loose(self, item: Item, kept: set[Item], with_contents: set[Item | None]) -> bool:
        """As a `use` of something that is gone is, or a block with nothing left in it."""
        if item.parent and item.parent not in kept:
            return True
        if item.keyword == "use":
            return any(kept.isdisjoint(step) for step in self._led_through[item])
        if item.keyword in ("mod", "impl") and item not in with_contents:
            may_be_imported = item.visibility == "pub" and item.name in self._program_names
            return not may_be_imported
        return False


def _is_reached(item: Item, kept: set[Item], names: set[str], absent_types: set[str]) -> bool:
    if item.parent and absent_types.intersection(item.parent.subjects):
        return False
    if item.keyword in ("impl", "trait impl"):
        return absent_types.isdisjoint(item.subjects)
    if item.keyword == "use":
        return not item.parent or item.parent in kept
    if item.keyword in ("mod", "other"):
        return True
    # A program can call a trait's methods and never name it.
    return item.name in names or not names.isdisjoint(item.members)


def _types_among(found: Iterable[Item]) -> set[str]:
    return {item.name for item in found if item.keyword in ("struct", "enum", "union")}
