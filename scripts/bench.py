#!/usr/bin/env python3
"""Measures the binaries against the C port and the floors, and diff.py against `oj test`."""

import os
import shutil
import statistics
import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Literal

from bundling.single_file import single_file
from bundling.submissions import make_products
from localjudge.cases import stored_cases
from localjudge.comparing.difference import compare
from localjudge.exiting import Fault, Parser, positive_integer, run_script, scratch
from localjudge.reporting.terminal import with_progress
from localjudge.running.programs import UNLIMITED, Command, run
from localjudge.solutions import RUSTC, build
from puzzles import PUZZLES, ROOT
from puzzles.back_to_8_queens import PUZZLE as UVA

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


MILLION = 1_000_000


def file_of(parts: Iterable[str], name: str = "input") -> Path:
    path = scratch() / name
    with path.open("w") as file:
        file.writelines(parts)
    return path


def random_cases(line_end: str) -> Path:
    random = Random(1)
    return file_of(" ".join(random.choices("12345678", k=8)) + line_end for _ in range(MILLION))


def rehearse(entry: Entry) -> tuple[Path, str]:
    """One untimed run, for its output and its peak memory."""
    output = scratch() / "output"
    return output, f"{run(entry.command, entry.stdin, output, UNLIMITED).memory_bytes / 1e6:.1f} MB"


def require_agreement(*entries: Entry) -> None:
    first, *others = (rehearse(entry)[0] for entry in entries)
    for entry, output in zip(entries[1:], others, strict=True):
        if compare(first, output, "exact"):
            raise Fault(f"{entry.label} and {entries[0].label} give different output")


def throughput(rounds: int) -> None:
    plain, bundle = random_cases("\n"), file_of([single_file(ROOT, UVA.name)], "bundle.rs")
    baseline = Entry("the C port, gcc -O2", build(UVA.port, ("gcc", "-O2")).command, plain)
    ours = Entry("cargo build --release", UVA.solution().command, plain)
    bundled = Entry("the bundle, rustc -C opt-level=3", build(bundle, RUSTC).command, plain)
    for ends, cases in (("LF", plain), ("space + CRLF", random_cases(" \r\n"))):
        entries = [replace(entry, stdin=cases) for entry in (baseline, ours, bundled)]
        require_agreement(*entries)
        copy = Entry("a plain copy, cat", ["cat"], cases)
        race(f"1,000,000 cases, {ends}", [*entries, copy], rounds, "as fast")

    tenfold = Entry("10,000,000 cases", ours.command, file_of([plain.read_text()] * 10))
    require_agreement(replace(baseline, stdin=tenfold.stdin), tenfold)
    race("Scale", [replace(ours, label="1,000,000 cases"), tenfold], rounds, "as long")
    print(f"  peak memory at 10,000,000 cases: {rehearse(tenfold)[1]}")


def start_up(rounds: int) -> None:
    empty = file_of(["int main(void) { return 0; }\n"], "empty.c")
    entries = [Entry("an empty static C program", build(empty, ("gcc", "-O2", "-static")).command)]
    for problem in PUZZLES:
        made, why_not_static = make_products(problem)  # Which checks it on every stored case.
        if why_not_static:
            raise Fault(f"no static executable: {why_not_static}")
        largest = max(
            (case.input for case in stored_cases(problem)), key=lambda f: f.stat().st_size
        )
        entries.append(Entry(problem.name, [made.static], largest))
    race("Static executables on their largest stored case", entries, 100 * rounds, "as long")


def local_judge(rounds: int) -> None:
    diff, cases = [sys.executable, str(ROOT / "scripts" / "diff.py")], scratch()
    for number in range(300):
        for suffix in ("in", "out"):
            (cases / f"{number}.{suffix}").write_text(f"{number}\n")
    entries = [Entry("diff.py", [*diff, "--cases", cases, "--cmd", "cat"])]
    if oj := shutil.which("oj"):
        entries.append(Entry("oj test", [oj, "test", "--directory", cases, "--command", "cat"]))
    race(f"300 trivial cases{'' if oj else ' (oj is not on PATH)'}", entries, rounds, "as long")

    def answers(last: str, line_end: str = "\n") -> Path:
        return file_of(
            f"Case {n}: {last if n == MILLION else 4}{line_end}" for n in range(1, MILLION + 1)
        )

    files = [*diff, "--files", str(answers("4"))]
    entries = [
        Entry("equal but for CRLF", [*files, answers("4", "\r\n")]),
        Entry("the last line differs", [*files, answers("5")], status=1),
        Entry("every line differs in a space", [*files, answers("4", " \n")], status=1),
    ]
    race("Comparing 1,000,000 lines", entries, rounds, "as long")
    print(f"  peak memory: {', '.join(rehearse(entry)[1] for entry in entries)}")


def main() -> int:
    parts = {"throughput": throughput, "start-up": start_up, "judge": local_judge}
    parser = Parser(description=__doc__)
    parser.add_argument("--only", choices=parts, help="just this part")
    parser.add_argument(
        "--rounds",
        metavar="N",
        type=positive_integer,
        default=21,
        help="timed runs of each (default 21)",
    )
    options = parser.parse_args()
    for name in [options.only] if options.only else parts:
        parts[name](options.rounds)
    return 0


if __name__ == "__main__":
    run_script(main)
