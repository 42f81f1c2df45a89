"""Runs one program under limits, and leaves nothing of it running."""

import math
import os
import selectors
import threading
import time
from collections.abc import Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen
from typing import IO, Literal

from localjudge.exiting import Fault, result_of, scratch, stopping
from localjudge.running import family

MB = 2**20
_STDERR_TAIL_BYTES = 1000
_LONGEST_PAUSE = 0.01

Command = Sequence[str | Path]
Excess = Literal["TLE", "MLE", "OLE"]


@dataclass(frozen=True)
class Program:
    label: str
    command: Command


@dataclass(frozen=True)
class Limits:
    seconds: float = 2
    memory_mb: float = 1024
    output_mb: float = 64


UNLIMITED = Limits(math.inf, math.inf, math.inf)


@dataclass
class Run:
    status: int = 0
    """The exit status, or minus the signal."""
    seconds: float = 0
    memory_bytes: int = 0
    output_bytes: int = 0
    stderr_tail: bytes = b""

    def excess(self, limits: Limits) -> Excess | None:
        if self.memory_bytes > limits.memory_mb * MB:
            return "MLE"
        if self.output_bytes > limits.output_mb * MB:
            return "OLE"
        return "TLE" if self.seconds > limits.seconds else None

    def failure(self, limits: Limits) -> Excess | Literal["RE"] | None:
        return self.excess(limits) or ("RE" if self.status != 0 else None)


def run(command: Command, stdin: Path, stdout: Path, limits: Limits, stderr: int = PIPE) -> Run:
    if threading.current_thread() is not threading.main_thread():
        return _run(command, stdin, stdout, limits, stderr)
    # Ctrl-C interrupts only the main thread, where it could fall between a start and its kill.
    with ThreadPoolExecutor(1) as thread:
        return result_of(thread.submit(_run, command, stdin, stdout, limits, stderr))


def run_tool(command: Command, limits: Limits = UNLIMITED) -> tuple[bool, bytes]:
    """Whether a compiler or the like succeeded, and all that it said."""
    log = scratch() / "log"
    ended = run(command, Path(os.devnull), log, limits, stderr=STDOUT)
    excess = ended.excess(limits)
    stopped = f"{command[0]} was stopped: {excess}\n".encode() if excess else b""
    return not ended.failure(limits), stopped + log.read_bytes()


def _run(command: Command, stdin: Path, stdout: Path, limits: Limits, stderr: int) -> Run:
    with stdin.open("rb") as source, stdout.open("wb") as sink:
        started = time.perf_counter()
        try:
            child = Popen(command, stdin=source, stdout=PIPE, stderr=stderr, start_new_session=True)
        except OSError as error:
            raise Fault(f"cannot run '{command[0]}': {error.strerror}") from error
        with child:
            try:
                return _watch(child, started, sink, limits)
            finally:
                if child.returncode is None:
                    family.kill(child.pid)


def _watch(child: Popen[bytes], started: float, sink: IO[bytes], limits: Limits) -> Run:
    """Collect the output until the program has ended or gone past a limit."""
    seen = Run()
    pipes = selectors.PollSelector()
    for pipe in filter(None, (child.stdout, child.stderr)):
        pipes.register(pipe, selectors.EVENT_READ)

    def read_pipes(timeout: float) -> bool:
        ready = pipes.select(timeout)
        for key, _ in ready:
            if not (chunk := os.read(key.fd, 2**16)):
                pipes.unregister(key.fileobj)
            elif key.fileobj is child.stdout:
                seen.output_bytes += sink.write(chunk)
            else:
                seen.stderr_tail = (seen.stderr_tail + chunk)[-_STDERR_TAIL_BYTES:]
        seen.seconds = time.perf_counter() - started
        if stopping.is_set():
            raise CancelledError
        return bool(ready)

    next_weighing = _LONGEST_PAUSE
    while not seen.excess(limits):
        pause = min(seen.seconds / 10, _LONGEST_PAUSE)
        if not pipes.get_map():
            time.sleep(pause)  # Finer than a wait on pipes, which takes whole milliseconds.
        read_pipes(max(pause, 0.001) if pipes.get_map() else 0)
        ended, status, usage = os.wait4(child.pid, os.WNOHANG)
        if ended:
            seen.status = child.returncode = os.waitstatus_to_exitcode(status)
            seen.memory_bytes = max(seen.memory_bytes, family.memory_at_exit(usage))
            family.kill(child.pid)
            # Not until the pipes close: a process that left the session may hold them for ever.
            while read_pipes(0) and not seen.excess(limits):
                pass
            break
        if seen.seconds >= next_weighing:
            seen.memory_bytes = max(seen.memory_bytes, family.memory_now(child.pid))
            next_weighing = seen.seconds + _LONGEST_PAUSE
    return seen
