"""Looks for an input that a solution fails on, and makes it smaller."""

import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

from localjudge.cases import Case
from localjudge.comparing.checkers import CheckerFault
from localjudge.format_check import doubt_about
from localjudge.problem import Problem, RandomInputs
from localjudge.running.parallel import with_progress
from localjudge.running.programs import NO_INPUT, Program, record
from localjudge.solutions import Solution
from localjudge.support.faults import Fault
from localjudge.support.files import checksum
from localjudge.support.lifetime import scratch
from localjudge.support.text import counted
from localjudge.verdicts import Result, Rules, judge

SHRINKING_SECONDS = 15


class Search:
    find: Result | None = None
    """The latest failure, which is also the smallest."""
    story = ""
    """How it was found."""
    unjudged: Path | None = None
    """The input that the reference is working on or must not get, or that a helper failed on."""
    unchecked = 0
    """How many inputs the crate failed on while it was checking their format."""

    def __init__(
        self, theirs: Solution, reference: Program, rules: Rules, problem: Problem | None
    ) -> None:
        self.theirs = theirs
        self.reference = reference
        self.rules = rules
        self.problem = problem

    def generate(self, generator: Program, seeds: range, checks_the_format: Program | None) -> int:
        """Returns how many different inputs it tried."""
        tried = set()
        for seed in with_progress(seeds):
            case = self._new_case()
            seeded = generator.given(str(seed))
            record(seeded, NO_INPUT, case.input, self.rules.limits, f"seed {seed}")
            tried.add(checksum(case.input))
            if checks_the_format:
                self._check_format(case.input, checks_the_format, seed)
            if self._fails(case, seed):
                break
        return len(tried)

    def draw(self, problem: RandomInputs, seed: int, runs: int) -> None:
        random = Random(seed)
        for _ in with_progress(range(runs)):
            items = problem.draw(random)
            if self._fails(self._new_case(problem.text(items)), seed):
                break
        if self.find and self.find.verdict != "CE":
            self._shrink(problem, items, seed)

    def _check_format(self, given: Path, crate: Program, seed: int) -> None:
        """A crash stops nothing, since it may be the very failure that is being looked for."""
        doubt = doubt_about(given, crate, self.rules.limits)
        if doubt and doubt.is_refused:
            self.unjudged = given
            raise Fault(f"the input from seed {seed} fails --strict", doubt.detail)
        if doubt:
            self.unchecked += 1

    def _shrink(self, problem: RandomInputs, items: list[str], seed: int) -> None:
        left = counted(len(items), problem.item)
        opening = f"{self.story}; shrunk from {left} to"
        began = time.monotonic()
        next_word = began + 1

        def fails(fewer: list[str]) -> bool:
            nonlocal left, next_word
            if time.monotonic() > began + SHRINKING_SECONDS:
                raise TimeoutError
            failed = self._fails(self._new_case(problem.text(fewer)), seed)
            if failed:
                left = counted(len(fewer), problem.item)
            if time.monotonic() > next_word:
                print(f"Shrinking: {left} left", file=sys.stderr)
                next_word = time.monotonic() + 1
            return failed

        try:
            shrink(items, fails)
        except TimeoutError:
            left += f" in the {SHRINKING_SECONDS} s that shrinking may take"
        finally:
            self.story = f"{opening} {left}"

    def _new_case(self, text: str = "") -> Case:
        folder = scratch()
        (folder / "input").write_text(text)
        return Case(self.problem, "random", folder / "input", folder / "answer")

    def _fails(self, case: Case, seed: int) -> bool:
        occasion = f"an input from seed {seed}"
        self.unjudged = case.input
        record(self.reference, case.input, case.expected, self.rules.limits, occasion)
        self.unjudged = None
        try:
            result = judge(self.theirs, case, self.rules)
        except CheckerFault as fault:
            self.unjudged = case.input
            raise fault.on(occasion) from fault
        if result.failed:
            self.find = result
            self.story = f"Seed {seed} gave {result.verdict}"
        else:
            shutil.rmtree(case.input.parent)
        return result.failed


def shrink(items: list[str], fails: Callable[[list[str]], bool]) -> list[str]:
    """Drop runs of items, long ones first, until no single one can go. At least one stays."""
    length = max(len(items) // 2, 1)
    while True:
        before, start = len(items), 0
        while start < len(items):
            rest = items[:start] + items[start + length :]
            if rest and fails(rest):
                items = rest
            else:
                start += length
        if length == 1 and len(items) == before:
            return items
        length = max(length // 2, 1)
