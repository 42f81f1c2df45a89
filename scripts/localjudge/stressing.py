"""Looks for an input that a solution fails on, and makes it smaller."""

import shutil
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from random import Random

from localjudge.cases import Case
from localjudge.commands.options import rules_from, settings_from
from localjudge.problem import Problem
from localjudge.running.parallel import with_progress
from localjudge.running.programs import NO_INPUT, record, run_tool
from localjudge.solutions import Solution, from_command, from_source, from_source_or_executable
from localjudge.solutions.languages import Settings
from localjudge.support.lifetime import scratch
from localjudge.support.text import counted, decoded
from localjudge.verdicts import Result, judge

SHRINKING_SECONDS = 15


class Search:
    find: Result | None = None
    """The latest failure, which is also the smallest."""
    story = ""
    """How it was found."""

    def __init__(self, options: Namespace, problem: Problem | None) -> None:
        self.options, self.problem, self.rules = options, problem, rules_from(options)
        settings = settings_from(options)
        self.theirs: Solution
        if options.source is None:
            self.theirs = from_command(options.cmd)
        else:
            self.theirs = from_source(options.source, settings, problem)
        self._ours = problem.solution() if problem and options.reference is None else None
        if self._ours:
            self._reference = self._ours.given("--strict")
        else:
            self._reference = from_source_or_executable(options.reference, settings, problem)

    def run(self) -> None:
        if self.problem and self.options.generator is None:
            self._draw(self.problem)
        else:
            self._generate()

    def explanation(self, case: Case) -> str:
        if not self._ours:
            return ""
        return decoded(run_tool([*self._ours.command, "--explain", case.input])[1])

    def _generate(self) -> None:
        generator = from_source_or_executable(self.options.generator, Settings(), None)
        seeds = range(self.options.seed, self.options.seed + self.options.runs)
        for seed in with_progress(seeds):
            case, seeded = self._new_case(), generator.given(str(seed))
            record(seeded, NO_INPUT, case.input, self.rules.limits, f"seed {seed}")
            if failure := self._failure(case, seed):
                self.find, self.story = failure, f"Seed {seed} gave {failure.verdict}"
                return

    def _draw(self, problem: Problem) -> None:
        random = Random(self.options.seed)
        for _ in with_progress(range(self.options.runs)):
            items = problem.draw(random)
            if failure := self._failure(self._new_case(problem.text(items)), self.options.seed):
                self.find, self.story = failure, f"Seed {self.options.seed} gave {failure.verdict}"
                break
        if self.find and self.find.verdict != "CE":
            self._shrink(problem, items)

    def _shrink(self, problem: Problem, items: list[str]) -> None:
        opening = f"{self.story}; shrunk from {counted(len(items), problem.item)} to"
        left, began = counted(len(items), problem.item), time.monotonic()
        next_word = began + 1

        def fails(fewer: list[str]) -> bool:
            nonlocal left, next_word
            if time.monotonic() > began + SHRINKING_SECONDS:
                raise TimeoutError
            if failure := self._failure(self._new_case(problem.text(fewer)), self.options.seed):
                self.find, left = failure, counted(len(fewer), problem.item)
            if time.monotonic() > next_word:
                print(f"Shrinking: {left} left", file=sys.stderr)
                next_word = time.monotonic() + 1
            return bool(failure)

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

    def _failure(self, case: Case, seed: int) -> Result | None:
        occasion = f"an input from seed {seed}"
        record(self._reference, case.input, case.expected, self.rules.limits, occasion)
        if (result := judge(self.theirs, case, self.rules)).failed:
            return result
        shutil.rmtree(case.input.parent)
        return None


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
