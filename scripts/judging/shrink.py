"""Makes a failing input smaller."""

from collections.abc import Callable


def shrink(items: list[str], fails: Callable[[list[str]], bool]) -> list[str]:
    """Drop runs of items, long ones first, until no single one can go. At least one stays."""
    length = max(len(items) // 2, 1)
    while True:
        before, start = len(items), 0
        while start < len(items):
            rest = items[:start] + items[start + length :]
            if rest and fails(rest):
                items = rest
            else:
                start += length
        if length == 1 and len(items) == before:
            return items
        length = max(length // 2, 1)
