"""chess-core's sources as the text of one module, which means what the crate did."""

import re

from bundling.imports import one_name_a_use
from bundling.macros import ExportedMacros
from bundling.modules import with_its_modules
from bundling.rust_text import Edit, edited, replace_code, without_tests
from localjudge.solutions.rust_scanner import masked
from puzzles import LIB_RS, version

_CRATE_INTRODUCTION_OR_EXAMPLE = re.compile(
    r"(?m)\A(?://!.*\n)+\n*|(?:^ *//[/!]\n)?^ *//[/!] ```.*\n(?: *//[/!].*\n)*? *//[/!] ```\n"
)
# The rest are for masked text.
_ATTRIBUTES_TO_REMOVE = (
    r"#!?\[doc\s*=\s*include_str![^\]]*\]"  # A judge has no README.
    r"|#\[macro_use\](?=\s*extern\s+crate\s+(?:std|core|alloc)\b)"  # Only a root may have it.
    r"|#\[rustfmt::skip\](?=(?:[\s/]|#\[[^\]]*\])*macro_rules\b)"  # No path may lead to its macro.
)
_PATH_ATTRIBUTE = r'\bpath(?=\s*=\s*"+[\s)]*\])'
_NAMES_FOR_THE_LIBRARY = re.compile(
    r"""  (?P<dollar>\$crate\b)
        | (?P<by_name>(?<![\w$])(?<!::)(?:::)?chess_core(?=\s*::))
        | (?P<visibility>(?<=\bpub\()(?:in\s+)?crate(?=\)))
        | (?<![\w$])(?<!extern\ )crate(?=\s*::|\s+as\b)
    """,
    re.VERBOSE,
)


def as_a_module(program: str) -> tuple[str, str]:
    """The program, with any call of the library's macros led there, and the module's text."""
    library = one_name_a_use(_text())
    macros = ExportedMacros(library, program)
    edits = macros.edits_to_the_library() + _led_to_the_module(library, macros)
    return edited(program, macros.edits_to_the_program(program)), edited(library, edits)


def crates_for_the_root(library: str, program: str) -> str:
    """Only at the root does `extern crate alloc;` serve every module."""
    declared = r"\bextern\s+crate\s+alloc\s*;"
    is_used = re.search(r"(?<!::)\balloc\s*::", masked(library))
    return "extern crate alloc;\n" if is_used and not re.search(declared, masked(program)) else ""


def _text() -> str:
    text = with_its_modules(LIB_RS)
    text = without_tests(text.replace('#[cfg(feature = "testing")]', "#[cfg(test)]"))
    text = text.replace('env!("CARGO_PKG_VERSION")', f'"{version()}"')
    text = replace_code(text, _ATTRIBUTES_TO_REMOVE, lambda _: "")
    # A module may have been read from the wrong file, so rustc must object if the attribute is on.
    text = replace_code(text, _PATH_ATTRIBUTE, lambda _: "path_cannot_be_bundled")
    return _CRATE_INTRODUCTION_OR_EXAMPLE.sub("", text)


def _led_to_the_module(library: str, macros: ExportedMacros) -> list[Edit]:
    """Its `crate` is the program's in a bundle, so `pub(crate)` would let the program in too."""
    for_the_program = macros.bodies_for_the_program()
    edits = []
    for name in _NAMES_FOR_THE_LIBRARY.finditer(masked(library)):
        place = range(*name.span())
        if name["dollar"]:
            edits.append((place, "$crate::chess_core"))
        elif name["by_name"] or not any(name.start() in body for body in for_the_program):
            keyword = "in " if name["visibility"] else ""
            edits.append((place, f"{keyword}crate::chess_core"))
    return edits
