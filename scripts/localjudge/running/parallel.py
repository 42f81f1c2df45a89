"""Works through many items, on as many cores as are wanted, and shows how far it is."""

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Lock, Semaphore
from typing import TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")


class Cores:
    def __init__(self, wanted: int) -> None:
        has_affinity = hasattr(os, "sched_getaffinity")
        self.count = min(
            wanted, len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
        )
        self._free, self._queue = Semaphore(self.count), Lock()

    def map(
        self, work: Callable[[Item], Value], items: Sequence[Item], slow: bool = False
    ) -> list[Value]:
        """However it ends, no work is still under way."""
        if self.count == 1:
            return [work(item) for item in with_progress(items, slow)]
        from concurrent.futures import ThreadPoolExecutor, wait  # Slow to import.

        pool = ThreadPoolExecutor(self.count)
        try:
            values = []
            for future in with_progress([pool.submit(work, item) for item in items], slow):
                while not future.done():
                    wait([future], timeout=0.1)  # Python can miss a signal as a wait begins.
                values.append(future.result())
            return values
        finally:
            pool.shutdown(cancel_futures=True)

    @contextmanager
    def taking(self, count: int) -> Iterator[None]:
        with self._queue:
            for _ in range(count):
                self._free.acquire()
        try:
            yield
        finally:
            self._free.release(count)


def with_progress(items: Sequence[Item], slow: bool = False) -> Iterator[Item]:
    """Count the items on a terminal: at once if they are `slow`, or else when they prove to be."""
    on_a_terminal, next_update = sys.stderr.isatty(), 0 if slow else time.monotonic() + 0.5
    try:
        for done, item in enumerate(items):
            if on_a_terminal and time.monotonic() > next_update:
                next_update = time.monotonic() + 0.1
                print(f"{done} of {len(items)}\r", end="", file=sys.stderr, flush=True)
            yield item
    finally:
        if on_a_terminal:
            print(" " * len(f"{len(items)} of {len(items)}"), end="\r", file=sys.stderr, flush=True)
