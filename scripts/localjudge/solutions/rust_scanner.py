"""Tells Rust code from its comments and literals, so that no pattern is fooled by them."""

import re

_NOT_CODE = re.compile(
    r"""  //[^\n]*
        | /\*
        | \b[bc]?r(\#*)".*?"\1
        | "(?:[^"\\]|\\.)*"
        | '(?:[^'\\\n]|\\.[^'\n]*)'
    """,
    re.VERBOSE | re.DOTALL,
)


def masked(source: str) -> str:
    """The source, position for position, with a comment as slashes and a literal as quotes.

    An inner doc comment becomes exclamation marks, since it belongs to no item.
    """
    parts, position = [], 0
    while found := _NOT_CODE.search(source, position):
        end = _end_of_block_comment(source, found.start()) if found[0] == "/*" else found.end()
        text = source[found.start() : end]
        parts.append(source[position : found.start()])
        filler = _filler(text)
        parts.append("\n".join([filler * len(line) for line in text.split("\n")]))
        position = end
    return "".join(parts) + source[position:]


def literals_after(pattern: str, source: str) -> set[str]:
    """The text of each string that follows a match of `pattern` in the code."""
    found = re.finditer(rf'(?:{pattern})\s*("+)', masked(source))
    return {source[match.start(1) : match.end(1)].partition('"')[2].rstrip('"#') for match in found}


def files_named_by_path(source: str) -> set[str]:
    """In a `#[path]` attribute, an `include!` or one of its kin."""
    return literals_after(r"\bpath\s*=|\binclude\w*!\s*\(", source)


def _filler(comment_or_literal: str) -> str:
    if comment_or_literal.startswith(("//!", "/*!")):
        return "!"
    return "/" if comment_or_literal.startswith("/") else '"'


def _end_of_block_comment(source: str, start: int) -> int:
    depth = 0
    for mark in re.compile(r"/\*|\*/").finditer(source, start):
        depth += 1 if mark[0] == "/*" else -1
        if depth == 0:
            return mark.end()
    return len(source)
