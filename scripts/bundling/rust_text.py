"""Edits Rust source by pattern, without being fooled by comments and strings."""

import re
from collections.abc import Callable
from typing import NamedTuple

from localjudge.solutions.rust_scanner import masked

# In masked text. A test is cut only from the end of the item before it, so that no attribute stays.
_GAP = r"(?:[\s/]|#\[[^\[\]]*\])*"
_TEST_ITEM = re.compile(
    rf"(?:\A|[;{{}}][ /]*\n)(?P<test>{_GAP}(?:#\[cfg\(test\)\]{_GAP}(?:pub )?(?:mod|use) "
    rf"|#\[test\]{_GAP}fn \w))"
)
# In masked text: the comment and attribute lines above an item, then its indentation.
_PREAMBLE = r"^(?: *(?:/+|#\[.*\]) *\n)* *"
_ITEM = re.compile(
    _PREAMBLE + r"(?P<visibility>pub(?:\(\w+\))? +)?(?:const (?=fn))?"
    r"(?P<keyword>mod|use|fn|impl|struct|enum|const|static|type|trait)\b(?P<rest>.*)",
    re.MULTILINE,
)
_OWN_TYPE = r"(?<!::)\b[A-Z]\w+"
_USE_WITH_BRACES = r"(?m)^ *(?:pub(?:\(\w+\))? )?use [^;]*\{[^;]*;"
_INNERMOST_BRACES = re.compile(r"(?P<parent>[\w:#]*)\{(?P<paths>[^{}]*)\}")


class Item(NamedTuple):
    keyword: str
    """`trait impl` for an `impl` of a trait."""
    name: str
    """For an `impl`, its trait, if it has one."""
    subjects: frozenset[str]
    """The types in the heading of an `impl`, or what a `use` takes from this crate."""
    is_public: bool
    heading: int
    """The index of the line with its keyword."""
    lines: range
    """With its comments and attributes."""


def items(source: str) -> list[Item]:
    """Also those in a `mod` or a type's own `impl`. Each must start a line, as rustfmt has it."""
    code, found, position = masked(source), [], 0
    while match := _ITEM.search(code, position):
        keyword, name, subjects = _parsed_heading(match["keyword"], match["rest"])
        end = _end_of_item(code, match.start("keyword"))
        places = match.start(), match.start("keyword"), end - 1
        first, heading, last = (code.count("\n", 0, place) for place in places)
        is_public = match["visibility"] == "pub "
        lines = range(first, last + 1)
        found.append(Item(keyword, name, frozenset(subjects), is_public, heading, lines))
        position = match.end() if keyword in ("mod", "impl") else end
    return found


def _parsed_heading(keyword: str, rest: str) -> tuple[str, str, list[str]]:
    """An item's keyword, name and subjects. `io::Error` is no subject, since it is not ours."""
    words = [word for word in re.findall(r"\w+", rest) if word != "self"]
    if keyword == "use":
        imported = words[-1]
        subjects = [] if words[0] == "std" else [imported]
        return keyword, imported, subjects
    if keyword != "impl":
        return keyword, words[0], []
    if " for " not in rest:
        return keyword, "", re.findall(_OWN_TYPE, rest)
    _, trait, types = re.split(r"\b([A-Z]\w+)", rest, maxsplit=1)
    return "trait impl", trait, re.findall(_OWN_TYPE, types)


def names_by_line(source: str) -> list[set[str]]:
    """The words of the code, and any that may be an argument in a format string: `{a:b$}`."""
    lines = zip(masked(source).split("\n"), source.split("\n"), strict=True)
    return [
        {*re.findall(r"\w+", code), *re.findall(r"(?<=\{)\w+|\w+(?=\$)", text)}
        for code, text in lines
    ]


def enclosing_modules(code: str, position: int) -> list[str]:
    """The names of the `mod NAME { }` blocks around a place in masked source, outermost first."""
    blocks = re.finditer(r"\bmod\s+(?:r#)?(\w+)[\s/]*\{", code[:position])
    return [block[1] for block in blocks if _end_of_item(code, block.start()) > position]


def replace_code(source: str, pattern: str, new: Callable[[str], str]) -> str:
    """Replace what `pattern` matches in the masked source; `new` is given the real text."""
    for found in reversed(list(re.finditer(pattern, masked(source)))):
        start, end = found.span()
        source = source[:start] + new(source[start:end]) + source[end:]
    return source


def one_name_a_use(source: str) -> str:
    """So that each name is an item that can go by itself.

    `use a::{b::C, D};` becomes `use a::b::{C};` and `use a::{D};`.
    """
    return replace_code(source, _USE_WITH_BRACES, _split_use)


def _split_use(use: str) -> str:
    start, _, tree = masked(use).partition("use ")
    tree = tree.replace("/", "").removesuffix(";")  # Without its comments.
    while braces := _INNERMOST_BRACES.search(tree):
        paths = [braces["parent"] + path for path in _listed(braces["paths"])]
        tree = tree[: braces.start()] + ",".join(paths) + tree[braces.end() :]

    uses = []
    for path in _listed(tree):
        parent, colons, name = path.rpartition("::")
        uses.append(f"{start}use {parent}{colons}{{{name}}};")
    return "\n".join(uses)


def _listed(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def without_tests(source: str) -> str:
    """Without a test's `mod`, `use` or `fn`. Other code for tests does no harm, and stays."""
    code = masked(source)
    while test := _TEST_ITEM.search(code):
        start = test.start("test")
        end = _end_of_item(code, test.end())
        source = source[:start] + source[end:]
        code = code[:start] + code[end:]
    return source


def _end_of_item(code: str, start: int) -> int:
    """Just past the `;` or `}` that ends it, and the line end after that."""
    depth = 0
    for mark in re.compile(r"[(\[{]|[)\]]|(?P<end>};?|;)\n?").finditer(code, start):
        if mark[0][0] in "([{":
            depth += 1
        elif mark[0][0] in ")]}":
            depth -= 1
        if depth == 0 and mark["end"]:
            return mark.end()
    return len(code)
