"""Programs that decide problems with several right answers."""

import re
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from localjudge.comparing import Ruling
from localjudge.running.limits import Limits, Run
from localjudge.running.programs import NO_INPUT, Program, run
from localjudge.support.faults import Fault
from localjudge.support.files import start_of
from localjudge.support.text import excerpt, indented

Role = Literal["checker", "validator"]

_VERDICTS: Mapping[Role, Mapping[int, Literal["AC", "WA", "PE"]]] = {
    "checker": {0: "AC", 1: "WA", 2: "PE"},  # testlib's convention
    "validator": {42: "AC", 43: "WA"},  # ICPC's
}
# Python and Java exit with 1 on an uncaught exception, which is also testlib's wrong answer.
_CRASH = rb'(?m)^Traceback \(most recent call last\):$|^Exception in thread "'
# testlib's two kinds of score. A partial score is also the exit status, so 0 would read as AC.
_POINTS = rb"(?m)^points "
_PARTIAL_SCORE = rb"(?m)^partially correct \(\d+\)"


class Checker(NamedTuple):
    role: Role
    program: Program
    limits: Limits

    def rule(self, input_file: Path, expected: Path, actual: Path) -> Ruling:
        given, answer, output = (file.absolute() for file in (input_file, expected, actual))
        with tempfile.TemporaryDirectory() as feedback:
            if self.role == "checker":
                arguments, stdin = [str(given), str(output), str(answer)], NO_INPUT
            else:
                arguments, stdin = [str(given), str(answer), f"{feedback}/"], output
            log, note = Path(feedback, "log"), Path(feedback, "judgemessage.txt")
            ended = run([*self.program.command, *arguments], stdin, log, self.limits, merged=True)
            said = start_of(note, 2**16) + start_of(log, 2**16)

        if trouble := self._trouble(ended, said):
            case = expected if input_file == NO_INPUT else input_file
            who = f"the {self.role} {self.program.label}"
            raise Fault(f"{who} failed on {case}: {trouble}", excerpt(said, 20))

        verdict = _VERDICTS[self.role][ended.status]
        if message := excerpt(said.strip(), 10):
            return Ruling(verdict, [f"{self.role}: {message[0]}", *indented(message[1:])])
        return Ruling(verdict, [] if verdict == "AC" else [f"the {self.role} gave no reason"])

    def _trouble(self, ended: Run, said: bytes) -> str | None:
        """Why its exit status is no verdict."""
        statuses = _VERDICTS[self.role]
        if ended.excess or ended.status < 0:
            return ended.ending
        if ended.status == 1 and re.search(_CRASH, said):
            return "it crashed"
        gave_points = ended.status == 7 and re.search(_POINTS, said)
        if self.role == "checker" and (gave_points or re.search(_PARTIAL_SCORE, said)):
            return "it gave a score, and scores are not supported"
        if ended.status not in statuses:
            return f"{ended.ending}, not {' or '.join(map(str, statuses))}"
        return None
