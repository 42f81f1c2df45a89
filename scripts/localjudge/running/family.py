"""A program and all that it started: their memory, and their end.

Only Linux has the /proc that this reads. Elsewhere a session is just its process group, and its
memory is known only when it has ended.
"""

import os
import re
import resource
import signal
import sys
from contextlib import suppress
from pathlib import Path

_PROC = Path("/proc")
_RUSAGE_UNIT = 1 if sys.platform == "darwin" else 1024


def memory_now(leader: int) -> int:
    """The peak resident bytes so far, summed over the live processes."""
    return sum(map(_peak, _members(leader)))


def memory_at_exit(usage: resource.struct_rusage) -> int:
    """The peak that the kernel reports, or 0 if that may be this script's own.

    A child's figure starts from its parent's peak. The margin is for the kernel's rough counting.
    """
    own = _peak(os.getpid()) or resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _RUSAGE_UNIT
    reported = usage.ru_maxrss * _RUSAGE_UNIT
    return reported if reported > 1.1 * own else 0


def kill(leader: int) -> None:
    for target in (-leader, *_members(leader)):
        with suppress(ProcessLookupError, PermissionError):
            os.kill(target, signal.SIGKILL)


def _members(leader: int) -> list[int]:
    members = []
    for name in filter(str.isdigit, os.listdir(_PROC) if _PROC.is_dir() else []):
        try:
            if os.getsid(int(name)) == leader:
                members.append(int(name))
        except OSError:
            continue  # It has just ended.
    return members


def _peak(pid: int) -> int:
    with suppress(OSError):
        if found := re.search(rb"VmHWM:\s*(\d+)", (_PROC / f"{pid}/status").read_bytes()):
            return int(found[1]) * 1024
    return 0
