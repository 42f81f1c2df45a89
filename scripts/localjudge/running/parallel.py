"""Works through many items, on as many cores as are wanted, and shows how far it is."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_parallel(work: Callable[[Item], Value], items: Sequence[Item], cores: int) -> list[Value]:
    """However it ends, no work is still under way."""
    if cores == 1:
        return [work(item) for item in with_progress(items)]
    from concurrent.futures import ThreadPoolExecutor, wait  # Slow to import.

    pool = ThreadPoolExecutor(cores)
    try:
        values = []
        for future in with_progress([pool.submit(work, item) for item in items]):
            while not future.done():
                wait([future], timeout=0.1)  # Python can miss a signal as a wait begins.
            values.append(future.result())
        return values
    finally:
        pool.shutdown(cancel_futures=True)


def with_progress(items: Sequence[Item]) -> Iterator[Item]:
    """Counts the items on a terminal, each count over the last."""

    def show(text: str) -> None:
        if sys.stderr.isatty():
            print(text, end="\r", file=sys.stderr, flush=True)

    try:
        for done, item in enumerate(items):
            show(f"{done} of {len(items)}")
            yield item
    finally:
        show(" " * len(f"{len(items)} of {len(items)}"))
