"""Gives a solution its verdict on a case. Every report is made from these results."""

import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from localjudge.cases import Case
from localjudge.comparing.checkers import Checker
from localjudge.comparing.comparison import Comparison
from localjudge.notes import Note
from localjudge.running.limits import Limits, Run
from localjudge.running.parallel import in_parallel
from localjudge.running.programs import NO_INPUT, Program, last_words
from localjudge.solutions import Solution, Unbuilt
from localjudge.solutions.outputs import SavedOutputs
from localjudge.support.files import is_utf16, require_distinct, start_of
from localjudge.support.text import excerpt, indented, shell_path

Verdict = Literal["AC", "WA", "PE", "RE", "TLE", "MLE", "OLE", "CE", "skipped"]


class Rules(NamedTuple):
    limits: Limits
    referee: Comparison | Checker
    notes: list[Note]


class Job(NamedTuple):
    solution: Solution
    case: Case
    rules: Rules


class Result(NamedTuple):
    case: Case
    solution: str
    verdict: Verdict
    reason: Sequence[str] = ()
    input: Sequence[str] = ()
    stderr: Sequence[str] = ()
    seconds: float = 0
    quote: Sequence[str] = ()
    """What a checker said."""

    @property
    def problem(self) -> str:
        return self.case.problem.name if self.case.problem else ""

    @property
    def accepted(self) -> bool:
        return self.verdict == "AC"

    @property
    def failed(self) -> bool:
        return not self.accepted and not self.skipped

    @property
    def skipped(self) -> bool:
        return self.verdict == "skipped"

    @property
    def detail(self) -> list[str]:
        return [*self.quote, *self.reason, *self.input, *self.stderr]


def judge_all(jobs: Sequence[Job], cores: int, fail_fast: bool) -> list[Result]:
    """The same verdicts, in the same order, on any number of cores."""
    settled: dict[int, Result] = {}
    stopped = set[str]()

    def attempt(number: int) -> Result:
        solution, case, rules = jobs[number]
        if solution.label in stopped:
            return Result(case, solution.label, "skipped")
        result = settled.get(number) or judge(solution, case, rules)
        if fail_fast and result.failed:
            stopped.add(solution.label)
        return result

    if cores > 1:
        # The others may have slowed a case that ran out of time, so it is left to run alone.
        together = enumerate(in_parallel(attempt, range(len(jobs)), cores))
        settled = {n: result for n, result in together if result.verdict not in ("TLE", "skipped")}
        stopped.clear()
    return in_parallel(attempt, range(len(jobs)), cores=1)


def judge(solution: Solution, case: Case, rules: Rules) -> Result:
    match solution:
        case Unbuilt(label, message, _):
            return Result(case, label, "CE", ["did not compile:", *message])
        case SavedOutputs(label, files):
            return _judge_saved(label, case, files[case.name], rules)
        case Program():
            return _judge_program(solution, case, rules)


def _judge_program(program: Program, case: Case, rules: Rules) -> Result:
    # Removed after each case: some file systems flush a file to disk when it is written over.
    output = Path(f"{tempfile.gettempdir()}/output-{threading.get_ident()}")
    ended = program.run(case.input, output, rules.limits)
    if ended.failure:
        result = Result(case, program.label, ended.failure, [ended.ending], _input(case, None))
    else:
        result = _judge_output(program.label, case, output, rules)
    output.unlink()
    if result.failed:
        result = result._replace(reason=[*result.reason, *program.hint], stderr=last_words(ended))
    return result._replace(seconds=ended.seconds)


def _judge_saved(label: str, case: Case, output: Path, rules: Rules) -> Result:
    for file, state in ((output, "missing"), (case.expected, "extra")):
        if not file.is_file():
            return Result(case, label, "WA", [f"the output is {state}: no file {shell_path(file)}"])
    require_distinct(case.expected, output)
    written = Run(rules.limits)
    written.output_bytes = output.stat().st_size
    if written.excess:
        return Result(case, label, "OLE", [written.ending])
    return _judge_output(label, case, output, rules)


def _judge_output(label: str, case: Case, output: Path, rules: Rules) -> Result:
    ruling = rules.referee.rule(case.input, case.expected, output, label)
    result = Result(case, label, ruling.verdict, ruling.reason, quote=ruling.quote)
    if result.accepted:
        return result
    if is_utf16(output):
        result = result._replace(reason=[*result.reason, "the output is UTF-16; save it as UTF-8"])
    return result._replace(input=_input(case, ruling.answer_line))


def _input(case: Case, answer_line: int | None) -> list[str]:
    """The input, or the one case of it behind `answer_line`, and how to see the right answer."""
    if case.input == NO_INPUT:
        return []
    path, note = shell_path(case.input), line_end_note(case.input)
    lines = [f"input: {path}{note}", *_as_it_is(start_of(case.input, 4096))]
    if not case.problem or not case.problem.has_options:
        return lines
    explain = case.problem.explain_command()
    alone = case.problem.case_behind(case.input, answer_line) if answer_line else None
    if alone:
        heading = f"input: {path}, case {answer_line}{note}"
        return [heading, *_as_it_is(alone.lines), f"explain: echo {alone.words} | {explain}"]
    return [*lines, f"explain: {explain} {path}"]


def _as_it_is(given: bytes) -> list[str]:
    return indented(excerpt(given.replace(b"\t", rb"\t"), 10))  # A tab may be why it fails.


def line_end_note(input_file: Path) -> str:
    """A report shows an input's lines without their ends, which may be why a solution fails."""
    start = start_of(input_file, 2**22)
    if b"\r" not in start:
        return ""
    return " (has CRLF line ends)" if b"\r\n" in start else " (has CR line ends)"
