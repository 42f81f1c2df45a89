"""A program and all that it started: their memory, and their end.

Without Linux's /proc a family is just its process group, and its memory is known only when it has
ended.
"""

import os
import signal
from contextlib import suppress

from localjudge.running.proc import memory_figure, session_of


class Family:
    def __init__(self, leader: int) -> None:
        self.leader = leader
        self._shares: dict[int, int] = {}

    def members(self) -> list[int]:
        return session_of(self.leader)

    def memory(self, members: list[int], limit: float) -> int:
        """The bytes that all hold now, or the peak of any one if that is more."""
        peaks = {pid: memory_figure(pid, "status", b"VmHWM:") for pid in members}
        # Shares count a shared page once, but are slow to read, so only when they may matter.
        before = self._shares
        self._shares = {}
        if len(peaks) > 1 and sum(peaks.values()) > limit:
            self._shares = {pid: memory_figure(pid, "smaps_rollup", b"Pss:") for pid in peaks}
        # A fork or exit in mid-count has a page counted twice, so a share must last two counts.
        together = sum(min(share, before.get(pid, 0)) for pid, share in self._shares.items())
        return max([together, *peaks.values()])

    def kill(self) -> None:
        for target in (-self.leader, *self.members()):
            with suppress(ProcessLookupError, PermissionError):
                os.kill(target, signal.SIGKILL)
