"""Gives a solution its verdict on a case. Every report is made from these results."""

import itertools
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from localjudge.cases import Case
from localjudge.comparing.difference import Mode, compare, is_utf16
from localjudge.escaping import shell_path
from localjudge.exiting import Fault
from localjudge.reporting.failures import (
    describe_difference,
    describe_ending,
    describe_input,
    describe_stderr,
)
from localjudge.running.programs import Command, Limits, Program, Run, run
from localjudge.solutions import CompileError, SavedOutputs, Solution

Verdict = Literal["AC", "WA", "PE", "RE", "TLE", "MLE", "OLE", "CE"]

_output_numbers = itertools.count()


@dataclass(frozen=True)
class Rules:
    limits: Limits = field(default_factory=Limits)
    comparison: Mode = "lines"


@dataclass(frozen=True)
class Result:
    case: Case
    solution: str
    verdict: Verdict
    seconds: float
    detail: list[str]

    @property
    def problem(self) -> str:
        return self.case.problem.name if self.case.problem else ""

    @property
    def accepted(self) -> bool:
        return self.verdict == "AC"


def judge(solution: Solution, case: Case, rules: Rules) -> Result:
    match solution:
        case CompileError(label, message):
            return Result(case, label, "CE", 0, ["did not compile:", *message])
        case SavedOutputs(label, files):
            verdict, detail = _judge_saved(case, files[case.name], rules)
            return Result(case, label, verdict, 0, detail)
        case Program():
            return _judge_program(solution, case, rules)


def record_answer(command: Command, stdin: Path, answer: Path) -> None:
    """Run a trusted program for its output. Its failing is a fault, not a verdict."""
    limits = Limits(seconds=60)
    ended = run(command, stdin, answer, limits)
    if ended.failure(limits):
        message = f"{command[0]} {describe_ending(ended, limits)} on {stdin}"
        raise Fault(message, describe_stderr(ended))


def _judge_program(program: Program, case: Case, rules: Rules) -> Result:
    verdict: Verdict
    # A new name each time: some file systems flush a file to disk when it is written over.
    output = Path(tempfile.gettempdir(), f"output-{next(_output_numbers)}")
    ended = run(program.command, case.input, output, rules.limits)
    if failure := ended.failure(rules.limits):
        verdict = failure
        detail = [describe_ending(ended, rules.limits), *describe_input(case, None)]
    else:
        verdict, detail = _judge_output(case, output, rules)
    output.unlink()
    if verdict != "AC":
        detail += describe_stderr(ended)
    return Result(case, program.label, verdict, ended.seconds, detail)


def _judge_saved(case: Case, output: Path, rules: Rules) -> tuple[Verdict, list[str]]:
    if not output.is_file():
        return "WA", [f"the output is missing: no file {shell_path(output)}"]
    if (size := Run(output_bytes=output.stat().st_size)).excess(rules.limits):
        return "OLE", [describe_ending(size, rules.limits)]
    return _judge_output(case, output, rules)


def _judge_output(case: Case, output: Path, rules: Rules) -> tuple[Verdict, list[str]]:
    difference = compare(case.expected, output, rules.comparison)
    if not difference:
        return "AC", []
    detail = describe_difference(difference)
    if is_utf16(output):
        detail.append("the output is UTF-16; save it as UTF-8")
    detail += describe_input(case, difference.expected.line)
    return "PE" if difference.only_white_space else "WA", detail
