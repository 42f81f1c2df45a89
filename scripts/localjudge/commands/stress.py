"""Runs random inputs through a solution and a reference, and saves one that they disagree on."""

import shutil
from pathlib import Path
from typing import NamedTuple

from localjudge import solutions
from localjudge.checkout import Checkout
from localjudge.commands import CMD_HELP, PROGRAM_HELP, SOURCE_HELP
from localjudge.commands.parsing import Once, Parser, positive_integer, problem_help
from localjudge.commands.rules import add_rules, rule_flags
from localjudge.notes import Kind, warn_of
from localjudge.problem import Problem, RandomInputs
from localjudge.reporting import failure_lines
from localjudge.rules import RuleFlags
from localjudge.rules.package import package_for
from localjudge.rules.rulebook import Rulebook
from localjudge.running.programs import run_tool
from localjudge.stressing import Search
from localjudge.support.faults import Fault, as_fault, warn
from localjudge.support.files import checksum
from localjudge.support.lifetime import run_script, stopping
from localjudge.support.text import counted, decoded, indented, lines_of, shell_path, visible
from localjudge.verdicts import Result, judge, line_end_note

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
    folders: list[Path]
    """Where to save a find: the first, or failing that the second."""
    rules: RuleFlags


def command(checkout: Checkout | None = None) -> None:
    run_script(lambda: _main(_parse(checkout or Checkout())))


def _parse(checkout: Checkout) -> Options:
    parser = Parser(__doc__, f"{PROGRAM_HELP} {_EXITS}", _USAGE)
    parser.add_argument("problem", nargs="?", metavar="PROBLEM", help=problem_help(checkout))
    group = parser.add_argument_group("find a failing input")
    add = group.add_mutually_exclusive_group(required=True).add_argument
    add("--source", metavar="FILE", action=Once, help=SOURCE_HELP)
    add("--cmd", metavar="COMMAND", action=Once, help=CMD_HELP)
    add = group.add_argument
    text = "prints an input, given a seed after any arguments of its own, as in 'gen.py 5'"
    add("--generator", metavar="PROGRAM", action=Once, help=text)
    add("--reference", metavar="PROGRAM", action=Once, help="a solution to trust")
    add("--seed", metavar="N", type=int, default=1, help="which inputs to try (default 1)")
    add("--runs", metavar="N", type=positive_integer, default=500, help="how many (default 500)")
    usual = f"target/stress/PROBLEM, or {_FINDS}" if checkout.folders() else _FINDS
    add("--save", metavar="DIR", type=Path, help=f"for the case (default {usual})")
    add_rules(parser)
    flags = parser.parse_args()
    if flags.problem is None and None in (flags.generator, flags.reference):
        parser.error("name a PROBLEM, or give both --generator and --reference")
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
    )


def _main(options: Options) -> int:
    rulebook = Rulebook(package_for(options.problem), options.rules)
    search = _new_search(options, rulebook)
    generator = None
    if options.generator is not None:
        generator = solutions.generator(options.generator, rulebook.settings)
    programs = [search.theirs, search.reference, generator]
    warn_of(rulebook.notes + search.rules.notes + solutions.notes_of(programs))

    different_inputs = options.runs
    try:
        if generator:
            seeds = range(options.seed, options.seed + options.runs)
            different_inputs = search.generate(generator, seeds)
        elif isinstance(options.problem, RandomInputs):
            search.draw(options.problem, options.seed, options.runs)
    except Fault as fault:
        if search.unanswered:
            # Not as NAME.in, which without its answer would be a fault in a folder of cases.
            name = f"reference-failed-{checksum(search.unanswered)[:8]}.txt"
            saved = _save({name: search.unanswered}, options.folders)
            fault.detail += _whole_input(search.unanswered, saved, problem=None)
        raise
    finally:  # A find outlives Ctrl-C, and any fault while it shrinks.
        status = _report(search, search.find, options) if search.find else 0
    if status == 0:
        _report_agreement(options, different_inputs)
    return status


def _report_agreement(options: Options, different_inputs: int) -> None:
    print(f"No disagreement in {counted(options.runs, 'run')} with seed {options.seed}.")
    advice = "The generator should take its seed from its last argument."
    if different_inputs == 1 and options.runs > 1:
        print(f"But every run had the same input. {advice}")
    elif different_inputs * 20 < options.runs:  # As when the clock is the seed.
        print(f"But there were only {different_inputs} different inputs. {advice}")


def _new_search(options: Options, rulebook: Rulebook) -> Search:
    problem = options.problem
    settings = rulebook.settings
    rules = rulebook.rules_for()
    if options.source is not None:
        theirs = solutions.from_source(options.source, settings, problem)
    else:
        theirs = solutions.from_command(options.command)
    if options.reference is not None:
        reference = solutions.reference(options.reference, settings, problem)
    elif problem:
        reference = problem.solution()
        if problem.has_options:
            reference = reference.given("--strict")
    return Search(theirs, reference, rules, problem)


def _report(search: Search, find: Result, options: Options) -> int:
    if find.verdict == "CE":
        print(*failure_lines(find), sep="\n")
        return 1
    name = f"stress-{checksum(find.case.input)[:8]}"  # So that no find replaces another.
    files = {f"{name}.ans": find.case.expected, f"{name}.in": find.case.input}
    saved = _save(files, options.folders)
    print(f"{search.story}.\n")
    whole_input = _whole_input(find.case.input, saved, options.problem)
    shown = find._replace(case=find.case._replace(name=name), input=whole_input)
    print(*failure_lines(shown), "", sep="\n")
    if not stopping.is_set():
        if judge(search.theirs, find.case, search.rules).accepted:
            print("It passed when run again, so the solution does not always behave the same.\n")
        if options.reference is None and options.problem and options.problem.has_options:
            _, picture = run_tool([*search.reference.command, "--explain", find.case.input])
            if picture.count(b"\n") <= _MOST_LINES_DRAWN:
                print(decoded(picture))
    if find.verdict == "PE" and not options.rules.comparison:
        print(Kind.WHITE_SPACE.value)
    if saved:
        print(f"Saved {shell_path(saved)} and {shell_path(saved.with_suffix('.ans'))}")
    is_saved_as_asked = saved is not None and saved.parent == options.folders[0]
    return 1 if is_saved_as_asked else 2


def _save(files: dict[str, Path], folders: list[Path]) -> Path | None:
    """Under these names, in the first folder that takes them. Returns where the last one is."""
    for folder in dict.fromkeys(folders):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            saved = [shutil.copyfile(file, folder / name) for name, file in files.items()]
            return saved[-1]
        except OSError as error:
            warn(f"cannot save the case: {as_fault(error)}")
    return None


def _whole_input(file: Path, saved: Path | None, problem: Problem | None) -> list[str]:
    """All or nothing, since a part of it might not fail."""
    path = shell_path(saved) if saved else "not saved"
    heading = f"input: {path}{line_end_note(file)}"
    size = file.stat().st_size
    if size > _MOST_BYTES_SHOWN:
        return [f"{heading} ({size:,} bytes)"]
    lines = [heading, *indented([visible(row) for row in lines_of(file.read_bytes())])]
    if problem and problem.has_options and saved:
        lines.append(f"explain: {problem.explain_command()} {path}")
    return lines
