"""Tells people and machines the verdicts."""

from collections.abc import Iterable

from localjudge.support.text import indented, visible
from localjudge.verdicts import Result


def by_solution(results: Iterable[Result]) -> dict[str, list[Result]]:
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(result.solution, []).append(result)
    return groups


def failure_lines(result: Result) -> list[str]:
    return [heading(result), *indented(result.detail)]


def heading(result: Result) -> str:
    subject = " ".join(filter(None, [result.problem, result.case.name]))
    if result.verdict == "CE":
        subject = result.solution
    elif result.solution != result.problem:
        subject += f" ({result.solution})"
    return f"{result.verdict} {visible(subject)}"


def seconds(results: Iterable[Result]) -> float:
    return sum(result.seconds for result in results)


def slowest(results: Iterable[Result]) -> Result | None:
    """None if no program ran, as for saved outputs."""
    timed = [result for result in results if result.seconds]
    return max(timed, key=lambda result: result.seconds, default=None)


def totals(results: list[Result]) -> str:
    passed = sum(r.accepted for r in results)
    failed = sum(r.failed for r in results)
    skipped = sum(r.skipped for r in results)
    counts = f"{passed} passed, {failed} failed"
    return f"{counts}, {skipped} skipped" if skipped else counts
