"""What code under a `cfg` may need. If that is off here, the compiler says nothing of it."""

import re

from bundling.rust_items import Item
from bundling.rust_text import end_of_group, words_in
from localjudge.solutions.rust_scanner import masked

_CFG = re.compile(r"#\s*!?\s*\[\s*cfg\b|\bcfg\s*!")
# A judge has no features, tests or docs, and debug assertions are tried both ways.
_PREDICTABLE = {"not", "all", "any", "feature", "test", "doc", "doctest", "debug_assertions"}


class UnseenCode:
    """All of a program that has any `cfg`, and the library's items that may differ on a judge."""

    def __init__(self, program: str, library: str, found: list[Item]) -> None:
        has_a_cfg = _CFG.search(masked(program)) or "cfg_attr" in masked(program)
        self._program_names = words_in(program) if has_a_cfg else set()
        self._conditional = set[Item]()
        code = masked(library)
        for item in found:
            if item.parent in self._conditional or _depends_on_the_judge(item, code):
                self._conditional.add(item)

    def may_need(self, reached: set[Item], kept: set[Item], needed: set[Item]) -> set[Item]:
        """Those of the `reached` items that must stay whatever the compiler says.

        They are what such code names. If it may run, they are also all that it can use without a
        name, as an operator uses a trait `impl`.
        """
        library_names = set[str]().union(*map(_named_by, kept & self._conditional))
        may_run = bool(self._program_names or needed & self._conditional)

        def must_stay(item: Item) -> bool:
            if may_run and item.keyword in ("trait impl", "other", "use"):
                return True
            if item.keyword == "other":
                return False
            if item in self._conditional and (not item.parent or item.parent in kept):
                return True
            if item.keyword == "trait impl":
                return False
            names = {item.name, *item.members}
            if item.visibility == "pub" and names & self._program_names:
                return True
            return bool(names & library_names)

        return set(filter(must_stay, reached))


def _named_by(item: Item) -> set[str]:
    """Of imports, only one with a `cfg` of its own can give unconditional code another item."""
    if item.keyword == "use" and item.has("cfg") and item.name != "*":
        return set(item.subjects[-1:])
    return set() if item.keyword in ("use", "mod") else item.words


def _depends_on_the_judge(item: Item, code: str) -> bool:
    """A block goes by its attributes alone, since what is inside it is items."""
    if item.keyword in ("mod", "impl"):
        text = masked("".join(item.attributes))
    else:
        text = code[item.span.start : item.span.stop]
    conditions = [text[cfg.end() : end_of_group(text, cfg.end())] for cfg in _CFG.finditer(text)]
    return not _PREDICTABLE.issuperset(re.findall(r"\w+", " ".join(conditions)))
