"""A small process that starts programs for the judge, one at a time, and holds them to limits.

It stands apart because the kernel counts a child's peak memory from its parent's, and because it
can end a program however the judge ends. Requests and replies are pickles on its standard streams.
"""

import os
import pickle
import resource
import signal
import sys
import time
from contextlib import ExitStack, suppress
from select import select
from subprocess import Popen
from typing import BinaryIO, NamedTuple

from localjudge.running.family import Family
from localjudge.running.limits import HALF_THE_MEMORY, MB, Limits, Run
from localjudge.running.panics import last_panic
from localjudge.running.proc import first_thread_of, memory_figure, threads_of
from localjudge.running.stopwatch import Stopwatch

_WEIGHING_SECONDS = 0.01
_FULL_PIPE_BYTES = 2**15  # It holds twice as much, unless its pages are half empty.
_STDERR_TAIL_BYTES = 2**17  # Enough to reach the start of a Java stack trace.
_RUSAGE_UNIT = 1 if sys.platform == "darwin" else 1024


class Request(NamedTuple):
    command: list[str]
    stdin: str
    stdout: str
    limits: Limits
    merges_stderr: bool
    folder: str
    environment: dict[str, str] | None
    """In place of the watcher's own."""


class _Streams(NamedTuple):
    """The pipes that a program writes to, and the file that its output goes to."""

    stdout: int
    stderr: int
    sink: BinaryIO


class Watcher:
    def __init__(self) -> None:
        self.usual_stack = resource.getrlimit(resource.RLIMIT_STACK)
        self.largest_stack = HALF_THE_MEMORY
        if self.usual_stack[1] != resource.RLIM_INFINITY:
            self.largest_stack = min(self.largest_stack, self.usual_stack[1])

        own_peak = memory_figure(os.getpid(), "status", b"VmHWM:")
        own_peak = own_peak or resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _RUSAGE_UNIT
        # A child's peak starts from this process's, about 13 MB, so a lower one says nothing.
        self.least_true_peak = own_peak + 2 * MB

        # SIGCHLD writes to this pipe, so one `select` waits for both output and the end.
        self.child_ended, bell = os.pipe()
        os.set_blocking(bell, False)
        signal.set_wakeup_fd(bell, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGCHLD])

    def serve(self) -> None:
        with suppress(EOFError, BrokenPipeError):
            while True:
                reply: Run | OSError
                try:
                    reply = self._run(pickle.load(sys.stdin.buffer))
                except OSError as error:
                    reply = error
                os.write(sys.stdout.fileno(), pickle.dumps(reply))
        os._exit(0)

    def _run(self, request: Request) -> Run:
        self._lift_stack(request.limits.memory_mb * MB)
        with ExitStack() as files:
            source = files.enter_context(open(request.stdin, "rb", buffering=0))
            sink = files.enter_context(open(request.stdout, "wb", buffering=2**16))
            (stdout, out), (stderr, err) = os.pipe(), os.pipe()
            for pipe_end in (stdout, out, stderr, err):
                files.callback(os.close, pipe_end)
            run = Run(request.limits)
            stopwatch = Stopwatch(request.limits.adds_up_cores)
            child = Popen(
                request.command,
                cwd=request.folder,
                env=request.environment,
                stdin=source,
                stdout=out,
                stderr=out if request.merges_stderr else err,
                start_new_session=True,
            )
            child.returncode = 0  # `_watch` waits for it, since only `wait4` gives its peak.
            streams = _Streams(stdout, stderr, sink)
            self._watch(Family(child.pid), run, stopwatch, streams)
            self._drain(run, streams)
            return run

    def _lift_stack(self, memory_limit: float) -> None:
        """Judges bound recursion by the memory limit alone."""
        soft, hard = self.usual_stack
        if soft != resource.RLIM_INFINITY and memory_limit < float("inf"):
            soft = max(soft, int(min(memory_limit, self.largest_stack)))
        with suppress(ValueError):  # Some builds of Python for macOS cannot change it.
            resource.setrlimit(resource.RLIMIT_STACK, (soft, hard))

    def _watch(self, family: Family, run: Run, stopwatch: Stopwatch, streams: _Streams) -> None:
        """Collect the output until the program has ended or gone past a limit."""
        ended, next_weighing = 0, _WEIGHING_SECONDS
        try:
            while not ended and not run.excess:
                ready = self._ready(streams, _WEIGHING_SECONDS)
                was_blocked = _collect(ready, streams, run) >= _FULL_PIPE_BYTES
                may_have_ended = self.child_ended in ready
                stopwatch.watcher_woke(is_awaited=was_blocked or may_have_ended)

                if stopwatch.elapsed() >= next_weighing:
                    _weigh(family, run, stopwatch)
                    next_weighing = stopwatch.elapsed() + _WEIGHING_SECONDS
                if may_have_ended:
                    # The only thread that is left, until `wait4` takes it out of /proc.
                    stopwatch.read([first_thread_of(family.leader)])
                    os.read(self.child_ended, 2**16)
                    ended, status, usage = os.wait4(family.leader, os.WNOHANG)
        finally:
            family.kill()
            if not ended:
                _, status, usage = os.wait4(family.leader, 0)

        run.status = os.waitstatus_to_exitcode(status)
        stopwatch.stop(usage.ru_utime + usage.ru_stime)
        run.seconds, run.cpu_seconds = stopwatch.seconds, stopwatch.cpu_seconds
        run.wall_seconds = stopwatch.elapsed()
        peak = usage.ru_maxrss * _RUSAGE_UNIT
        if peak > self.least_true_peak:
            run.memory_bytes = max(run.memory_bytes, peak)

    def _drain(self, run: Run, streams: _Streams) -> None:
        """Not for ever, which a process that left the session could make it."""
        deadline = time.perf_counter() + 10
        while _collect(self._ready(streams, 0), streams, run):
            if run.excess or time.perf_counter() > deadline:
                return

    def _ready(self, streams: _Streams, timeout: float) -> list[int]:
        judge = sys.stdin.fileno()
        ready, _, _ = select(
            [streams.stdout, streams.stderr, self.child_ended, judge], [], [], timeout
        )
        if judge in ready:
            raise EOFError  # It has stopped.
        return ready


def _collect(ready: list[int], streams: _Streams, run: Run) -> int:
    """Takes what the program has written, and says how many bytes that was."""
    output = os.read(streams.stdout, 2**16) if streams.stdout in ready else b""
    errors = os.read(streams.stderr, 2**16) if streams.stderr in ready else b""
    run.output_bytes += streams.sink.write(output)
    if errors:
        run.stderr_tail = (run.stderr_tail + errors)[-_STDERR_TAIL_BYTES:]
        run.panic = last_panic(run.stderr_tail, len(errors)) or run.panic
    return len(output) + len(errors)


def _weigh(family: Family, run: Run, stopwatch: Stopwatch) -> None:
    members = family.members()
    stopwatch.read([thread for pid in members for thread in threads_of(pid)])
    if stopwatch.seconds > run.limits.seconds:
        # Provisional, for `run.excess` to stop the program by. `_watch` sets the final time.
        run.seconds = stopwatch.sure_seconds
    held = family.memory(members, run.limits.memory_mb * MB)
    run.memory_bytes = max(run.memory_bytes, held)
