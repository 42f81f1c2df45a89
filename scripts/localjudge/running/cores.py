"""Shares the machine's cores between programs that run at once."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import Lock, Semaphore
from typing import TypeVar

Item = TypeVar("Item")
Value = TypeVar("Value")


class Cores:
    def __init__(self, wanted: int) -> None:
        usable = (
            len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        )
        self.count = min(wanted, usable or 1)
        self._free, self._queue = Semaphore(self.count), Lock()

    def map(self, work: Callable[[Item], Value], items: Sequence[Item]) -> Iterator[Value]:
        """In order, with as many under way as there are cores."""
        if self.count == 1:
            yield from map(work, items)
            return
        from concurrent.futures import ThreadPoolExecutor, wait  # Slow to import.

        pool = ThreadPoolExecutor(self.count)
        try:
            for future in [pool.submit(work, item) for item in items]:
                while not future.done():
                    wait([future], timeout=0.1)  # Python can miss a signal as a wait begins.
                yield future.result()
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
