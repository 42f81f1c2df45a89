"""Leaves out the library code that a program does not use.

An item that holds a function of the program is needed. The rest are tried without, and the
compiler's errors bring back what must stay. What is left must be the same program.
"""

from typing import NamedTuple

from bundling.compiled import Function
from bundling.imports import with_uses_joined
from bundling.reach import Reach
from bundling.rust_items import Item, innermost, items, spans_outside
from bundling.rust_text import without
from bundling.suspects import asked_for
from bundling.trials import Check, Surroundings, Trials
from localjudge.solutions.compiling import CompileError


class Pruned(NamedTuple):
    module: str
    remarks: list[str]
    """On what was done another way."""


def pruned(program: Surroundings, library: str, edition: int = 2021) -> Pruned:
    """What `program` needs of the library, as a module. Each `use` must have only one name."""
    whole = _Whole(program, library, edition)
    if module := _Pruner(whole, goes_by_names=True).module():
        return Pruned(module, whole.remarks)
    if module := _Pruner(whole, goes_by_names=False).module():
        remark = "it is pruned by rustc's warnings alone, since more broke or changed the program"
    else:
        module = whole.module_of(whole.usable, may_warn=True)
        remark = "it holds the whole library, since pruning broke or changed the program"
    return Pruned(module, [*whole.remarks, remark])


class _Whole:
    """The program with all of the library, which any pruned one must equal."""

    def __init__(self, program: Surroundings, library: str, edition: int) -> None:
        self.library = library
        self.items = items(library)
        self.reach = Reach("".join(program), library, self.items)
        self.trials = Trials(program, library, edition)
        self.remarks = []
        self.usable = set(self.items)
        try:
            self.builds = self.trials.compiled(gone=[])
        except CompileError:  # As with an `include_str!` that this program has no need of.
            self.usable = self.reach.kept(needed=set(), dropped=set())
            self.builds = self.trials.compiled(spans_outside(self.usable, self.items))
            self.remarks.append("parts of the library that it never names do not build in one file")

        self.needed = set[Item]()
        for function in {function for build in self.builds for function in build.functions}:
            self.needed.update(self._holders_of(function))

    def check(self, kept: set[Item]) -> Check:
        return self.trials.check(spans_outside(kept, self.items))

    def is_the_same_with(self, kept: set[Item]) -> bool:
        try:
            builds = self.trials.compiled(spans_outside(kept, self.items))
        except CompileError:
            return False
        return [build.code for build in builds] == [build.code for build in self.builds]

    def module_of(self, kept: set[Item], may_warn: bool) -> str:
        text = with_uses_joined(without(self.library, spans_outside(kept, self.items)))
        # As a crate, it was out of reach of the program's `deny`.
        allowance = "#[allow(warnings, unused)]\n" if may_warn else ""
        return f"{allowance}mod chess_core {{\n{text}}}\n"

    def _holders_of(self, function: Function) -> list[Item]:
        """The items on its line. If a macro made it, any call in its module may be the one."""
        line = self.trials.line(function.line)
        holders = [item for item in self.items if item.overlaps(line)]
        is_from_a_macro = not line or any(it.keyword in ("macro_rules", "other") for it in holders)
        if is_from_a_macro and function.path[:1] == ("chess_core",):
            module = None
            for name in function.path[1:]:
                module = self._module_in(module, name) or module
            for item in self.items:
                if item.keyword == "other" and item.module is module:
                    holders += [item, *item.ancestors]
        return holders

    def _module_in(self, parent: Item | None, name: str) -> Item | None:
        wanted = ("mod", name, parent)
        return next((it for it in self.items if (it.keyword, it.name, it.parent) == wanted), None)


class _Pruner:
    def __init__(self, whole: _Whole, goes_by_names: bool) -> None:
        self.whole = whole
        self.goes_by_names = goes_by_names
        self.dropped = set(whole.items) - whole.usable
        self.kept = whole.reach.kept(whole.needed, self.dropped, goes_by_names)
        self.check = whole.check(self.kept)

    def module(self) -> str | None:
        """None if pruning broke or changed the program."""
        if self.check.errors:
            return None
        # One item's going may free another, so it goes on until a round drops nothing.
        while True:
            kept_before = self.kept
            self._drop({item for item in self.kept if item.keyword == "mod"})
            if self.goes_by_names:
                self._drop(self._never_warned_of())
            self._drop(self._unused())
            if self.kept == kept_before:
                break
        if not self.whole.is_the_same_with(self.kept):
            return None
        return self.whole.module_of(self.kept, self.check.warns)

    def _drop(self, candidates: set[Item]) -> None:
        """Takes out all that are not needed, and puts back those that errors ask for.

        With no trait impls, `assert_eq!` on two squares asks for `Debug for Square`. Once that is
        back, its body may ask for another. So it goes on, until no error is left.
        """
        whole = self.whole
        doomed = candidates - whole.needed
        while doomed:
            kept = whole.reach.kept(whole.needed, self.dropped | doomed, self.goes_by_names)
            if kept == self.kept:
                return
            check = whole.check(kept)
            if not check.errors:
                self.dropped |= doomed
                self.kept, self.check = kept, check
                return
            doomed -= asked_for(check.errors, doomed, self.kept)

    def _never_warned_of(self) -> set[Item]:
        """Trait impls, calls of macros, and what a `cfg` may have turned off."""
        kinds = ("trait impl", "other")
        return {item for item in self.kept if item.keyword in kinds or item.has("cfg")}

    def _unused(self) -> set[Item]:
        """A warning may also be about a part of an item, such as a field, which cannot go."""
        holders = {place: innermost(self.whole.items, place) for place in self.check.unused}
        return {item for place, item in holders.items() if item and place in item.heading}
