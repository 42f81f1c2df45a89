"""Keeps the library's exported macros working once it is a module of the program.

An exported macro lands at the program's root, where its name could clash with the program's own
or hide one of std's. So `raise` is exported as `chess_core_raise`, and the library's module has
`pub use crate::chess_core_raise as raise;`. A call that needed no import is given the new name.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bundling.rust_items import Item, innermost, items
from bundling.rust_text import Edit, edited, enclosing_modules, end_of_group
from localjudge.solutions.rust_scanner import masked
from localjudge.support.faults import Fault

_PREFIX = "chess_core_"
# All in masked text.
_DEFINITION = re.compile(r"\bmacro_rules\s*!\s*(?:r#)?(\w+)")
_CALL = r"\b(\w+)(?=\s*!\s*[(\[{])"
_CALL_WITH_NO_PATH = re.compile(rf"(?<!\$)(?<!::)(?:r#)?{_CALL}")
_USE_WITH_NO_PATH = re.compile(r"(?:(?<=\buse )|(?<=\buse \{))(\w+)(?=(?P<renames>\s+as\b)|\}?;)")
_RENAMING = re.compile(r"\b(\w+)\s+as\s+(\w+)")
_PLAIN_CRATE = re.compile(r"(?<![\w$])crate\s*::")
_MACRO_USE = re.compile(r"#\[macro_use\b([^\]]*)\][^;{}]*\bextern\s+crate\s+chess_core\b")


class Macro(NamedTuple):
    name: str
    name_at: int
    body: range
    block: range
    """It can be called with no path from its definition to the end of this."""
    exported: Item | None


class ExportedMacros:
    """Those of one library, as one program calls them."""

    def __init__(self, library: str, program: str) -> None:
        self._library = library
        self._code = masked(library)
        self._all = list(_macros_in(library))
        self._exported = [macro for macro in self._all if macro.exported]
        self._names = {macro.name for macro in self._exported}

        self._everywhere = set[str]()
        """Those that `#[macro_use] extern crate` gives to the whole program."""
        programs_code = masked(program)
        for listed in _MACRO_USE.findall(programs_code):
            self._everywhere |= self._names.intersection(re.findall(r"\w+", listed) or self._names)

        own_code = edited(self._code, [(macro.body, "") for macro in self._exported])
        renamed = _RENAMING.findall(self._code)
        self._called_by_the_library = self._called_from(own_code, renamed)
        renamed += _RENAMING.findall(programs_code)
        called_by_the_program = self._called_from(programs_code, renamed)
        self._require_one_meaning(self._called_by_the_library & called_by_the_program)

    def bodies_for_the_program(self) -> list[range]:
        """A plain `crate` in these is the caller's, and the library is not the caller."""
        called = self._called_by_the_library
        return [macro.body for macro in self._exported if macro.name not in called]

    def edits_to_the_library(self) -> list[Edit]:
        def needs_a_path(place: int) -> bool:
            return _is_in_a_body(place, self._all)

        edits = _renamed(self._code, self._means_an_exported_one, needs_a_path)
        for macro in self._exported:
            edits.append((range(macro.name_at, macro.body.start), _PREFIX + macro.name))
        end = len(self._library)
        return [*edits, (range(end, end), "".join(map(self._old_name_for, self._exported)))]

    def edits_to_the_program(self, program: str) -> list[Edit]:
        code, own = masked(program), list(_macros_in(program))

        def is_the_librarys(name: str, place: int) -> bool:
            return name in self._everywhere and not _definition_for(name, place, own)

        def needs_a_path(place: int) -> bool:
            return _is_in_a_body(place, own) or bool(enclosing_modules(code, place))

        return _renamed(code, is_the_librarys, needs_a_path)

    def _means_an_exported_one(self, name: str, place: int) -> bool:
        """Otherwise the name is std's, a private macro's, or found through an import."""
        if name not in self._names:
            return False
        caller = next((macro for macro in self._exported if place in macro.body), None)
        if caller and caller.exported:
            if caller.exported.has(r"macro_export\(local_inner_macros") or name in self._everywhere:
                return True
            if caller.name not in self._called_by_the_library:
                return False
        definition = _definition_for(name, place, self._all)
        return bool(definition and definition.exported)

    def _called_from(self, code: str, renamed: list[tuple[str, str]]) -> set[str]:
        """The exported macros that it calls: directly, by another name, or through others."""
        called = set(re.findall(_CALL, code))
        while True:
            more = {old for old, new in renamed if new in called}
            for macro in self._exported:
                if macro.name in called:
                    more.update(re.findall(_CALL, self._body_of(macro)))
            if more <= called:
                return called & self._names
            called |= more

    def _require_one_meaning(self, called_by_both: set[str]) -> None:
        for macro in self._exported:
            if macro.name in called_by_both and _PLAIN_CRATE.search(self._body_of(macro)):
                raise Fault(
                    f"cannot bundle the macro {macro.name}!: chess-core and the program both call "
                    "it, so its `crate::` means two crates; write `$crate::` to mean chess-core"
                )

    def _old_name_for(self, macro: Macro) -> str:
        """Under the same conditions as the macro itself."""
        assert macro.exported
        holders = [macro.exported, *macro.exported.ancestors]
        attributes = [text for item in holders for text in item.attributes]
        conditions = [text.replace("#!", "#", 1) for text in attributes if _is_a_cfg(text)]
        return "\n".join([*conditions, f"pub use crate::{_PREFIX}{macro.name} as {macro.name};\n"])

    def _body_of(self, macro: Macro) -> str:
        return self._code[macro.body.start : macro.body.stop]


def would_hide_one_that_it_calls(program: str, library: str) -> bool:
    """Whether a macro of the program's, such as its own `println`, has a name the library calls."""
    defined = _DEFINITION.findall(masked(program))
    return bool(set(defined).intersection(_CALL_WITH_NO_PATH.findall(masked(library))))


def _macros_in(source: str) -> Iterator[Macro]:
    code, found = masked(source), items(source)
    for definition in _DEFINITION.finditer(code):
        item = innermost(found, definition.start())
        holder, exported = item, None
        if item and item.heading.start == definition.start():  # And not in a function.
            # It stays in scope past the end of a module that has `#[macro_use]`.
            holder = next((outer for outer in item.ancestors if not outer.has("macro_use")), None)
            exported = item if item.has("macro_export") else None
        name_at = definition.end() - len(definition[0].partition("!")[2].lstrip())
        body = range(definition.end(), end_of_group(code, definition.end()))
        block = holder.span if holder else range(len(code))
        yield Macro(definition[1], name_at, body, block, exported)


def _definition_for(name: str, place: int, macros: list[Macro]) -> Macro | None:
    """The last one above the place. A macro's body can also call one that is below it."""
    in_the_block = [macro for macro in macros if macro.name == name and place in macro.block]
    above = [macro for macro in in_the_block if macro.name_at < place]
    if above:
        return above[-1]
    if in_the_block and _is_in_a_body(place, macros):
        return in_the_block[0]
    return None


def _is_in_a_body(place: int, macros: list[Macro]) -> bool:
    return any(place in macro.body for macro in macros)


def _renamed(
    code: str, is_exported: Callable[[str, int], bool], needs_a_path: Callable[[int], bool]
) -> list[Edit]:
    """Each call or `use` with no path that `is_exported` picks, by its name and place.

    A call gains a path only if it must, since another macro may match it as `$name:ident!`.
    """
    edits = []
    for call in _CALL_WITH_NO_PATH.finditer(code):
        if is_exported(call[1], call.start()):
            path = "crate::" if needs_a_path(call.start()) else ""
            edits.append((range(*call.span()), f"{path}{_PREFIX}{call[1]}"))
    for use in _USE_WITH_NO_PATH.finditer(code):
        if is_exported(use[1], use.start()):
            same_name = "" if use["renames"] else f" as {use[1]}"
            edits.append((range(*use.span()), f"crate::{_PREFIX}{use[1]}{same_name}"))
    return edits


def _is_a_cfg(attribute: str) -> bool:
    return bool(re.match(r"#!?\[\s*cfg\s*\(", attribute))
