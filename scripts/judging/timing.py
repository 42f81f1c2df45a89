"""Times whole processes side by side."""

import os
import statistics
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Literal

from .process import Command
from .script import Fault
from .terminal import with_progress

# Small and fixed: copying a large one would be timed too, and flatter every ratio to a floor.
_ENVIRONMENT = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}


@dataclass(frozen=True)
class Entry:
    label: str
    command: Command
    stdin: Path = Path(os.devnull)
    status: int = 0


def race(
    title: str, entries: list[Entry], rounds: int, ratio: Literal["as fast", "as long"]
) -> None:
    """Print each median, and its ratio to the first entry's.

    The entries take turns, in a new order each round, so that a busy moment on the machine or a
    cache that another entry has warmed falls on all of them alike.
    """
    laps: list[list[float]] = [[] for _ in entries]
    turns = list(zip(entries, laps, strict=True))
    for seed in with_progress(range(rounds), rounds):
        for entry, lap_times in Random(seed).sample(turns, len(turns)):
            lap_times.append(_seconds(entry))
    medians = [statistics.median(lap_times) for lap_times in laps]
    print(f"\n{title}: medians of {rounds} runs")
    for entry, median in zip(entries, medians, strict=True):
        times = medians[0] / median if ratio == "as fast" else median / medians[0]
        print(f"  {entry.label:34} {median * 1000:10.3f} ms {times:8.2f} x {ratio}")


def _seconds(entry: Entry) -> float:
    """Not through `process.run`, whose watching costs more than the shortest of these runs."""
    files = [(os.POSIX_SPAWN_OPEN, 0, entry.stdin, os.O_RDONLY, 0)]
    files += [(os.POSIX_SPAWN_OPEN, fd, Path(os.devnull), os.O_WRONLY, 0) for fd in (1, 2)]
    started = time.perf_counter()
    child = os.posix_spawnp(
        entry.command[0], tuple(entry.command), _ENVIRONMENT, file_actions=files
    )
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    seconds = time.perf_counter() - started
    if status != entry.status:
        raise Fault(f"{entry.label} exited with status {status}")
    return seconds
