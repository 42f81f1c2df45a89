"""Programs that decide problems with several right answers."""

import os
import re
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from localjudge.comparing import Ruling
from localjudge.comparing.places import parting
from localjudge.comparing.streams import read
from localjudge.comparing.tolerance import as_number
from localjudge.running.limits import Limits, Run
from localjudge.running.programs import NO_INPUT, THREAD_CRASHED, Program
from localjudge.support.faults import Fault
from localjudge.support.files import ends_of, has_match, start_of
from localjudge.support.text import (
    cut,
    decoded,
    first_and_last,
    indented,
    literal,
    shell_path,
    visible,
)

Role = Literal["checker", "validator"]

_VERDICTS: Mapping[Role, Mapping[int, Literal["AC", "WA", "PE"]]] = {
    "checker": {0: "AC", 1: "WA", 2: "PE"},  # testlib's convention
    "validator": {42: "AC", 43: "WA"},  # ICPC's
}
_TRACEBACK = rb"Traceback \(most recent call last\):"
_MESSAGES = ("judgemessage.txt", "teammessage.txt", "judgeerror.txt")
_SCORE_FILES = {"score.txt", "score_multiplier.txt"}
# testlib's two kinds of score. A partial score is also the exit status, so 0 would read as AC.
_POINTS = rb"(?m)^points "
_PARTIAL_SCORE = rb"(?m)^partially correct \(\d+\)"
# SIO2's and tcframe's checkers only print their verdict, and so do many first attempts.
_REJECTION = r"(?i)(wrong|wa|incorrect)(?![^\W\d_])"
_CHARACTERS_SHOWN = 200


class CheckerFault(Fault):
    """It gave no verdict on an output."""

    def __init__(self, checker: "Checker", occasion: str, trouble: str, detail: list[str]) -> None:
        who = f"the {checker.role} {checker.program.label}"
        super().__init__(f"{who} failed on {occasion}: {trouble}", detail)
        self.checker = checker
        self._trouble = trouble

    def on(self, occasion: str) -> "CheckerFault":
        """The same fault, for when the input that it names is only a temporary file."""
        return CheckerFault(self.checker, occasion, self._trouble, self.detail)


class Checker(NamedTuple):
    role: Role
    program: Program
    limits: Limits
    arguments: Sequence[str] = ()
    """A package's flags, which follow the files."""

    def rule(self, input_file: Path, expected: Path, actual: Path, solution: str) -> Ruling:
        """`solution` is whose output it is, for a fault."""
        given, answer, output = (file.absolute() for file in (input_file, expected, actual))
        with tempfile.TemporaryDirectory() as feedback:
            if self.role == "checker":
                program = self.program.given(given, output, answer)
                stdin = NO_INPUT
            else:
                program = self.program.given(given, answer, f"{feedback}/")
                stdin = output
            log = Path(feedback, "log")
            ended = program.given(*self.arguments).run(stdin, log, self.limits, merged=True)
            printed = _lines_of(log)
            messages = [*(_lines_of(Path(feedback, name)) for name in _MESSAGES), printed]
            trouble = self._trouble(ended, log, set(os.listdir(feedback)))

        if not trouble and self.role == "checker" and ended.status == 0:
            trouble = _printed_verdict(printed, expected, actual)
        if trouble:
            whose_output = f"output of {visible(solution)}: {_quoted_start(actual)}"
            detail = [*_shortened(messages, 20), whose_output]
            raise CheckerFault(self, shell_path(input_file), trouble, detail)

        verdict = _VERDICTS[self.role][ended.status]
        quote = []
        if said := _shortened(messages, 10):
            quote = [f"{self.role}: {said[0]}", *indented(said[1:])]
        if verdict == "AC":
            return Ruling(verdict, quote=quote)
        quote = quote or [f"the {self.role} gave no reason"]
        return Ruling(verdict, [f"output: {_quoted_start(actual)}"], quote=quote)

    def _trouble(self, ended: Run, log: Path, feedback: set[str]) -> str | None:
        """Why its exit status is no verdict."""
        statuses = _VERDICTS[self.role]
        if ended.excess or ended.status < 0:
            return ended.ending
        if _crashed(log, ended.status, accepts=statuses.get(ended.status) == "AC"):
            return "it crashed"
        gave_points = ended.status == 7 and has_match(log, _POINTS)
        said_a_score = gave_points or has_match(log, _PARTIAL_SCORE)
        if feedback & _SCORE_FILES or (self.role == "checker" and said_a_score):
            return "it gave a score, and scores are not supported"
        if "nextpass.in" in feedback:
            return "it asked for another pass, and only one is supported"
        if ended.status not in statuses:
            return f"{ended.ending}, not {' or '.join(map(str, statuses))}"
        return None


def _printed_verdict(said: list[str], expected: Path, actual: Path) -> str | None:
    """Why a checker that exited with 0 may not have meant to accept, if there is such a reason."""
    ends = [line.strip() for line in said[:1] + said[-1:]]
    verdict = next(filter(_is_a_rejection_or_a_score, ends), None)
    if verdict is None:
        return None
    if parting(read(expected, exact=True), read(actual, exact=True)) is None:
        return None  # The answer itself is right, whatever was said of it.
    return (
        f'it printed "{cut(verdict, 40)}" and exited with 0, '
        "but only the exit status counts: 0 accepts and 1 rejects"
    )


def _is_a_rejection_or_a_score(line: str) -> bool:
    """CMS's checkers print a score from 0 to 1."""
    score = as_number(line)
    if score is not None:
        return 0 <= score <= 1
    return bool(re.match(_REJECTION, line))


def _lines_of(message: Path) -> list[str]:
    return [decoded(line) for line in ends_of(message, 2**15).strip().splitlines()]


def _shortened(messages: list[list[str]], most_lines: int) -> list[str]:
    """Each keeps its end, where a reason or a traceback is. The longest lose lines first."""
    share = most_lines
    while sum(min(len(lines), share) for lines in messages) > most_lines:
        share -= 1
    return [_shown(line) for lines in messages for line in first_and_last(lines, share)]


def _shown(line: str) -> str:
    """A long one keeps its end too."""
    line = line.expandtabs(4)
    if len(line) > _CHARACTERS_SHOWN:
        half = _CHARACTERS_SHOWN // 2
        line = f"{line[:half]}...{line[-half:]}"
    return visible(line)


def _quoted_start(output: Path) -> str:
    """On one line, so that a brief report still has room for the input."""
    text = decoded(start_of(output, 4096))
    more = "..." if len(text) > _CHARACTERS_SHOWN else ""
    return f'"{literal(text[:_CHARACTERS_SHOWN])}"{more}'


def _crashed(log: Path, status: int, accepts: bool) -> bool:
    signs = THREAD_CRASHED
    # Python exits with 1 on an uncaught exception. With another rejection, it was a caught one.
    if accepts or status == 1:
        signs += b"|" + _TRACEBACK
    # Within the line of a rejection, they may be a quotation from the solution's output.
    if not accepts:
        signs = b"(?m)^(%b)" % signs
    return has_match(log, signs)
