"""Edits Rust source by pattern, without being fooled by comments and strings."""

import re
from collections.abc import Callable, Iterable

from localjudge.solutions.rust_scanner import masked

# In masked text. A test is cut only from the end of the item before it, so that no attribute stays.
_GAP = r"(?:[\s/]|#\[[^\[\]]*\])*"
_TEST_ITEM = re.compile(
    rf"(?:\A|[;{{}}][ /]*\n)(?P<test>{_GAP}(?:#\[cfg\(test\)\]{_GAP}(?:pub )?(?:mod|use) "
    rf"|#\[test\]{_GAP}fn \w))"
)
_BRACKET_OR_SEMICOLON = re.compile(r"[()\[\]{};]")
_AFTER_A_BRACE = re.compile(r"\s*(?:(?P<goes_on>[>,])|;)")
_END_OF_THE_LINE = re.compile(r" *(?://(?![/!]).*)?\n")

Edit = tuple[range, str]
"""A place in the source, and its new text."""


def words_in(source: str) -> set[str]:
    """The words of the code, and any that may be an argument in a format string: `{a:b$}`."""
    return {*re.findall(r"\w+", masked(source)), *re.findall(r"(?<=\{)\w+|\b\w+(?=\$)", source)}


def enclosing_modules(code: str, position: int) -> list[str]:
    """The names of the `mod NAME { }` blocks around a place in masked source, outermost first."""
    blocks = re.finditer(r"\bmod\s+(?:r#)?(\w+)[\s/]*\{", code[:position])
    return [block[1] for block in blocks if end_of_item(code, block.start()) > position]


def edited(source: str, edits: Iterable[Edit]) -> str:
    """The edits must not overlap."""
    parts, position = [], 0
    for place, text in sorted(edits, key=lambda edit: edit[0].start):
        parts += [source[position : place.start], text]
        position = place.stop
    return "".join(parts) + source[position:]


def without(source: str, spans: Iterable[range]) -> str:
    """A line that is left empty goes too, and so does a blank one that would follow another."""
    kept, position = "", 0
    for span in spans:
        kept += source[position : span.start]
        position = span.stop
        line_end = _END_OF_THE_LINE.match(source, position)
        if line_end and not kept[kept.rfind("\n") + 1 :].strip():
            kept, position = kept.rstrip(" \t"), line_end.end()
            if kept.endswith("\n\n") and source.startswith("\n", position):
                position += 1
    return kept + source[position:]


def replace_code(source: str, pattern: str, new: Callable[[str], str]) -> str:
    """Replace what `pattern` matches in the masked source; `new` is given the real text."""
    spans = [found.span() for found in re.finditer(pattern, masked(source))]
    return edited(source, [(range(start, end), new(source[start:end])) for start, end in spans])


def without_tests(source: str) -> str:
    """Without a test's `mod`, `use` or `fn`. Other code for tests does no harm, and stays."""
    code = masked(source)
    while test := _TEST_ITEM.search(code):
        start = test.start("test")
        end = end_of_item(code, test.end())
        if code.startswith("\n", end):
            end += 1
        source = source[:start] + source[end:]
        code = code[:start] + code[end:]
    return source


def end_of_item(code: str, start: int, only_at_a_semicolon: bool = False) -> int:
    """Just past the `;` or `}` that ends it, in masked source."""
    place = start
    while mark := _BRACKET_OR_SEMICOLON.search(code, place):
        if mark[0] not in "([{":
            return mark.end()
        place = end_of_group(code, mark.start())
        if mark[0] == "{" and not only_at_a_semicolon:
            after = _AFTER_A_BRACE.match(code, place)
            if not after:
                return place
            if not after["goes_on"]:  # As it does after `Grid<{ N + 1 }`.
                return after.end()
    return len(code)


def end_of_group(code: str, start: int) -> int:
    """Just past the bracket that closes the first one from `start`, in masked source."""
    depth = 0
    for mark in _BRACKET_OR_SEMICOLON.finditer(code, start):
        if mark[0] in "([{":
            depth += 1
        elif mark[0] in ")]}":
            depth -= 1
            if depth == 0:
                return mark.end()
    return len(code)
