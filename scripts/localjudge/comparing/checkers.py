"""Programs that decide problems with several right answers."""

import os
import re
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from localjudge.comparing import Ruling
from localjudge.comparing.junk import junk_like
from localjudge.comparing.places import parting
from localjudge.comparing.streams import read
from localjudge.running.limits import Limits, Run
from localjudge.running.panics import without_advice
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
_REJECTION = r"(?i)(wrong|wa|incorrect)(?![^\W\d_])"
_HOW_TO_REJECT = "a checker must exit with 1 to reject"
_CHARACTERS_SHOWN = 200

_known_to_reject: set[tuple[str | Path, ...]] = set()
"""The commands of the checkers that have rejected junk in this run."""


class _Reply(NamedTuple):
    verdict: Literal["AC", "WA", "PE"] | None
    messages: list[list[str]]
    """The lines of each file of feedback, and last those that it printed."""
    trouble: str = ""
    """Why there is no verdict."""

    @property
    def printed(self) -> list[str]:
        return self.messages[-1]

    @property
    def may_not_mean_to_accept(self) -> bool:
        """Some judges' checkers only print their verdict, and so do many first attempts."""
        return self.verdict == "AC" and bool(self.printed)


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
        reply = self._ask(input_file, expected, actual)
        trouble = reply.trouble
        if self.role == "checker" and reply.may_not_mean_to_accept:
            rejection = _printed_rejection(reply)
            is_in_doubt = rejection or tuple(self.program.command) not in _known_to_reject
            if is_in_doubt and not _is_surely_right(expected, actual):
                trouble = rejection or self._junk_accepted(input_file, expected, actual)
        if trouble or not reply.verdict:
            whose_output = f"output of {visible(solution)}: {_quoted_start(actual)}"
            detail = [*_shortened(reply.messages, 20), whose_output]
            raise CheckerFault(self, shell_path(input_file), trouble, detail)

        quote = []
        if said := _shortened(reply.messages, 10):
            quote = [f"{self.role}: {said[0]}", *indented(said[1:])]
        if reply.verdict == "AC":
            return Ruling("AC", quote=quote)
        quote = quote or [f"the {self.role} gave no reason"]
        return Ruling(reply.verdict, [f"output: {_quoted_start(actual)}"], quote=quote)

    def _ask(self, input_file: Path, expected: Path, actual: Path) -> _Reply:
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
            messages = [_lines_of(Path(feedback, name)) for name in (*_MESSAGES, log.name)]
            trouble = self._trouble(ended, log, set(os.listdir(feedback)))
        if trouble:
            return _Reply(None, messages, trouble)
        return _Reply(_VERDICTS[self.role][ended.status], messages)

    def _junk_accepted(self, input_file: Path, expected: Path, actual: Path) -> str:
        """Why it seems unable to reject, if it does. A crash on junk says nothing either way."""
        trouble = ""
        with tempfile.TemporaryDirectory() as folder:
            for what, junk in junk_like(actual, Path(folder)):
                reply = self._ask(input_file, expected, junk)
                if reply.verdict in ("WA", "PE"):
                    _known_to_reject.add(tuple(self.program.command))
                    return ""
                if reply.verdict == "AC":
                    said = f'printed "{cut(reply.printed[0], 40)}" and ' if reply.printed else ""
                    trouble = f"for {what}, too, it {said}exited with 0; {_HOW_TO_REJECT}"
        return trouble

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


def _is_surely_right(expected: Path, actual: Path) -> bool:
    """As the expected file's own bytes are. An empty one may only stand in for an answer."""
    if actual.stat().st_size == 0:
        return False
    return parting(read(expected, exact=True), read(actual, exact=True)) is None


def _printed_rejection(reply: _Reply) -> str:
    """Junk alone would miss a checker that crashes on it."""
    for line in (reply.printed[0].strip(), reply.printed[-1].strip()):
        if re.match(_REJECTION, line):
            advice = f"{_HOW_TO_REJECT}, or put `ok` first if that line is no verdict"
            return f'it printed "{cut(line, 40)}" and exited with 0; {advice}'
    return ""


def _lines_of(message: Path) -> list[str]:
    text = without_advice(ends_of(message, 2**15))
    return [decoded(line) for line in text.strip().splitlines()]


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
