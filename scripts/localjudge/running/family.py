"""A program and all that it started: their memory, and their end.

Only Linux has the /proc that this reads. Elsewhere a family is just its process group, and its
memory is known only when it has ended.
"""

import os
import signal
from contextlib import suppress


class Family:
    def __init__(self, leader: int) -> None:
        self.leader = leader
        self._shares: dict[int, int] = {}

    def memory(self, limit: float) -> int:
        """The bytes that all hold now, or the peak of any one if that is more."""
        peaks = {pid: memory_figure(pid, "status", b"VmHWM:") for pid in self._members()}
        # Shares count a shared page once, but are slow to read, so only when they may matter.
        before = self._shares
        self._shares = {}
        if len(peaks) > 1 and sum(peaks.values()) > limit:
            self._shares = {pid: memory_figure(pid, "smaps_rollup", b"Pss:") for pid in peaks}
        # A fork or exit in mid-count has a page counted twice, so a share must last two counts.
        together = sum(min(share, before.get(pid, 0)) for pid, share in self._shares.items())
        return max([together, *peaks.values()])

    def kill(self) -> None:
        for target in (-self.leader, *self._members()):
            with suppress(ProcessLookupError, PermissionError):
                os.kill(target, signal.SIGKILL)

    def _members(self) -> list[int]:
        # If no process has started since the leader, there is no need for a slow look at them all.
        load = _read("/proc/loadavg").split()  # It ends with the newest process.
        if not load or load[-1] == b"%d" % self.leader:
            return [self.leader]
        members = []
        for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
            try:
                if os.getsid(pid) == self.leader:
                    members.append(pid)
            except OSError:
                continue  # It has just ended.
        return members


def memory_figure(pid: int, file: str, label: bytes) -> int:
    """In bytes, or 0 if the process has ended."""
    _, found, rest = _read(f"/proc/{pid}/{file}").partition(label)
    return 1024 * int(rest.split()[0]) if found else 0


def _read(path: str) -> bytes:
    with suppress(OSError), open(path, "rb", buffering=0) as file:
        return file.read(2**16)
    return b""
