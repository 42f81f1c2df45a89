"""The report for a person: progress, each failure, and the totals."""

import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from localjudge.escaping import indented, visible
from localjudge.verdicts import Result

Item = TypeVar("Item")


def with_progress(items: Iterable[Item], total: int) -> Iterator[Item]:
    """Count the items on a terminal, once they are taking a while."""
    next_update = time.monotonic() + 0.5
    for done, item in enumerate(items, 1):
        yield item
        if sys.stderr.isatty() and time.monotonic() > next_update:
            next_update = time.monotonic() + 0.1
            print(f"{done} of {total}\r", end="", file=sys.stderr, flush=True)
    if sys.stderr.isatty():
        print(" " * len(f"{total} of {total}"), end="\r", file=sys.stderr, flush=True)


def failure_lines(result: Result) -> list[str]:
    heading = " ".join(filter(None, [result.problem, result.case.name]))
    if result.verdict == "CE":
        heading = result.solution
    elif result.solution != result.problem:
        heading += f" ({result.solution})"
    return [f"{result.verdict} {visible(heading)}", *indented(result.detail)]


def print_report(results: list[Result]) -> None:
    # A compile error fails every case in the same words, which are worth reading once.
    failures = (tuple(failure_lines(result)) for result in results if not result.accepted)
    for heading, *detail in dict.fromkeys(failures):
        print(_coloured(heading, good=False), *detail, "", sep="\n")

    problems: dict[str, dict[str, list[Result]]] = {}
    for result in results:
        problems.setdefault(result.problem, {}).setdefault(result.solution, []).append(result)
    for problem, solutions in problems.items():
        if len(solutions) > 1:
            _print_table(problem or "case", solutions)
            continue
        for solution, column in solutions.items():
            line = f"{visible(problem or solution)}: {_score(column)} accepted in {_time(column)}"
            print(_coloured(line, good=all(result.accepted for result in column)))

    passed = sum(result.accepted for result in results)
    print(f"{passed} passed, {len(results) - passed} failed")


def _print_table(title: str, solutions: dict[str, list[Result]]) -> None:
    columns = list(solutions.values())
    names = [title, *(visible(result.case.name) for result in columns[0]), "accepted", "time"]
    table = [_padded(names)]
    for label, column in solutions.items():
        cells = [f"{result.verdict:3} {_time([result])}" for result in column]
        head, *body, score, total = _padded([visible(label), *cells, _score(column), _time(column)])
        body = [_coloured(cell, result.accepted) for cell, result in zip(body, column, strict=True)]
        table.append([head, *body, score, total])
    for row in zip(*table, strict=True):
        print("  ".join(row).rstrip())


def _padded(cells: list[str]) -> list[str]:
    width = max(map(len, cells))
    return [cell.ljust(width) for cell in cells]


def _score(results: Sequence[Result]) -> str:
    return f"{sum(result.accepted for result in results)} of {len(results)}"


def _time(results: Sequence[Result]) -> str:
    return f"{sum(result.seconds for result in results):.3f} s"


def _coloured(text: str, good: bool) -> str:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return text
    return f"\x1b[{32 if good else 31}m{text}\x1b[0m"
