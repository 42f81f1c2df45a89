"""What a program may use, and what it did."""

import math
import os
import signal
from typing import Literal, NamedTuple

MB = 2**20
HALF_THE_MEMORY = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
"""The most that a stack or heap is given at its start: reserving all of the machine's fails."""
_JVM_OUT_OF_HEAP = b"Terminating due to java.lang.OutOfMemoryError"


class Limits(NamedTuple):
    seconds: float = 2
    memory_mb: float = 1024
    output_mb: float = 64
    spare_mb: float = 0
    """What a runtime may take for itself, beyond the memory limit."""
    adds_up_cores: bool = True
    """Whether work on several cores at once may count for more than the wall clock."""

    def for_helpers(self) -> "Limits":
        """For a reference, generator or checker, which may well be slower than a solution."""
        return Limits(
            seconds=max(10 * self.seconds, 10),
            memory_mb=max(self.memory_mb, 4096),
            output_mb=max(self.output_mb, 1024),
        )


UNLIMITED = Limits(math.inf, math.inf, math.inf)


def positive_number(text: str) -> float | None:
    """A limit as a person writes it, if the text is one."""
    try:
        number = float(text)
    except ValueError:
        return None
    return number if 0 < number < math.inf else None


class Run:
    status = 0
    """The exit status, or minus the signal."""
    seconds = 0.0
    cpu_seconds = 0.0
    wall_seconds = 0.0
    memory_bytes = 0
    output_bytes = 0
    stderr_tail = b""
    panic = b""
    """The start of Rust's last one, which may be too long for the tail."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits

    @property
    def excess(self) -> Literal["TLE", "MLE", "OLE"] | None:
        is_out_of_heap = self.status == 3 and _JVM_OUT_OF_HEAP in self.stderr_tail
        if is_out_of_heap or self.memory_bytes / MB > self.limits.memory_mb + self.limits.spare_mb:
            return "MLE"
        if self.output_bytes > self.limits.output_mb * MB:
            return "OLE"
        return "TLE" if self.seconds > self.limits.seconds else None

    @property
    def failure(self) -> Literal["TLE", "MLE", "OLE", "RE"] | None:
        if self.excess:
            return self.excess
        return "RE" if self.status != 0 else None

    @property
    def ending(self) -> str:
        match self.excess:
            case "TLE":
                return f"ran past the time limit of {self.limits.seconds:g} s{self._use_of_time}"
            case "MLE":
                return f"went past the memory limit of {self.limits.memory_mb:g} MB"
            case "OLE":
                return f"wrote past the output limit of {self.limits.output_mb:g} MB"
        if self.status >= 0:
            return f"exited with status {self.status}"
        names = {known.value: known.name for known in signal.Signals}
        return f"killed by {names.get(-self.status, f'signal {-self.status}')}"

    @property
    def _use_of_time(self) -> str:
        """For a TLE that may surprise: the program ended in time, or it hardly worked."""
        cpu_time = f"{self.cpu_seconds:.3f} s of CPU time"
        if self.wall_seconds <= self.limits.seconds:
            return f", with {cpu_time} in {self.wall_seconds:.3f} s: threads and children add up"
        if self.cpu_seconds < 0.9 * self.limits.seconds:
            return f", with only {cpu_time}"
        return ""
