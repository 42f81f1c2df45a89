"""Edits Rust source by pattern, without being fooled by comments and strings."""

import re
from collections.abc import Callable
from typing import NamedTuple

_NOT_CODE = re.compile(
    r"""  //[^\n]*
        | /\*
        | \b[bc]?r(\#*)".*?"\1
        | "(?:[^"\\]|\\.)*"
        | '(?:[^'\\\n]|\\.[^'\n]*)'
    """,
    re.VERBOSE | re.DOTALL,
)
_DOC_EXAMPLE = re.compile(
    r"(?:^ *//[/!]\n)?^ *//[/!] ```.*\n(?: *//[/!].*\n)*? *//[/!] ```\n", re.MULTILINE
)
# In masked text: the comment and attribute lines above an item, then its indentation.
_PREAMBLE = r"^(?: *(?:/+|#\[.*\]) *\n)* *"
_TEST_ITEM = re.compile(
    _PREAMBLE + r"#\[(?:cfg\(test\)|test)\]\s*(?:#\[.*\]\s*)*"
    r"(?=(?:pub|mod|use|fn|impl|struct|enum|const|static|type|trait)\b)",
    re.MULTILINE,
)
_ITEM = re.compile(
    _PREAMBLE + r"(?:pub(?:\(\w+\))? +)?(mod|use|fn|impl|struct|enum|const|static|type|trait)\b.*",
    re.MULTILINE,
)
MODULE_DECLARATION = re.compile(
    _PREAMBLE + r"(?:pub(?:\(\w+\))? +)?mod +(\w+) *;[ /]*\n", re.MULTILINE
)


class Item(NamedTuple):
    keyword: str
    """`trait impl` for an `impl` of a trait."""
    heading: int
    """The index of the line with its keyword."""
    lines: range
    """With its comments and attributes."""


def items(source: str) -> list[Item]:
    """At every depth. Each must start a line, as rustfmt has it."""
    code, found = masked(source), []
    for match in _ITEM.finditer(code):
        places = match.start(), match.start(1), _end_of_item(code, match.start(1)) - 1
        first, heading, last = (code.count("\n", 0, place) for place in places)
        keyword = "trait impl" if match[1] == "impl" and " for " in match[0] else match[1]
        found.append(Item(keyword, heading, range(first, last + 1)))
    return found


def masked(source: str) -> str:
    """The source, position for position, with a comment as slashes and a literal as quotes.

    An inner doc comment becomes exclamation marks, since it belongs to no item.
    """
    parts, position = [], 0
    while found := _NOT_CODE.search(source, position):
        end = _end_of_block_comment(source, found.start()) if found[0] == "/*" else found.end()
        text = source[found.start() : end]
        filler = "!" if text.startswith(("//!", "/*!")) else "/" if text[0] == "/" else '"'
        parts += [source[position : found.start()], re.sub(r"[^\n]", filler, text)]
        position = end
    return "".join(parts) + source[position:]


def replace_code(source: str, pattern: str | re.Pattern[str], new: Callable[[str], str]) -> str:
    """Replace what `pattern` matches in the masked source; `new` is given the real text."""
    for found in reversed(list(re.finditer(pattern, masked(source)))):
        source = source[: found.start()] + new(source[slice(*found.span())]) + source[found.end() :]
    return source


def without_tests(source: str) -> str:
    """Without test items, or the examples in doc comments, which are tests too."""
    while found := _TEST_ITEM.search(code := masked(source)):
        source = source[: found.start()] + source[_end_of_item(code, found.end()) :]
    return _DOC_EXAMPLE.sub(
        lambda text: text[0] if '"' in code[slice(*text.span())] else "", source
    )


def _end_of_block_comment(source: str, start: int) -> int:
    depth = 0
    for mark in re.compile(r"/\*|\*/").finditer(source, start):
        depth += 1 if mark[0] == "/*" else -1
        if depth == 0:
            return mark.end()
    return len(source)


def _end_of_item(code: str, start: int) -> int:
    depth = 0
    for mark in re.compile(r"[(\[{]|[)\]]|(};?|;)\n?").finditer(code, start):
        depth += (mark[0][0] in "([{") - (mark[0][0] in ")]}")
        if depth == 0 and mark[1]:
            return mark.end()
    return len(code)
