"""What Linux's /proc says of a process. Elsewhere, or once it has ended, every answer is empty."""

import os
from functools import cache
from typing import NamedTuple


class ThreadTimes(NamedTuple):
    """In seconds. The kernel adds a wait only when it is over."""

    on_a_core: float = 0
    waiting_for_one: float = 0


def session_of(leader: int) -> list[int]:
    # If no process has started since the leader, there is no need for a slow look at them all.
    load = _read("/proc/loadavg").split()  # It ends with the newest process.
    if not load or load[-1] == b"%d" % leader:
        return [leader]
    members = []
    for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
        try:
            if os.getsid(pid) == leader:
                members.append(pid)
        except OSError:
            continue  # It has just ended.
    return members


def memory_figure(pid: int, file: str, label: bytes) -> int:
    """In bytes."""
    _, found, rest = _read(f"/proc/{pid}/{file}").partition(label)
    return 1024 * int(rest.split()[0]) if found else 0


def threads_of(pid: int) -> list[str]:
    """The folder of each."""
    try:
        return [f"/proc/{pid}/task/{thread}" for thread in os.listdir(f"/proc/{pid}/task")]
    except OSError:
        return []


def first_thread_of(pid: int) -> str:
    return f"/proc/{pid}/task/{pid}"


def times_of(thread: str) -> ThreadTimes | None:
    schedstat = _read(f"{thread}/schedstat")
    return _times_in(schedstat) if schedstat else None


def own_wait() -> float:
    """How long this process has waited for a core."""
    file = _own_schedstat()
    if file is None:
        return 0
    return _times_in(os.pread(file, 256, 0)).waiting_for_one


def wants_a_core(thread: str) -> bool:
    """Whether it is on one or waiting for one, as against asleep or blocked."""
    _, _, after_its_name = _read(f"{thread}/stat").rpartition(b") ")
    return after_its_name.startswith(b"R")


@cache
def _own_schedstat() -> int | None:
    """It stays open, since it is read several times in every run."""
    try:
        return os.open("/proc/self/schedstat", os.O_RDONLY)
    except OSError:
        return None


def _times_in(schedstat: bytes) -> ThreadTimes:
    nanoseconds = schedstat.split()
    return ThreadTimes(int(nanoseconds[0]) / 1e9, int(nanoseconds[1]) / 1e9)


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(2**16)
    except OSError:
        return b""
