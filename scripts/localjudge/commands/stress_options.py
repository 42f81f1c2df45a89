"""The command line of judge-stress."""

import os
from argparse import ArgumentParser
from pathlib import Path
from typing import NamedTuple

from localjudge.checkout import Checkout
from localjudge.commands import CMD_HELP, PROGRAM_HELP, SOURCE_HELP
from localjudge.commands.parsing import Once, Parser, positive_integer, problem_help
from localjudge.commands.rules import add_rules, rule_flags
from localjudge.problem import Problem, RandomInputs
from localjudge.rules import RuleFlags
from localjudge.support.faults import Fault
from localjudge.support.text import shell_word

_FINDS = Path("stress-cases")

USUAL_RUNS = 500

_ABOUT = """Runs random inputs through a solution and a reference, and saves one that they disagree
on. With a PROBLEM and no solution, the solution is the problem's crate."""
_USAGE = """%(prog)s PROBLEM [--source FILE | --cmd COMMAND] [options]
       %(prog)s --generator PROGRAM --reference PROGRAM (--source FILE | --cmd COMMAND) [options]"""
_EXITS = "Exit status: 0 no disagreement, 1 a failing input or compile error, 2 a fault."


class Options(NamedTuple):
    problem: Problem | None
    source: str | None
    command: str | None
    generator: str | None
    reference: str | None
    seed: int
    runs: int
    folders: list[Path]
    """Where to save a find: the first, or failing that the second."""
    rules: RuleFlags
    diff_command: str
    """It judges the same solution in the same way, once it is given cases."""

    @property
    def reference_file(self) -> Path | None:
        """The reference, unless it is a program on the PATH."""
        if self.reference and os.path.isfile(self.reference):
            return Path(self.reference)
        return None


def parse(checkout: Checkout) -> Options:
    parser = Parser(_ABOUT, f"{PROGRAM_HELP} {_EXITS}", _USAGE)
    parser.add_argument("problem", nargs="?", metavar="PROBLEM", help=problem_help(checkout))
    group = parser.add_argument_group("find a failing input")
    add = group.add_mutually_exclusive_group().add_argument
    add("--source", metavar="FILE", action=Once, help=SOURCE_HELP)
    add("--cmd", metavar="COMMAND", action=Once, help=CMD_HELP)
    add = group.add_argument
    text = "prints an input, given a seed after any arguments of its own, as in 'gen.py 5'"
    add("--generator", metavar="PROGRAM", action=Once, help=text)
    text = "a solution to trust (default: the PROBLEM's port, or for a file not in Rust its crate)"
    add("--reference", metavar="PROGRAM", action=Once, help=text)
    add("--seed", metavar="N", type=int, default=1, help="which inputs to try (default 1)")
    text = f"how many (default {USUAL_RUNS})"
    add("--runs", metavar="N", type=positive_integer, default=USUAL_RUNS, help=text)
    usual = f"target/stress/PROBLEM, or {_FINDS}" if checkout.names() else _FINDS
    add("--save", metavar="DIR", type=Path, help=f"for the case (default {usual})")
    add_rules(parser)
    flags = parser.parse_args()
    if flags.problem is None and None in (flags.generator, flags.reference):
        parser.error("name a PROBLEM, or give both --generator and --reference")
    if flags.problem is None and flags.source is None and flags.cmd is None:
        parser.error("name a PROBLEM, or give a solution as --source or --cmd")
    problem = None
    if flags.problem is not None:
        [problem] = checkout.select([flags.problem])
        problem.require_whole()
        if flags.generator is None and not isinstance(problem, RandomInputs):
            raise Fault(f"{problem.name} has no random inputs of its own; give --generator")
    usual_folder = problem.finds if problem else _FINDS
    return Options(
        rules=rule_flags(flags, checkout.library),
        problem=problem,
        source=flags.source,
        command=flags.cmd,
        generator=flags.generator,
        reference=flags.reference,
        seed=flags.seed,
        runs=flags.runs,
        folders=[flags.save or usual_folder, usual_folder],
        diff_command=" ".join([checkout.diff_command(), *_arguments_for_diff()]),
    )


def _arguments_for_diff() -> list[str]:
    """The PROBLEM, the solution, the reference and the rules, as they were typed."""
    only_for_stress = ArgumentParser(add_help=False, allow_abbrev=False)
    for flag in ("--generator", "--seed", "--runs", "--save"):
        only_for_stress.add_argument(flag)
    _, others = only_for_stress.parse_known_args()
    return [shell_word(word) for word in others if word != "--"]  # More flags will follow.
