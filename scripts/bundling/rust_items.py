"""Finds the items of Rust source, however it is formatted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bundling.rust_text import end_of_group, end_of_item, words_in
from localjudge.solutions.rust_scanner import masked

# In masked text, where a comment is slashes and an inner doc comment is exclamation marks.
_GAP = re.compile(r"[\s/!]*")
_ATTRIBUTE = re.compile(r"#\s*(?P<is_inner>!?)\s*(?=\[)")
_HEADING = re.compile(
    r"""(?P<visibility>pub\b\s*(?:\([^()]*\))?\s*)?
        (?:(?:async|unsafe|extern|const(?=\s+(?:async|unsafe|extern|fn)\b))\b[\s"]*)*
        (?: (?P<keyword>mod|fn|struct|enum|union|trait|type|const|static|macro_rules)\b
            [\s!]*(?:mut\s+)?(?:r\#)?(?!_\b)(?P<name>\w+)
          | (?P<nameless>use|impl)\b
        )?""",
    re.VERBOSE,
)
_REST_OF_THE_LINE = re.compile(r"(?:(?<=\S) *//(?!/).*)?\s*")  # In the source itself.
# One letter is a parameter. With a path, as in `io::Error`, it may be another crate's namesake.
_TYPE = r"(?<!::)(?<!')\b(?!(?:for|dyn|mut|const)\b)\w\w+\b(?!::)"


@dataclass(eq=False)
class Item:
    keyword: str
    """`trait impl` for an `impl` of a trait. `other` for a macro's call or the like."""
    name: str
    """For a `use`, the name that it gives. For an `impl`, its trait. For a call, its macro."""
    visibility: str
    parent: "Item | None"
    span: range
    """Its place in the source, with the comments and attributes above it."""
    heading: range
    """From the end of those to the end of its name."""
    attributes: list[str]
    """With a block's inner ones."""
    subjects: list[str] = field(default_factory=list)
    """The path of a `use`, or the types in the heading of an `impl`."""
    words: set[str] = field(default_factory=set)
    """All that it says, apart from the items inside it."""
    members: set[str] = field(default_factory=set)
    """The names of a trait's functions, constants and types."""

    @property
    def ancestors(self) -> list["Item"]:
        """The innermost first."""
        return [self.parent, *self.parent.ancestors] if self.parent else []

    @property
    def module(self) -> "Item | None":
        """The one that it is in. None is the root."""
        return next((block for block in self.ancestors if block.keyword == "mod"), None)

    @property
    def can_be_imported(self) -> bool:
        is_in_a_module = not self.parent or self.parent.keyword == "mod"
        return is_in_a_module and self.keyword not in ("impl", "trait impl", "other")

    def has(self, attribute: str) -> bool:
        return any(re.match(rf"#!?\[\s*{attribute}\b", text) for text in self.attributes)

    def overlaps(self, other: range) -> bool:
        return max(self.span.start, other.start) < min(self.span.stop, other.stop)


def items(source: str) -> list[Item]:
    """In order. Only a `mod` and a type's own `impl` have items inside them."""
    return list(_items_in(source, masked(source), range(len(source)), None))


def innermost(found: list[Item], place: int) -> Item | None:
    return next((item for item in reversed(found) if place in item.span), None)


def spans_outside(kept: set[Item], found: list[Item]) -> list[range]:
    """Those of the outermost items that are not kept."""
    gone = [item for item in found if item not in kept]
    return [item.span for item in gone if not item.parent or item.parent in kept]


def _items_in(source: str, code: str, block: range, parent: Item | None) -> Iterator[Item]:
    """An item owns the comments above it, but for one that ends the line before."""
    start = place = block.start
    attributes: list[str] = []
    while True:
        gap = range(place, _end(_GAP, code, place))
        place = gap.stop
        if place >= block.stop:
            return
        start = max(start, code.rfind("!", gap.start, gap.stop) + 1)  # Past an inner doc comment.

        if attribute := _ATTRIBUTE.match(code, place):
            place = end_of_group(code, attribute.end())
            text = source[attribute.start() : place]
            if not attribute["is_inner"]:
                attributes.append(text)
                continue
            if parent:
                parent.attributes.append(text)
        else:
            item = _item_at(code, _end(_REST_OF_THE_LINE, source, start), place, attributes, parent)
            yield from _with_its_contents(item, source, code)
            place, attributes = item.span.stop, []
        start = place


def _item_at(code: str, start: int, place: int, attributes: list[str], parent: Item | None) -> Item:
    """Its comments and attributes lie from `start` to `place`."""
    heading = _HEADING.match(code, place)
    assert heading, "every part of it is optional"
    keyword = heading["keyword"] or heading["nameless"] or "other"
    has_a_value = keyword in ("use", "const", "static", "type")
    end = end_of_item(code, place, only_at_a_semicolon=has_a_value)
    name, end_of_name = heading["name"] or "", heading.end()
    subjects: list[str] = []
    rest = code[heading.end() : end]
    if keyword == "use":
        name, subjects = _imported(rest)
        end_of_name = end
    elif keyword == "impl":
        name, subjects = _implemented(rest)
        keyword = "trait impl" if name else "impl"
    elif keyword == "other":
        called = re.match(r"(?:\w*::)*(\w+)\s*!", rest)
        name = called[1] if called else ""

    visibility = (heading["visibility"] or "").strip()
    spans = range(start, end), range(place, end_of_name)
    return Item(keyword, name, visibility, parent, *spans, attributes, subjects)


def _with_its_contents(item: Item, source: str, code: str) -> Iterator[Item]:
    start, end = item.span.start, item.span.stop
    brace = code.find("{", item.heading.stop, end)
    is_a_block = item.keyword in ("mod", "impl") and brace >= 0
    own_end = brace if is_a_block else end
    item.words = words_in(source[start:own_end])
    if item.keyword == "trait":
        item.members = set(re.findall(r"\b(?:fn|const|type)\s+(?:r#)?(\w+)", code[brace:end]))
    yield item
    if is_a_block:
        yield from _items_in(source, code, range(brace + 1, code.rfind("}", brace, end)), item)


def _imported(tree: str) -> tuple[str, list[str]]:
    """The name that a `use` of one thing gives, and its path. A glob's name is `*`."""
    path, _, new_name = re.sub(r"\s+", " ", tree.replace("r#", "")).partition(" as ")
    steps = [step for step in re.findall(r"\w+|\*", path) if step != "self"]
    names = ["self", *steps, *re.findall(r"\w+", new_name)]
    return names[-1], steps


def _implemented(text: str) -> tuple[str, list[str]]:
    """`<T: Copy> ops::Add<Rank> for Row<T> where T: Eq {` gives Add, and Rank and Row."""
    heading = re.split(r"\bwhere\b|\{", text, maxsplit=1)[0].replace("->", "")
    if heading.lstrip().startswith("<"):
        depth = 0
        for mark in re.finditer("[<>]", heading):
            depth += 1 if mark[0] == "<" else -1
            if depth == 0:
                heading = heading[mark.end() :]
                break
    trait = re.match(r"[\s\w:]*?(\w+)\s*(?:<.*>)?\s*\bfor\b(?!\s*<)", heading, re.DOTALL)
    types = re.findall(_TYPE, heading[trait.end(1) if trait else 0 :])
    return trait[1] if trait else "", types


def _end(pattern: re.Pattern[str], code: str, start: int) -> int:
    found = pattern.match(code, start)
    return found.end() if found else start
