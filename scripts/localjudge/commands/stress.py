"""Runs random inputs through a solution and a reference, and saves one that they disagree on."""

from pathlib import Path

from localjudge import solutions
from localjudge.checkout import Checkout
from localjudge.commands.advice import about_passed_over
from localjudge.commands.stress_options import Options, parse
from localjudge.commands.stress_sides import Sides, sides_for
from localjudge.comparing.checkers import CheckerFault
from localjudge.notes import Kind, warn_of
from localjudge.problem import Problem, RandomInputs
from localjudge.problem_package import package_around, package_for
from localjudge.reporting import failure_lines
from localjudge.rules.rulebook import Rulebook
from localjudge.running.limits import Limits
from localjudge.running.programs import Program, run_tool
from localjudge.stressing import Search
from localjudge.support.faults import Fault, as_fault, warn
from localjudge.support.files import checksum, copy_whole
from localjudge.support.lifetime import run_script, stopping
from localjudge.support.text import counted, decoded, indented, shell_path, visible
from localjudge.verdicts import Result, judge, line_end_note

_MOST_BYTES_SHOWN = 16_000
_MOST_LINES_DRAWN = 150


def command(checkout: Checkout | None = None) -> None:
    run_script(lambda: _main(parse(checkout or Checkout())))


def _main(options: Options) -> int:
    # The rules are those that a find will have once it is saved.
    cases = options.folders[0]
    rulebook = Rulebook(package_for(options.problem, cases, options.reference), options.rules)
    find = cases / "find"
    rules = rulebook.rules_for(find)
    passed_over = about_passed_over(options.problem, options.reference, [find], rulebook)
    sides = sides_for(options, rulebook.settings)
    generator = None
    if options.generator is not None:
        generator = solutions.generator(options.generator, rulebook.settings)
    programs = [sides.tested, sides.reference, generator]
    warn_of(rulebook.notes + rules.notes + passed_over + solutions.notes_of(programs))
    print(f"The reference is {visible(sides.reference.label)}.")

    search = Search(sides.tested, sides.reference, rules, options.problem)
    different_inputs = options.runs
    try:
        if generator:
            seeds = range(options.seed, options.seed + options.runs)
            different_inputs = search.generate(generator, seeds, sides.checks_the_format)
        elif isinstance(options.problem, RandomInputs):
            search.draw(options.problem, options.seed, options.runs)
    except Fault as fault:
        if search.unjudged:
            role = fault.checker.role if isinstance(fault, CheckerFault) else "reference"
            # Not as NAME.in, which without its answer would be a fault in a folder of cases.
            name = f"{role}-failed-{checksum(search.unjudged)[:8]}.txt"
            saved = _save({name: search.unjudged}, options.folders)
            fault.detail += _whole_input(search.unjudged, saved, problem=None)
        raise
    finally:  # A find outlives Ctrl-C, and any fault while it shrinks.
        if search.unchecked:
            warn(f"the crate failed to check the format of {counted(search.unchecked, 'input')}")
        status = _report(search, search.find, sides, options) if search.find else 0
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


def _report(search: Search, find: Result, sides: Sides, options: Options) -> int:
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
        if sides.explains:
            _draw(sides.explains, find.case.input, search.rules.limits)
    if find.verdict == "PE" and not options.rules.comparison:
        print(Kind.WHITE_SPACE.value)
    if saved:
        _say_how_to_judge_again(saved, options)
    is_saved_as_asked = saved is not None and saved.parent == options.folders[0]
    return 1 if is_saved_as_asked else 2


def _say_how_to_judge_again(saved: Path, options: Options) -> None:
    print(f"Saved {shell_path(saved)} and {shell_path(saved.with_suffix('.ans'))}")
    print("Judge it again:")
    print(f"  {options.diff_command} --cases {shell_path(saved.parent)} --case {saved.stem}")
    if saved.parent != options.folders[0] and any(map(package_around, options.folders)):
        warn("the case was saved in another folder, where a package's rules may differ")


def _draw(crate: Program, given: Path, limits: Limits) -> None:
    """The crate may be what is wrong, so it may also crash or never end."""
    succeeded, picture = run_tool([*crate.command, "--explain", given], limits)
    if succeeded and picture.count(b"\n") <= _MOST_LINES_DRAWN:
        print(f"As the crate sees it:\n{decoded(picture)}")


def _save(files: dict[str, Path], folders: list[Path]) -> Path | None:
    """Under these names, in the first folder that takes them. Returns where the last one is."""
    for folder in dict.fromkeys(folders):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            saved = [copy_whole(file, folder / name) for name, file in files.items()]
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
    rows = [visible(decoded(row)) for row in file.read_bytes().splitlines()]
    lines = [heading, *indented(rows)]
    if problem and problem.has_options and saved:
        lines.append(f"explain: {problem.explain_command()} {path}")
    return lines
