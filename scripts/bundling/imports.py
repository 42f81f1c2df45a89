"""The library's `use` items: split so that names go one by one, followed, and joined again."""

import re
from collections import defaultdict
from itertools import groupby

from bundling.rust_items import Item, items
from bundling.rust_text import Edit, edited
from localjudge.solutions.rust_scanner import masked

_INNERMOST_BRACES = re.compile(r"(?P<parent>[\w:#]*)\{(?P<paths>[^{}]*)\}")
_ONE_NAME = re.compile(r"(?P<start>[^{]*::)\{[^{}]*\};")


def one_name_a_use(source: str) -> str:
    """`use a::{b::C, D};` becomes `use a::b::{C};` and `use a::{D};`, each with any attributes.

    One inside a function or a macro is no item of a module, and stays as it is.
    """
    uses = [item for item in items(source) if item.keyword == "use"]
    return edited(source, [edit for use in uses for edit in _split(use, source)])


def with_uses_joined(source: str) -> str:
    """Neighbouring lines that differ only in the name between their braces become one."""
    edits: list[Edit] = []
    found = items(source)
    for start, run in groupby(found, key=lambda item: _start_of_use(item, source)):
        if start:
            for neighbours in _on_adjacent_lines(list(run), source):
                edits.append(_joined(neighbours, start, source))
    return edited(source, edits)


def what_uses_lead_through(found: list[Item]) -> dict[Item, list[list[Item]]]:
    """For each step in the path of each `use`, the items that it may name."""
    namesakes = defaultdict(list)
    for item in found:
        if item.can_be_imported:
            namesakes[item.name].append(item)
    return {use: _steps_of(use, namesakes) for use in found if use.keyword == "use"}


def _steps_of(use: Item, namesakes: dict[str, list[Item]]) -> list[list[Item]]:
    if use.subjects[:1] in (["std"], ["core"], ["alloc"]):
        return []
    module, steps = use.module, []
    for number, name in enumerate(use.subjects, start=1):
        if name in ("crate", "super"):
            module = module.module if module and name == "super" else None
            continue
        named = [item for item in namesakes[name] if item.parent is module and item is not use]
        if not named:  # A glob may bring it from anywhere.
            named = [item for item in namesakes[name] if item.keyword != "use"]
        modules = [item for item in named if item.keyword == "mod"]
        if modules and number < len(use.subjects):
            module, named = modules[0], modules
        if named and name != "*":
            steps.append(named)
    return steps


def _split(use: Item, source: str) -> list[Edit]:
    visibility, _, tree = masked(source[use.heading.start : use.span.stop]).partition("use")
    if "{" not in tree:
        return []
    tree = re.sub(r"\s*::\s*", "::", tree.replace("/", "")).removesuffix(";")
    while braces := _INNERMOST_BRACES.search(tree):
        paths = [braces["parent"] + path for path in _listed(braces["paths"])]
        tree = tree[: braces.start()] + ",".join(paths) + tree[braces.end() :]

    above = source[use.span.start : use.heading.start]
    uses = []
    for path in _listed(tree):
        parent, colons, name = path.rpartition("::")
        uses.append(f"{above}{visibility}use {parent}{colons}{{{name}}};")
        if not use.attributes:  # A comment is needed only once.
            above = ""
    return [(use.span, "\n".join(uses))]


def _listed(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _start_of_use(item: Item, source: str) -> str:
    """All up to its brace, with any attributes. Nothing, unless it was split."""
    split = _ONE_NAME.fullmatch(source, item.span.start, item.span.stop)
    return split["start"] if split and item.keyword == "use" else ""


def _on_adjacent_lines(uses: list[Item], source: str) -> list[list[Item]]:
    groups = [[uses[0]]]
    for use in uses[1:]:
        between = source[groups[-1][-1].span.stop : use.span.start]
        if between.strip(" ") == "\n":
            groups[-1].append(use)
        else:
            groups.append([use])
    return groups


def _joined(uses: list[Item], start: str, source: str) -> Edit:
    names = [source[use.span.start + len(start) : use.span.stop].strip("{};") for use in uses]
    place = range(uses[0].span.start, uses[-1].span.stop)
    if names == ["self"]:
        return place, f"{start.removesuffix('::')};"
    return place, f"{start}{{{', '.join(names)}}};"
