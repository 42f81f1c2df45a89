"""Says why a case failed, in lines that are safe to print."""

import signal
import unicodedata

from localjudge.cases import Case
from localjudge.comparing.difference import Difference, Place
from localjudge.escaping import counted, excerpt, indented, shell_path, visible
from localjudge.running.programs import Limits, Run

_CONTEXT_CHARACTERS = 40


def describe_ending(run: Run, limits: Limits) -> str:
    match run.excess(limits):
        case "TLE":
            return f"ran past the time limit of {limits.seconds:g} s"
        case "MLE":
            return f"went past the memory limit of {limits.memory_mb:g} MB"
        case "OLE":
            return f"wrote past the output limit of {limits.output_mb:g} MB"
    if run.status >= 0:
        return f"exited with status {run.status}"
    names = {known.value: known.name for known in signal.Signals}
    return f"killed by {names.get(-run.status, f'signal {-run.status}')}"


def describe_stderr(run: Run) -> list[str]:
    last_lines = b"\n".join(line[-200:] for line in run.stderr_tail.splitlines()[-10:])
    return ["stderr ends with:", *indented(excerpt(last_lines, 10))] if last_lines else []


def describe_difference(difference: Difference) -> list[str]:
    place, lines = difference.actual, difference.lines_differing
    summary = f"first difference at line {place.line}, column {place.column}; "
    summary += f"{counted(lines, 'line')} {'differs' if lines == 1 else 'differ'}"
    if difference.only_white_space:
        summary += ", only in white space"
    before, after = _split_at_column(place)
    width = sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in before)
    return [
        summary,
        "expected: " + "".join(_split_at_column(difference.expected)),
        "actual:   " + before + after,
        "          " + " " * width + "^",
    ]


def describe_input(case: Case, answer_line: int | None) -> list[str]:
    """The input, or the one case of it behind `answer_line`, and how to see the right answer."""
    if not case.input.is_file():
        return []
    with case.input.open("rb") as file:
        lines = [f"input: {shell_path(case.input)}", *indented(excerpt(file.read(4096), 10))]
    if not case.problem:
        return lines
    explain = case.problem.explain_command()
    if answer_line and (alone := case.problem.case_behind(case.input, answer_line)):
        heading = f"{lines[0]}, case {answer_line}"
        return [heading, *indented([alone]), f"explain: echo {alone} | {explain}"]
    return [*lines, f"explain: {explain} {shell_path(case.input)}"]


def _split_at_column(place: Place) -> tuple[str, str]:
    """The line in quotes, cut to what is near the column, as the parts before and from it."""
    if not place.text:
        return "", "(end of output)"
    at = place.column - 1
    start, end = max(at - _CONTEXT_CHARACTERS, 0), at + _CONTEXT_CHARACTERS
    before, after = (
        visible(part.replace("\\", "\\\\")) for part in (place.text[start:at], place.text[at:end])
    )
    return f'{"..." * (start > 0)}"{before}', f'{after}"{"..." * (end < len(place.text))}'
