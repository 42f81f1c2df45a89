"""What a stress test sets against what. A bug in code that both sides share is never found."""

import filecmp
from pathlib import Path
from typing import NamedTuple

from localjudge import solutions
from localjudge.commands.stress_options import Options
from localjudge.problem import Problem
from localjudge.running.programs import Program
from localjudge.solutions import Solution
from localjudge.solutions.compiling import Settings
from localjudge.support.faults import Fault
from localjudge.support.files import identity
from localjudge.support.text import shell_path


class Sides(NamedTuple):
    tested: Solution
    reference: Program
    explains: Program | None = None
    """The problem's crate, if it can draw a find."""
    checks_the_format: Program | None = None
    """The crate too, if the reference is a port."""


def sides_for(options: Options, settings: Settings) -> Sides:
    problem = options.problem
    if options.reference_file and identity(options.reference_file) in _files_tested(options):
        raise _one_file_on_both_sides(options.reference_file)
    given = _given(options, settings)
    chosen = None
    if options.reference is not None:
        chosen = solutions.reference(options.reference, settings, problem)
    if given and chosen:
        return Sides(given, chosen)

    assert problem, "a command line without one has both sides"
    crate = problem.solution()
    with_options = crate if problem.has_options else None
    if chosen:
        file = options.reference_file
        if file and filecmp.cmp(file, crate.command[0], shallow=False):  # The crate runs as a copy.
            raise _one_file_on_both_sides(file)
        return Sides(crate, chosen, explains=with_options)

    if source := _port_to_trust(options, problem):
        port = solutions.helper(str(source), settings)
        port = port._replace(label=f"the port {shell_path(source)}")
        return Sides(given or crate, port, explains=with_options, checks_the_format=with_options)

    if not given or _is_the_crate(options, problem):
        raise Fault(f"{problem.name} has no port to compare its crate with; give --reference")
    reference = crate.given("--strict") if problem.has_options else crate
    reference = reference._replace(label=f"the crate {problem.name}")
    return Sides(given, reference, explains=with_options)


def _given(options: Options, settings: Settings) -> Solution | None:
    if options.source is not None:
        return solutions.from_source(options.source, settings, options.problem)
    if options.command is not None:
        return solutions.from_command(options.command)
    return None


def _files_tested(options: Options) -> list[object]:
    """The identity of each that the command line shows to be the solution's."""
    if options.source is not None:
        return [identity(options.source)]
    if options.command is not None:
        return [identity(path) for path in _paths_in(options)]
    return [identity(options.problem.main)] if options.problem else []


def _one_file_on_both_sides(file: Path) -> Fault:
    advice = "give another program as --reference"
    return Fault(f"{shell_path(file)} is both the solution and the reference; {advice}")


def _port_to_trust(options: Options, problem: Problem) -> Path | None:
    """For all that may share the crate's code: a Rust file, or a command that is not the port."""
    if options.source is not None and Path(options.source).suffix.lower() != ".rs":
        return None
    if problem.port and identity(problem.port) in map(identity, _paths_in(options)):
        return None
    return problem.port


def _is_the_crate(options: Options, problem: Problem) -> bool:
    """A command counts if it has the name, as `target/debug/NAME` and `cargo run -p NAME` do."""
    if options.source is not None:
        return identity(options.source) == identity(problem.main)
    return any(path.name == problem.name for path in _paths_in(options))


def _paths_in(options: Options) -> list[Path]:
    """Any word of the command may be one."""
    if options.command is None:
        return []
    return [Path(word) for word in solutions.from_command(options.command).command]
