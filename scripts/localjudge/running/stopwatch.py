"""A run's time: the wall clock less what it waited for a core, and never less than its CPU time.

So threads and children count together. With one thread, a busy machine adds nothing and sleep
counts in full; several threads' waits can hide a sleep, or be missed.
"""

import time

from localjudge.running.proc import ThreadTimes, own_wait, times_of, wants_a_core

_LONGEST_WAIT = 1.0
"""What is allowed for a wait that is not over, and so is not yet in the kernel's figures."""


class Stopwatch:
    def __init__(self, adds_up_cores: bool) -> None:
        self._adds_up_cores = adds_up_cores
        self._started = time.perf_counter()
        self._threads: list[str] = []
        self._last_times: dict[str, ThreadTimes] = {}
        self._watchers_wait = own_wait()
        self._wall = 0.0
        self._waited = 0.0
        self.cpu_seconds = 0.0

    @property
    def seconds(self) -> float:
        """As of the last reading."""
        return self._less(self._waited)

    @property
    def sure_seconds(self) -> float:
        """For a program that has not ended, and may be in the middle of a wait."""
        if any(map(wants_a_core, self._threads)):
            return self._less(self._waited + _LONGEST_WAIT)
        return self.seconds

    def elapsed(self) -> float:
        return time.perf_counter() - self._started

    def read(self, threads: list[str]) -> None:
        """A thread that has ended keeps its last figures."""
        self._wall = self.elapsed()
        self._threads = threads
        for thread in threads:
            before = self._last_times.get(thread, ThreadTimes())
            now = times_of(thread) or before
            self._last_times[thread] = now
            self.cpu_seconds += now.on_a_core - before.on_a_core
            self._waited += now.waiting_for_one - before.waiting_for_one
        # Threads wait side by side, and their sum must not pay for a later sleep.
        self._waited = min(self._waited, self._wall)

    def watcher_woke(self, is_awaited: bool) -> None:
        """The watcher's own wait for a core is the program's too, if the program needed it."""
        before, self._watchers_wait = self._watchers_wait, own_wait()
        if is_awaited:
            self._waited += self._watchers_wait - before

    def stop(self, cpu_seconds: float) -> None:
        """Given what `wait4` counted, which has the children that lived between two readings."""
        self.cpu_seconds = max(self.cpu_seconds, cpu_seconds)

    def _less(self, waited: float) -> float:
        seconds = max(self._wall - waited, self.cpu_seconds)
        return seconds if self._adds_up_cores else min(seconds, self._wall)
