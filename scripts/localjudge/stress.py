"""Runs random inputs through a solution and ours, and shrinks the first that they disagree on."""

import hashlib
import shutil
from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

from localjudge import solutions
from localjudge.cases import Case
from localjudge.escaping import counted, shell_path
from localjudge.exiting import Once, Parser, positive_integer, run_script, scratch
from localjudge.options import CMD_HELP, SOURCE_HELP, add_rules, rules_from
from localjudge.problem import Problem, select_problems
from localjudge.reporting.terminal import failure_lines, with_progress
from localjudge.running.programs import run_tool
from localjudge.verdicts import Result, judge, record_answer


def parse_options(known: Sequence[Problem]) -> Namespace:
    exits = "Exit status: 0 no disagreement, 1 a failing input or compile error, 2 a fault."
    parser = Parser(description=__doc__, epilog=exits)
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help=", ".join(problem.name for problem in known))
    solution = parser.add_mutually_exclusive_group(required=True)
    solution.add_argument("--cmd", metavar="COMMAND", action=Once, help=CMD_HELP)
    solution.add_argument("--source", metavar="FILE", action=Once, help=SOURCE_HELP)
    add("--seed", metavar="N", type=int, default=1, help="which inputs to try (default 1)")
    add("--runs", metavar="N", type=positive_integer, default=500, help="how many (default 500)")
    add("--save", metavar="DIR", type=Path, help="for the case (default target/stress/PROBLEM)")
    add_rules(parser)
    return parser.parse_args()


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


def save(case: Case, folder: Path) -> Case:
    """Named for its content, so that a new find never replaces an old one."""
    name = f"stress-{hashlib.sha256(case.input.read_bytes()).hexdigest()[:8]}"
    folder.mkdir(parents=True, exist_ok=True)
    saved = Case(case.problem, name, folder / f"{name}.in", folder / f"{name}.ans")
    shutil.copyfile(case.input, saved.input)
    shutil.copyfile(case.expected, saved.expected)
    return saved


def main(known: Sequence[Problem]) -> int:
    options = parse_options(known)
    [problem] = select_problems([options.problem], known)
    if options.source is None:
        theirs: solutions.Solution = solutions.from_command(options.cmd)
    else:
        theirs = solutions.from_source(options.source)
    ours = problem.solution()
    rules, folder = rules_from(options), scratch()
    trial = Case(problem, "random", folder / "random.in", folder / "random.ans")

    def write_trial(items: list[str]) -> Case:
        trial.input.write_text(problem.text(items))
        record_answer([*ours.command, "--strict"], trial.input, trial.expected)
        return trial

    def attempt(items: list[str]) -> Result:
        return judge(theirs, write_trial(items), rules)

    random = Random(options.seed)
    draws = (problem.draw(random) for _ in range(options.runs))
    for items in with_progress(draws, options.runs):
        if not (first := attempt(items)).accepted:
            break
    else:
        print(f"No disagreement in {counted(options.runs, 'run')} with seed {options.seed}.")
        return 0
    if first.verdict == "CE":
        print(*failure_lines(first), sep="\n")
        return 1

    smallest = shrink(items, lambda fewer: not attempt(fewer).accepted)
    saved = save(
        write_trial(smallest),
        options.save or problem.finds,
    )
    before, after = (counted(len(these), problem.item) for these in (items, smallest))
    print(f"Seed {options.seed} gave {first.verdict}; shrunk from {before} to {after}.\n")
    if (again := judge(theirs, saved, rules)).accepted:
        print("It passed when run again, so the solution does not always behave the same.\n")
    else:
        print(*failure_lines(again), "", sep="\n")
    print(run_tool([*ours.command, "--explain", trial.input])[1].decode())
    print(f"Saved {shell_path(saved.input)} and {shell_path(saved.expected)}")
    return 1


def command(known: Sequence[Problem] = ()) -> None:
    run_script(lambda: main(known))
