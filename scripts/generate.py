#!/usr/bin/env python3
"""Writes each missing answer from the problem's port, and the seeded random cases."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from localjudge.cases import Case, files_of
from localjudge.cases.data_files import may_be_case_file
from localjudge.cases.finding import find_cases
from localjudge.cases.safekeeping import backed_up, kept_safe
from localjudge.commands.parsing import Parser, problem_help
from localjudge.comparing import Ruling
from localjudge.comparing.checkers import Checker, CheckerFault
from localjudge.comparing.comparison import Comparison
from localjudge.format_check import Doubt, doubt_about
from localjudge.notes import warn_of
from localjudge.running.programs import Program, record
from localjudge.solutions.languages import build
from localjudge.support.faults import Fault, as_fault, warn_about
from localjudge.support.files import copy_whole, names_so_far, require_utf8
from localjudge.support.lifetime import run_script, scratch, scratch_copy
from localjudge.support.text import counted, indented, shell_path, visible
from puzzles import WORKSPACE, CrateProblem, Puzzle

EXITS = "Exit status: 0 all in order, 1 some file needs attention, 2 a fault."
IN_ORDER, NEEDS_ATTENTION, FAULT = 0, 1, 2


class Generator:
    """Brings one problem's cases up to date, and never replaces an answer that a person wrote."""

    def __init__(self, problem: CrateProblem, check_only: bool) -> None:
        problem.require_sound_module()
        self.problem = problem
        self.check_only = check_only
        self.status = IN_ORDER
        self.limits = problem.rulebook.limits
        self.notes = list(problem.rulebook.notes)
        self.port = build(problem.port, problem.rulebook.settings) if problem.port else None
        self.to_write: dict[Path, Path] = {}
        """Each file, and the scratch file with what it should hold."""
        self.unchecked_answers = 0
        """How many stored ones were not compared with the port's, since the crate failed."""
        self.has_shown_stderr = False
        self.crate_is_broken = False
        self.strict_crate = self._crate_to_ask()

    def _crate_to_ask(self) -> Program | None:
        """A fault is told here, so that each input that it holds back can still be named."""
        try:
            self.problem.require_crate()
            if self.port and self.problem.has_options:
                return self.problem.solution()
        except Fault as fault:
            warn_about(self.problem.name, fault)
            self.crate_is_broken = True
            self.status = FAULT
        return None

    def update_all(self) -> None:
        seeded = {}
        if self.port and isinstance(self.problem, Puzzle):
            for name, items in self.problem.seeded_inputs().items():
                seeded[self.problem.data / "secret" / f"{name}.in"] = self.problem.text(items)
            with self._writing_afterwards(self._case_files_so_far()):
                for path, text in seeded.items():
                    self._update_seeded(path, text)

        cases, notes = find_cases(self.problem.data, self.problem, inputs_alone=True)
        self.notes.extend(notes)
        with self._writing_afterwards(files_of(cases)):
            for case in cases:
                if case.input not in seeded:
                    self._update_answer(case)
        if self.unchecked_answers:
            answers = counted(self.unchecked_answers, "stored answer")
            name = visible(self.problem.name)
            self._point_out(f"{name}: did not check {answers}, since the crate failed")

    def _case_files_so_far(self) -> list[Path]:
        """After a fault it goes by names, since the seeded cases may be all that is missing."""
        data = self.problem.data
        try:
            cases, _ = find_cases(data, self.problem, inputs_alone=True)
        except (Fault, OSError):
            names = names_so_far(data)
            return [data / name for name in names if may_be_case_file(name, among_cases=True)]
        return files_of(cases)

    @contextmanager
    def _writing_afterwards(self, case_files: list[Path]) -> Iterator[None]:
        """An answer stands only if no program has changed a case meanwhile."""
        self.to_write = {}
        # With no port no program runs, so there is no need to copy the cases.
        with kept_safe(case_files if self.port else []):
            yield
        for path, made in self.to_write.items():
            self._write(path, made)

    def _update_seeded(self, path: Path, text: str) -> None:
        drawn = scratch() / "input"
        drawn.write_text(text, encoding="utf-8")
        stored = path.with_suffix(".ans")
        answer = self._answer_to(drawn, shown_as=path, stored=stored)
        if not answer:
            return
        is_the_same_input = _holds(path, drawn)
        if (
            is_the_same_input
            and stored.exists()
            and self._rule(path, stored, answer).verdict == "AC"
        ):
            return
        if self._passes_the_validator(path, answer, drawn):
            self.to_write[path] = drawn
            self.to_write[stored] = answer

    def _update_answer(self, case: Case) -> None:
        if case.expected.exists() and not self.port:
            return
        answer = self._answer_to(case.input, shown_as=case.input, stored=case.expected)
        if not answer:
            return
        if not case.expected.exists():
            if self._passes_the_validator(case.input, answer):
                self.to_write[case.expected] = answer
            return
        ruling = self._rule(case.input, require_utf8(case.expected), answer)
        if ruling.verdict != "AC":
            advice = "the port answers otherwise. Mend the port, or delete this file"
            heading = f"kept {shell_path(case.expected)}: {advice} to have it written again."
            self._point_out(heading, ruling.detail)

    def _passes_the_validator(self, path: Path, answer: Path, drawn: Path | None = None) -> bool:
        """If there is one. A seeded input is not at its `path` yet, but in the file `drawn`."""
        if not self.problem.rulebook.has_validator:
            return True
        # Nothing guards the files that are still to be written, so the validator gets copies.
        given = scratch_copy(drawn) if drawn else path
        try:
            ruling = self._referee_for(path).rule(given, scratch_copy(answer), answer, "the port")
        except CheckerFault as fault:
            raise fault.on(shell_path(path)) from fault
        if ruling.verdict != "AC":
            heading = f"no answer for {shell_path(path)}: the validator rejects the port's"
            self._point_out(heading, ruling.detail)
        return ruling.verdict == "AC"

    def _rule(self, given: Path, stored: Path, ports_answer: Path) -> Ruling:
        return self._referee_for(given).rule(given, stored, ports_answer, "the port")

    def _referee_for(self, given: Path) -> Comparison | Checker:
        rules = self.problem.rulebook.rules_for(given)
        self.notes.extend(rules.notes)
        return rules.referee

    def _answer_to(self, given: Path, shown_as: Path, stored: Path) -> Path | None:
        """The port's. It reads only the contest's format, and would misread any other."""
        heading = f"no answer for {shell_path(shown_as)}"
        if not self.port:
            self._point_out(f"{heading}: {visible(self.problem.name)} has no port to write one")
            return None
        doubt = self._doubt_about(given)
        if not doubt:
            return self._ask(self.port, given, shown_as)
        if doubt.is_refused:
            self._point_out(f"{heading}: it fails --strict", doubt.detail)
        elif stored.exists():
            self.unchecked_answers += 1
        else:
            self._point_out(f"{heading}: the crate failed to check its format", doubt.detail)
        return None

    def _ask(self, port: Program, given: Path, shown_as: Path) -> Path | None:
        """Its failure costs that answer alone."""
        answer = scratch() / "answer"
        try:
            record(port, given, answer, self.limits, shell_path(shown_as))
        except Fault as fault:
            if self.has_shown_stderr:  # It is likely the same each time.
                fault.detail = []
            if fault.detail:
                self.has_shown_stderr = True
            warn_about(self.problem.name, fault)
            self.status = FAULT
            return None
        return answer

    def _doubt_about(self, given: Path) -> Doubt | None:
        if self.crate_is_broken:
            return Doubt(is_refused=False, detail=[])
        if self.strict_crate:
            return doubt_about(given, self.strict_crate, self.limits)
        return None  # A crate with no --strict has no check to miss.

    def _write(self, path: Path, made: Path) -> None:
        if _holds(path, made):
            return
        if self.check_only:
            self._point_out(f"stale: {shell_path(path)}")
            return
        # Nothing tells a seeded case that is out of date from one that a person has edited.
        backup = backed_up(path) if path.exists() else None
        path.parent.mkdir(parents=True, exist_ok=True)
        copy_whole(made, path)
        print(f"wrote {shell_path(path)}")
        if backup:
            print(f"  the earlier version is {shell_path(backup)}")

    def _point_out(self, heading: str, detail: Sequence[str] = ()) -> None:
        print(heading, *indented(detail), sep="\n")
        self.status = max(self.status, NEEDS_ATTENTION)


def _holds(path: Path, made: Path) -> bool:
    return path.exists() and path.read_bytes() == made.read_bytes()


def update(problem: CrateProblem, check_only: bool) -> int:
    """Returns an exit status. A fault ends only this problem."""
    try:
        generator = Generator(problem, check_only)
        try:
            generator.update_all()
        finally:
            warn_of(generator.notes)
    except (Fault, OSError) as error:
        warn_about(problem.name, as_fault(error))
        return FAULT
    return generator.status


def main() -> int:
    parser = Parser(description=__doc__, epilog=EXITS)
    text = f"{problem_help(WORKSPACE)} (default: all)"
    parser.add_argument("problems", nargs="*", metavar="PROBLEM", help=text)
    text = "write nothing; exit 1 if there is anything to write"
    parser.add_argument("--check", action="store_true", help=text)
    options = parser.parse_intermixed_args()

    return max(update(problem, options.check) for problem in WORKSPACE.select(options.problems))


if __name__ == "__main__":
    run_script(main)
