"""Runs random inputs through a solution and a reference, and saves one that they disagree on."""

import hashlib
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from localjudge import solutions
from localjudge.cases import Case
from localjudge.commands.options import (
    CMD_HELP,
    PROGRAM_HELP,
    SOURCE_HELP,
    Once,
    Parser,
    RuleFlags,
    add_rules,
    positive_integer,
    problem_help,
    rule_flags,
)
from localjudge.problem import Problem, select_problems
from localjudge.reporting import failure_lines
from localjudge.running.programs import run_tool
from localjudge.solutions.compiling import Library
from localjudge.stressing import Search
from localjudge.support.faults import explained, warn
from localjudge.support.lifetime import run_script, stopping
from localjudge.support.text import counted, decoded, indented, lines_of, shell_path, visible
from localjudge.verdicts import Result, judge

_MOST_BYTES_SHOWN = 16_000
_MOST_LINES_DRAWN = 150
_FINDS = Path("stress-cases")

_USAGE = """%(prog)s PROBLEM (--source FILE | --cmd COMMAND) [options]
       %(prog)s --generator PROGRAM --reference PROGRAM (--source FILE | --cmd COMMAND) [options]"""
_EXITS = "Exit status: 0 no disagreement, 1 a failing input or compile error, 2 a fault."


class Options(NamedTuple):
    problem: Problem | None
    source: str | None
    command: str
    generator: str | None
    reference: str | None
    seed: int
    runs: int
    save: Path | None
    rules: RuleFlags


def command(known: Sequence[Problem] = (), library: Library | None = None) -> None:
    run_script(lambda: _main(_parse(known, library)))


def _parse(known: Sequence[Problem], library: Library | None) -> Options:
    parser = Parser(__doc__, f"{PROGRAM_HELP} {_EXITS}", _USAGE)
    parser.add_argument("problem", nargs="?", metavar="PROBLEM", help=problem_help(known))
    group = parser.add_argument_group("find a failing input")
    add = group.add_mutually_exclusive_group(required=True).add_argument
    add("--source", metavar="FILE", action=Once, help=SOURCE_HELP)
    add("--cmd", metavar="COMMAND", action=Once, help=CMD_HELP)
    add = group.add_argument
    add("--generator", metavar="PROGRAM", action=Once, help="given a seed, prints an input")
    add("--reference", metavar="PROGRAM", action=Once, help="a solution to trust")
    add("--seed", metavar="N", type=int, default=1, help="which inputs to try (default 1)")
    add("--runs", metavar="N", type=positive_integer, default=500, help="how many (default 500)")
    usual = f"target/stress/PROBLEM, or {_FINDS}" if known else _FINDS
    add("--save", metavar="DIR", type=Path, help=f"for the case (default {usual})")
    add_rules(parser)
    flags = parser.parse_args()
    if flags.problem is None and None in (flags.generator, flags.reference):
        parser.error("name a PROBLEM, or give both --generator and --reference")
    return Options(
        rules=rule_flags(flags, library),
        problem=None if flags.problem is None else select_problems([flags.problem], known)[0],
        source=flags.source,
        command=flags.cmd,
        generator=flags.generator,
        reference=flags.reference,
        seed=flags.seed,
        runs=flags.runs,
        save=flags.save,
    )


def _main(options: Options) -> int:
    search = _new_search(options)
    try:
        if options.generator is not None:
            generator = solutions.helper(options.generator, options.rules.settings)
            search.generate(generator, range(options.seed, options.seed + options.runs))
        elif options.problem:
            search.draw(options.problem, options.seed, options.runs)
    finally:  # A find outlives Ctrl-C, and any fault while it shrinks.
        status = _report(search, search.find, options) if search.find else 0
    if status == 0:
        print(f"No disagreement in {counted(options.runs, 'run')} with seed {options.seed}.")
    return status


def _new_search(options: Options) -> Search:
    problem, settings, rules = options.problem, options.rules.settings, options.rules.built()
    if options.source is not None:
        theirs = solutions.from_source(options.source, settings, problem)
    else:
        theirs = solutions.from_command(options.command)
    if options.reference is not None:
        reference = solutions.reference(options.reference, settings, problem)
    elif problem:
        reference = problem.solution().given("--strict")
    return Search(theirs, reference, rules, problem)


def _report(search: Search, find: Result, options: Options) -> int:
    if find.verdict == "CE":
        print(*failure_lines(find), sep="\n")
        return 1
    usual = options.problem.finds if options.problem else _FINDS
    folders = [options.save or usual, usual]
    saved = _save(find.case, folders)
    print(f"{search.story}.\n")
    named = find.case._replace(name=saved.stem) if saved else find.case
    shown = find._replace(case=named, input=_whole_input(find.case, saved))
    print(*failure_lines(shown), "", sep="\n")
    if not stopping.is_set():
        if judge(search.theirs, find.case, search.rules).accepted:
            print("It passed when run again, so the solution does not always behave the same.\n")
        if options.reference is None:
            _, picture = run_tool([*search.reference.command, "--explain", find.case.input])
            if picture.count(b"\n") <= _MOST_LINES_DRAWN:
                print(decoded(picture))
    if saved:
        print(f"Saved {shell_path(saved)} and {shell_path(saved.with_suffix('.ans'))}")
    return 1 if saved and saved.parent == folders[0] else 2


def _save(case: Case, folders: list[Path]) -> Path | None:
    """In the first that takes it. Named for its content, so that no find replaces another."""
    name = f"stress-{hashlib.sha256(case.input.read_bytes()).hexdigest()[:8]}"
    for folder in dict.fromkeys(folders):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(case.expected, folder / f"{name}.ans")
            return shutil.copyfile(case.input, folder / f"{name}.in")
        except OSError as error:
            warn(f"cannot save the case: {explained(error)}")
    return None


def _whole_input(case: Case, saved: Path | None) -> list[str]:
    """All or nothing, since a part of it might not fail."""
    path = shell_path(saved) if saved else "not saved"
    size = case.input.stat().st_size
    if size > _MOST_BYTES_SHOWN:
        return [f"input: {path} ({size:,} bytes)"]
    rows = [visible(row) for row in lines_of(case.input.read_bytes())]
    lines = [f"input: {path}", *indented(rows)]
    if case.problem and saved:
        lines.append(f"explain: {case.problem.explain_command()} {path}")
    return lines
