"""The reports for a person: the failures, then the totals."""

import os
import sys
from collections.abc import Sequence
from textwrap import wrap

from localjudge.reporting import by_solution, failure_lines, heading, seconds, slowest, totals
from localjudge.reporting.brief import ranking, shortened, smallest_failures
from localjudge.support.text import indented, visible, width
from localjudge.verdicts import Result

_BRIEF_LINES = _BRIEF_COLUMNS = 100
_LEAST_DETAIL = 6
_LONG_REPORT = 60


def print_full(results: list[Result], notes: list[str]) -> None:
    lines = []
    # A compile error fails every case in the same words, which are worth reading once.
    for first, *detail in dict.fromkeys(tuple(failure_lines(r)) for r in results if r.failed):
        lines += [_coloured(first, good=False), *detail, ""]
    for problem in dict.fromkeys(result.problem for result in results):
        solutions = by_solution(result for result in results if result.problem == problem)
        if len(solutions) > 1:
            lines += _case_table(problem or "case", solutions)
        else:
            [(solution, own)] = solutions.items()
            line = f"{visible(problem or solution)}: {_score(own)} accepted in {_time(own)}"
            if worst := slowest(own):
                line += f"; slowest {_time([worst])} ({visible(worst.case.name)})"
            lines.append(_coloured(line, good=all(result.accepted for result in own)))
    if len(lines) > _LONG_REPORT:
        notes = [*notes, "With --brief, this is one failure and one row for each solution."]
    print("\n".join([*lines, *notes, totals(results)]))


def print_brief(results: list[Result], notes: list[str]) -> None:
    wrapped = (wrap(note, _BRIEF_COLUMNS, break_on_hyphens=False) for note in notes)
    notes = [_without_middle(line, _BRIEF_COLUMNS) for lines in wrapped for line in lines]
    ending = [*_ranking_table(results), *notes, totals(results)]
    failures = smallest_failures(results)
    for result in failures:
        room = max((_BRIEF_LINES - len(ending)) // len(failures) - 2, _LEAST_DETAIL)
        print(_coloured(_without_middle(heading(result), _BRIEF_COLUMNS), good=False))
        for line in indented(shortened(result, room)):
            # Part of a command is not safe to paste.
            if width(line) <= _BRIEF_COLUMNS or not line.startswith("  explain: "):
                print(_cut(line, _BRIEF_COLUMNS))
        print()
    print("\n".join(ending))


def _ranking_table(results: list[Result]) -> list[str]:
    names, *figures = zip(*ranking(results), strict=True)
    columns = [[cell.rjust(max(map(len, column))) for cell in column] for column in figures]
    room = _BRIEF_COLUMNS - sum(2 + len(column[0]) for column in columns)
    fitted = _padded([_without_middle(name, room) for name in names])
    return ["  ".join(row) for row in zip(fitted, *columns, strict=True)]


def _case_table(title: str, solutions: dict[str, list[Result]]) -> list[str]:
    first = next(iter(solutions.values()))
    table = [_padded([title, *(visible(result.case.name) for result in first), "accepted", "time"])]
    for label, own in solutions.items():
        cells = ["skipped" if r.skipped else f"{r.verdict:3} {_time([r])}" for r in own]
        head, *body, score, total = _padded([visible(label), *cells, _score(own), _time(own)])
        body = [_coloured(cell, result.accepted) for cell, result in zip(body, own, strict=True)]
        table.append([head, *body, score, total])
    return ["  ".join(row).rstrip() for row in zip(*table, strict=True)]


def _padded(cells: list[str]) -> list[str]:
    widest = max(map(width, cells))
    return [cell + " " * (widest - width(cell)) for cell in cells]


def _cut(text: str, columns: int) -> str:
    if width(text) <= columns:
        return text
    start = text[:columns]
    while width(f"{start}...") > columns:
        start = start[:-1]
    return f"{start}..."


def _without_middle(text: str, columns: int) -> str:
    """A name's two ends are what tell it from its neighbours."""
    if width(text) <= columns:
        return text
    start, end = _cut(text, columns // 3), text[-columns:]
    while width(start + end) > columns:
        end = end[1:]
    return start + end


def _score(results: Sequence[Result]) -> str:
    return f"{sum(result.accepted for result in results)} of {len(results)}"


def _time(results: Sequence[Result]) -> str:
    return f"{seconds(results):.3f} s"


def _coloured(text: str, good: bool) -> str:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return text
    return f"\x1b[{32 if good else 31}m{text}\x1b[0m"
