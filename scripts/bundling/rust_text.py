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
    _PREAMBLE + r"(?P<visibility>pub(?:\(\w+\))? +)?(?:const (?=fn))?"
    r"(?P<keyword>mod|use|fn|impl|struct|enum|const|static|type|trait)\b(?P<rest>.*)",
    re.MULTILINE,
)


class Item(NamedTuple):
    keyword: str
    """`trait impl` for an `impl` of a trait."""
    name: str
    """For an `impl`, all of its heading."""
    is_public: bool
    heading: int
    """The index of the line with its keyword."""
    lines: range
    """With its comments and attributes."""


def items(source: str) -> list[Item]:
    """At every depth. Each must start a line, as rustfmt has it."""
    code, found = masked(source), []
    for match in _ITEM.finditer(code):
        keyword, name, start = match["keyword"], match["rest"], match.start("keyword")
        if keyword != "impl":
            name = re.findall(r"\w+", name)[-1 if keyword == "use" else 0]
        elif " for " in name:
            keyword = "trait impl"
        places = match.start(), start, _end_of_item(code, start) - 1
        first, heading, last = (code.count("\n", 0, place) for place in places)
        is_public = match["visibility"] == "pub "
        found.append(Item(keyword, name, is_public, heading, range(first, last + 1)))
    return found


def enclosing_modules(code: str, position: int) -> list[str]:
    """The names of the `mod NAME { }` blocks around a place in masked source, outermost first."""
    blocks = re.finditer(r"\bmod\s+(?:r#)?(\w+)[\s/]*\{", code[:position])
    return [block[1] for block in blocks if _end_of_item(code, block.start()) > position]


def masked(source: str) -> str:
    """The source, position for position, with a comment as slashes and a literal as quotes.

    An inner doc comment becomes exclamation marks, since it belongs to no item.
    """
    parts, position = [], 0
    while found := _NOT_CODE.search(source, position):
        end = _end_of_block_comment(source, found.start()) if found[0] == "/*" else found.end()
        text = source[found.start() : end]
        filler = "/" if text.startswith("/") else '"'
        if text.startswith(("//!", "/*!")):
            filler = "!"
        parts += [source[position : found.start()], re.sub(r"[^\n]", filler, text)]
        position = end
    return "".join(parts) + source[position:]


def replace_code(source: str, pattern: str | re.Pattern[str], new: Callable[[str], str]) -> str:
    """Replace what `pattern` matches in the masked source; `new` is given the real text."""
    for found in reversed(list(re.finditer(pattern, masked(source)))):
        start, end = found.span()
        source = source[:start] + new(source[start:end]) + source[end:]
    return source


def without_tests(source: str) -> str:
    """Without test items, or the examples in doc comments, which are tests too."""
    code = masked(source)
    while test := _TEST_ITEM.search(code):
        source = source[: test.start()] + source[_end_of_item(code, test.end()) :]
        code = masked(source)

    def unless_in_a_string(example: re.Match[str]) -> str:
        return example[0] if '"' in code[example.start() : example.end()] else ""

    return _DOC_EXAMPLE.sub(unless_in_a_string, source)


def _end_of_block_comment(source: str, start: int) -> int:
    depth = 0
    for mark in re.compile(r"/\*|\*/").finditer(source, start):
        depth += 1 if mark[0] == "/*" else -1
        if depth == 0:
            return mark.end()
    return len(source)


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
