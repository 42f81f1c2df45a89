#!/usr/bin/env python3
"""Measures the binaries against the C port and the floors, and diff.py against its peers."""

import filecmp
import os
import shutil
import statistics
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

from bundling.rust_files import write_bundle
from bundling.single_file import single_file
from bundling.stored_cases import case_files
from localjudge.cases.finding import find_cases
from localjudge.cases.safekeeping import kept_safe
from localjudge.commands.parsing import Parser, positive_integer
from localjudge.running.limits import UNLIMITED
from localjudge.running.parallel import with_progress
from localjudge.running.programs import NO_INPUT, Command, run
from localjudge.solutions.compiling import RUSTC, native
from localjudge.support.faults import Fault
from localjudge.support.lifetime import run_script, scratch
from puzzles import ROOT, WORKSPACE, CrateProblem
from puzzles.back_to_8_queens import BackTo8Queens

MILLION = 1_000_000
UVA = BackTo8Queens("back-to-8-queens")
DIFF = [sys.executable, str(ROOT / "scripts" / "diff.py")]
SHELL_LOOP = 'for f in "$0"/*.in; do cat <"$f" >"$1" && cmp -s "$1" "${f%.in}.out" || exit; done'

# Small and fixed: copying a large one would be timed too, and flatter every ratio to a floor.
ENVIRONMENT = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}


class Entry(NamedTuple):
    label: str
    command: Command
    stdin: Path = NO_INPUT
    status: int = 0


def throughput(rounds: int) -> None:
    plain = random_cases("\n")
    bundle = file_of([single_file(UVA.main).text], "bundle.rs")
    baseline = Entry("the C port, gcc -O2", c_port())
    ours = Entry("cargo build --release", UVA.solution().command, plain)
    bundled = Entry("the bundle, rustc -C opt-level=3", native(bundle, RUSTC))
    for ends, cases in (("LF", plain), ("space + CRLF", random_cases(" \r\n"))):
        entries = [entry._replace(stdin=cases) for entry in (baseline, ours, bundled)]
        require_agreement(*entries)
        copy = Entry("a plain copy, cat", ["cat"], cases)
        race(f"1,000,000 cases, {ends}", [*entries, copy], rounds, "as fast")

    tenfold = Entry("10,000,000 cases", ours.command, file_of([plain.read_text()] * 10))
    require_agreement(baseline._replace(stdin=tenfold.stdin), tenfold)
    race("Scale", [ours._replace(label="1,000,000 cases"), tenfold], rounds, "as long")
    print(f"  peak memory at 10,000,000 cases: {rehearse(tenfold)[1]}")


def start_up(rounds: int) -> None:
    empty = file_of(["int main(void) { return 0; }\n"], "empty.c")
    entries = [Entry("an empty static C program", native(empty, ("gcc", "-O2", "-static")))]
    for problem in WORKSPACE.select([]):
        with kept_safe(case_files(problem)):
            _, static = write_bundle(problem.main, scratch() / "bundle.rs", problem, static=True)
        entries.append(Entry(problem.name, [static.executable], largest_input(problem)))
    race("Static executables on their largest stored case", entries, 100 * rounds, "as long")

    short = file_of([single_file(UVA.example).text], "short.rs")
    largest = largest_input(UVA)
    entries = [
        Entry("the C port, gcc -O2", c_port(), largest),
        Entry("cargo build --release", UVA.solution().command, largest),
        Entry("the short file, rustc -C opt-level=3", native(short, RUSTC), largest),
    ]
    require_agreement(*entries)
    race("999 cases, as a judge builds it", entries, 100 * rounds, "as fast")


def local_judge(rounds: int) -> None:
    cases = scratch()
    for number in range(300):
        for suffix in ("in", "out"):
            (cases / f"{number}.{suffix}").write_text(f"{number}\n")
    loop = ["-c", SHELL_LOOP, str(cases), str(scratch() / "output")]
    entries = [Entry(f"a loop over cmp in {shell}", [shell, *loop]) for shell in ("bash", "sh")]
    entries.append(Entry("diff.py", [*DIFF, "--cases", cases, "--cmd", "cat"]))
    if oj := shutil.which("oj"):
        entries.append(Entry("oj test", [oj, "test", "--directory", cases, "--command", "cat"]))
    race("300 trivial cases", entries, rounds, "as long")

    def answers(last: int, end: str) -> Path:
        return file_of(
            f"Case {n}: {last if n == MILLION else 4}{end}" for n in range(1, MILLION + 1)
        )

    shapes = {"1,000,000 lines": "\n", "one line": " "}
    files = {shape: [answers(4, end), answers(5, end)] for shape, end in shapes.items()}
    for mode in ("--compare=lines", "--compare=trimmed", "--compare=tokens", "--tolerance=1e-6"):
        entries = [Entry(name, [*DIFF, mode, "--files", *files[name]], status=1) for name in shapes]
        race(f"15 MB that differ in the last word, {mode}", entries, rounds, "as long")
        print(f"  peak memory: {', '.join(rehearse(entry)[1] for entry in entries)}")
    close_numbers(rounds)


def close_numbers(rounds: int) -> None:
    """Against the validator of Kattis's problemtools, if that is on the PATH."""
    random = Random(1)
    numbers = [random.uniform(-1000, 1000) for _ in range(MILLION)]
    expected = file_of(f"{number:.9f}\n" for number in numbers)
    actual = file_of(f"{number + random.uniform(1e-8, 1e-7):.9f}\n" for number in numbers)
    ours = Entry("diff.py", [*DIFF, "--tolerance=1e-6", "--files", expected, actual])
    entries = [ours]
    if validator := shutil.which("default_validator"):
        command: Command = [validator, NO_INPUT, expected, scratch(), "float_tolerance", "1e-6"]
        entries.append(Entry("problemtools' default_validator", command, actual, status=42))
    race("1,000,000 numbers that all differ in their last digits", entries, rounds, "as long")
    print(f"  peak memory: {rehearse(ours)[1]}")


def largest_input(problem: CrateProblem) -> Path:
    cases, _ = find_cases(problem.data, problem)
    return max((case.input for case in cases), key=os.path.getsize)


def c_port() -> Command:
    if not UVA.port:
        raise Fault(f"{UVA.name} has no port to measure against")
    return native(UVA.port, ("gcc", "-O2"))


def file_of(parts: Iterable[str], name: str = "input") -> Path:
    path = scratch() / name
    path.write_text("".join(parts))
    return path


def random_cases(line_end: str) -> Path:
    random = Random(1)
    return file_of(" ".join(random.choices("12345678", k=8)) + line_end for _ in range(MILLION))


def rehearse(entry: Entry) -> tuple[Path, str]:
    """One untimed run, for its output and its peak memory."""
    output = scratch() / "output"
    return output, f"{run(entry.command, entry.stdin, output, UNLIMITED).memory_bytes / 1e6:.1f} MB"


def require_agreement(first: Entry, *others: Entry) -> None:
    expected = rehearse(first)[0]
    for entry in others:
        if not filecmp.cmp(expected, rehearse(entry)[0], shallow=False):
            raise Fault(f"{entry.label} and {first.label} give different output")


def race(
    title: str, entries: list[Entry], rounds: int, ratio: Literal["as fast", "as long"]
) -> None:
    """Print each median, and its ratio to the first entry's.

    The entries take turns, in a new order each round, so that a busy moment on the machine or a
    cache that another entry has warmed falls on all of them alike.
    """
    laps: list[list[float]] = [[] for _ in entries]
    turns = list(zip(entries, laps, strict=True))
    for seed in with_progress(range(rounds)):
        for entry, lap_times in Random(seed).sample(turns, len(turns)):
            lap_times.append(seconds(entry))
    medians = [statistics.median(lap_times) for lap_times in laps]
    print(f"\n{title}: medians of {rounds} runs")
    for entry, median in zip(entries, medians, strict=True):
        times = medians[0] / median if ratio == "as fast" else median / medians[0]
        print(f"  {entry.label:36} {median * 1000:10.3f} ms {times:8.2f} x {ratio}")


def seconds(entry: Entry) -> float:
    """Not through `run`, whose watching would blur the shortest of these."""
    files = [
        (os.POSIX_SPAWN_OPEN, 0, entry.stdin, os.O_RDONLY, 0),
        (os.POSIX_SPAWN_OPEN, 1, Path(os.devnull), os.O_WRONLY, 0),
        (os.POSIX_SPAWN_OPEN, 2, Path(os.devnull), os.O_WRONLY, 0),
    ]
    started = time.perf_counter()
    child = os.posix_spawnp(entry.command[0], tuple(entry.command), ENVIRONMENT, file_actions=files)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    elapsed = time.perf_counter() - started
    if status != entry.status:
        raise Fault(f"{entry.label} exited with status {status}")
    return elapsed


def main() -> int:
    parts = {"throughput": throughput, "start-up": start_up, "judge": local_judge}
    parser = Parser(description=__doc__)
    add = parser.add_argument
    add("--only", choices=parts, help="just this part")
    text = "timed runs of each (default 21)"
    add("--rounds", metavar="N", type=positive_integer, default=21, help=text)
    options = parser.parse_args()
    for name, measure in parts.items():
        if options.only in (None, name):
            measure(options.rounds)
    return 0


if __name__ == "__main__":
    run_script(main)
