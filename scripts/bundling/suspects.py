"""Which of the items that were taken out the compiler's errors are about."""

import re

from bundling.rust_items import Item

# Both are less than a name that is quoted in full, and more than none.
_A_MACRO_MAY_MAKE_IT = 0.9
_A_GLOB_MAY_BRING_IT = 0.01


def asked_for(errors: list[str], doomed: set[Item], kept: set[Item]) -> set[Item]:
    """The likeliest, with the modules that they are in. If nothing says which, that is all."""
    quotes = {frozenset(_quoted(error, kept)) for error in errors}
    macros = {item.name: item.words for item in kept if item.keyword == "macro_rules"}

    likelihood = dict.fromkeys(doomed, 0.0)
    for item in kept:
        suspect = item if item in doomed else item.module
        is_private_to_the_suspect = (
            item.keyword == "use" and not item.visibility and item != suspect
        )
        if suspect and suspect in doomed and not is_private_to_the_suspect:
            shares = [_share_quoted(item, quoted, macros) for quoted in quotes]
            likelihood[suspect] = max(likelihood[suspect], *shares)

    highest = max(likelihood.values())
    likeliest = {item for item in doomed if likelihood[item] == highest}
    return likeliest.union(*(item.ancestors for item in likeliest))


def _quoted(error: str, kept: set[Item]) -> set[str]:
    """The words that it has in backticks, and the old name of any that an import renames."""
    words = set(re.findall(r"\w+", " ".join(re.findall("`[^`\n]*`", error))))
    uses = [item for item in kept if item.keyword == "use" and item.name in words]
    return words.union(*(use.subjects[-1:] for use in uses))


def _share_quoted(item: Item, quoted: frozenset[str], macros: dict[str, set[str]]) -> float:
    """From 0 to 1. An `impl`, and a method in one, go by the names of their types too."""
    if item.keyword == "other":
        words = item.words | macros.get(item.name, set())
        return _A_MACRO_MAY_MAKE_IT * len(quoted & words) / max(len(quoted), 1)
    if item.name == "*":
        return _A_GLOB_MAY_BRING_IT
    if item.members & quoted:
        return 1
    names = [item.name]
    if item.keyword == "trait impl":
        names += item.subjects
    elif item.parent and item.parent.keyword == "impl":
        names += item.parent.subjects
    # By count, so that a mention of the type alone is only half of `Error for Error`.
    return len(quoted.intersection(names)) / len(names)
