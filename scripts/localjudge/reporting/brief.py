"""What the brief report says: each solution's smallest failure, and a ranking."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import get_args

from localjudge.reporting import by_solution, seconds, slowest
from localjudge.running.programs import NO_INPUT, PANIC_HEADING
from localjudge.support.text import first_and_last, visible
from localjudge.verdicts import Result, Verdict

# Lines of standard error that only accompany a crash's message: indented, blank, or Rust's notes.
_BACKTRACE = r"  (\s|$|note: |stack backtrace:)"


def smallest_failures(results: list[Result]) -> list[Result]:
    failures = ([result for result in own if result.failed] for own in _ranked(results))
    return [min(own, key=_size) for own in failures if own]


def ranking(results: list[Result]) -> list[list[str]]:
    """A row of headings, then a row for each solution."""
    given = {"AC", *(result.verdict for result in results)}
    verdicts = [verdict for verdict in get_args(Verdict) if verdict in given]
    rows = [["solution", *verdicts, "time", "slowest"]]
    for own in _ranked(results):
        counts = Counter(result.verdict for result in own)
        cells = [str(counts[verdict] or "-") for verdict in verdicts]
        worst = slowest(own)
        times = [f"{seconds(own):.3f} s", f"{worst.seconds:.3f} s" if worst else "-"]
        rows.append([visible(own[0].solution), *cells, *times])
    if not slowest(results):
        return [row[:-1] for row in rows]
    return rows


def shortened(result: Result, room: int) -> list[str]:
    """The detail in so many lines. The message of a crash says more than the end of an input."""
    if len(result.detail) <= room:
        return result.detail
    message = _message_in(result.stderr)
    stderr = [f"stderr: {message}"] if message else []
    room -= len(stderr)
    # A checker's middle lines give way to the output, the start of the input, and their own gap.
    spare = room - len(result.reason) - len(result.input[:2]) - 1
    quote = first_and_last(result.quote, max(spare, 2), gap="  ...")
    lines = [*quote, *result.reason, *result.input]
    if len(lines) > room and lines[room].startswith("  "):  # In the middle of an excerpt.
        lines[room - 1] += " ..."
    return lines[:room] + stderr


def _message_in(stderr: Sequence[str]) -> str:
    """Its last, unless a panic's was too long for that."""
    if PANIC_HEADING in stderr[:1]:
        _heading, place, message = stderr[:3]
        return message.strip() or place.strip()
    messages = [line.strip() for line in stderr[1:] if not re.match(_BACKTRACE, line)]
    return messages[-1] if messages else ""


def _ranked(results: list[Result]) -> list[list[Result]]:
    def badness(own: list[Result]) -> tuple[int, bool, float]:
        return sum(not result.accepted for result in own), own[0].verdict == "CE", seconds(own)

    return sorted(by_solution(results).values(), key=badness)


def _size(result: Result) -> int:
    file = result.case.expected if result.case.input == NO_INPUT else result.case.input
    return file.stat().st_size if file.exists() else 0
