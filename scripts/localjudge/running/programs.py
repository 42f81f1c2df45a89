"""Has a watcher run a program, from any thread."""

import os
import pickle
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from select import select
from subprocess import PIPE, Popen
from typing import NamedTuple

from localjudge.notes import Note
from localjudge.running.limits import UNLIMITED, Limits, Run
from localjudge.running.panics import without_advice
from localjudge.running.watcher import Request
from localjudge.support.faults import Fault
from localjudge.support.lifetime import at_exit, give_up_if_stopping, scratch
from localjudge.support.text import excerpt, indented

NO_INPUT = Path(os.devnull)
_HERE = Path()
THREAD_CRASHED = rb"Exception in thread |thread '.*' (\(\d+\) )?panicked at"
"""What Java, Python and Rust print. Unless it was the first thread, they may still exit with 0."""

Command = Sequence[str | Path]
Environment = dict[str, str] | None
"""None for the usual one."""

_START_WATCHER = f"""\
import sys
sys.path.append({str(Path(__file__).parents[2])!r})
from localjudge.running.watcher import Watcher
Watcher().serve()
"""
# Python's settings for buffering and checks: all but those for imports, encodings and hashing.
_UNLIKE_A_JUDGE = re.compile(
    "PYTHON(?!PATH|HOME|PLATLIBDIR|USERBASE|NOUSERSITE|PYCACHEPREFIX|DONTWRITEBYTECODE"
    "|IOENCODING|UTF8|HASHSEED)[A-Z]"
)
# Or numpy and its kin start a thread for each core, and those spin while they are idle.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
# Or a panic's stack frames push its message and line out of a report.
_NO_BACKTRACE = {"RUST_BACKTRACE": "0"}
# How much of a program's standard error is shown.
_LAST_BYTES = 1000
_LAST_LINES = 10
_LAST_BYTES_OF_A_LINE = 200
_FIRST_LINES_OF_A_PANIC = 3
PANIC_HEADING = "a panic starts with:"

_idle_watchers: list[Popen[bytes]] = []


class Program(NamedTuple):
    label: str
    command: Command
    hint: Sequence[str] = ()
    """Lines to add to any failure of it."""
    notes: Sequence[Note] = ()
    spare_mb: float = 0
    """What its runtime may take for itself, beyond any memory limit."""
    environment: Environment = None

    def given(self, *arguments: str | Path) -> "Program":
        return self._replace(command=[*self.command, *arguments])

    def run(self, stdin: Path, stdout: Path, limits: Limits, merged: bool = False) -> Run:
        limits = limits._replace(spare_mb=self.spare_mb)
        return run(self.command, stdin, stdout, limits, merged, environment=self.environment)


def run(
    command: Command,
    stdin: Path,
    stdout: Path,
    limits: Limits,
    merged: bool = False,
    folder: Path = _HERE,
    environment: Environment = None,
) -> Run:
    """Standard error is `merged` into the output, or else only its tail is kept."""
    words = list(map(str, command))
    reply = _ask(Request(words, str(stdin), str(stdout), limits, merged, str(folder), environment))
    if isinstance(reply, Run):
        return reply
    if reply.filename == words[0]:
        raise Fault(f"cannot run '{words[0]}': {reply.strerror}")
    raise reply


def run_tool(
    command: Command,
    limits: Limits = UNLIMITED,
    folder: Path = _HERE,
    environment: Environment = None,
) -> tuple[bool, bytes]:
    """Whether a compiler or the like succeeded, and all that it said."""
    log = scratch() / "log"
    ended = run(command, NO_INPUT, log, limits, merged=True, folder=folder, environment=environment)
    stopped = f"{command[0]} was stopped: {ended.excess}\n".encode() if ended.excess else b""
    return not ended.failure, stopped + log.read_bytes()


def record(program: Program, stdin: Path, stdout: Path, limits: Limits, occasion: str) -> None:
    """Run a trusted program for its output. Its failing is a fault, not a verdict."""
    ended = program.run(stdin, stdout, limits.for_helpers())
    if ended.failure or re.search(THREAD_CRASHED, ended.stderr_tail):
        ending = ended.ending if ended.failure else "it crashed"
        raise Fault(f"{program.label} failed on {occasion}: {ending}", last_words(ended))


def last_words(ended: Run) -> list[str]:
    lines = without_advice(ended.stderr_tail)[-_LAST_BYTES:].splitlines()[-_LAST_LINES:]
    text = b"\n".join(line[-_LAST_BYTES_OF_A_LINE:] for line in lines)
    if not text:
        return []
    ending = ["stderr ends with:", *indented(excerpt(text, _LAST_LINES))]
    panic = without_advice(ended.panic)
    if panic.partition(b"\n")[0] in text:
        return ending
    return [PANIC_HEADING, *indented(excerpt(panic, _FIRST_LINES_OF_A_PANIC)), *ending]


def usual_environment() -> dict[str, str]:
    """The judge's own, made more like a contest's."""
    kept = {name: os.environ[name] for name in os.environ if not _UNLIKE_A_JUDGE.match(name)}
    kept.pop("RUST_LIB_BACKTRACE", None)  # It would beat RUST_BACKTRACE in a program's own errors.
    return kept | _ONE_THREAD | _NO_BACKTRACE


def warm_up() -> None:
    """Starts a watcher while the judge has other work, which saves a twentieth of a short run."""
    _idle_watchers.append(_new_watcher())


def _new_watcher() -> Popen[bytes]:
    # In a session of its own, where Ctrl-C cannot stop it before it has ended the program.
    command = [sys.executable, "-I", "-S", "-c", _START_WATCHER]
    environment = usual_environment()
    watcher = Popen(command, stdin=PIPE, stdout=PIPE, env=environment, start_new_session=True)
    at_exit.callback(_dismiss, watcher)
    return watcher


def _ask(request: Request) -> Run | OSError:
    try:
        watcher = _idle_watchers.pop()
    except IndexError:
        watcher = _new_watcher()
    assert watcher.stdin and watcher.stdout
    try:
        pickle.dump(request, watcher.stdin)
        watcher.stdin.flush()
        while not select([watcher.stdout], [], [], 0.1)[0]:
            give_up_if_stopping()
        reply: Run | OSError = pickle.load(watcher.stdout)
    except BaseException as error:
        _dismiss(watcher)
        if isinstance(error, EOFError | BrokenPipeError):
            raise Fault(f"the process that was watching '{request.command[0]}' died") from error
        raise
    _idle_watchers.append(watcher)
    return reply


def _dismiss(watcher: Popen[bytes]) -> None:
    """The end of its input makes it kill its program and exit."""
    with suppress(BrokenPipeError), watcher:
        pass
