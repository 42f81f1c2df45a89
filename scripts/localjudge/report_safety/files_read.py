"""Which files a run may read. Nothing here changes a file."""

import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from localjudge.cases.data_files import may_be_case_file
from localjudge.commands.diff_options import Options
from localjudge.running.programs import Program
from localjudge.solutions import Solution, from_command
from localjudge.solutions.folders import may_be_source
from localjudge.solutions.outputs import SavedOutputs
from localjudge.support.faults import Fault
from localjudge.support.files import names_in

Files = list[str | Path]


def read_by_the_run(
    options: Options, case_files: Iterable[Path], solutions: Sequence[Solution]
) -> Files:
    """Once its cases are found and its solutions built."""
    files: Files = list(case_files)
    for solution in solutions:
        files.extend(_files_of(solution))
    return files + _named_files(options)


def possibly_read(options: Options) -> Files:
    """Going by the command line and by names alone, for a run that a fault stopped sooner."""
    commands = [from_command(text) for text in options.given.commands]
    files = read_by_the_run(options, [], commands)

    for report in options.reports.values():
        if may_be_case_file(report.name, among_cases=False):
            files.append(report)
    for folder in _folders_of_cases(options):
        for name in _names_in(folder):
            if may_be_case_file(name, among_cases=True):
                files.append(Path(folder, name))
    for folder in options.given.sources:
        for name in _names_in(folder):
            if may_be_source(Path(folder, name)):
                files.append(Path(folder, name))
    if options.files:
        for folder in options.files:
            files.extend(Path(folder, name) for name in _names_in(folder))
    return files


def _files_of(solution: Solution) -> Files:
    """Any word of a command may name a file."""
    if isinstance(solution, Program):
        return [solution.label, *_on_the_path(solution.command[0]), *solution.command]
    if isinstance(solution, SavedOutputs):
        return [solution.label, *solution.files.values()]
    return [solution.label]


def _named_files(options: Options) -> Files:
    """The programs and files on the command line, and the settings of its problems."""
    names = [*options.given.sources, *(options.files or ())]
    if options.reference:
        names.append(options.reference)
    if options.rules.decider:
        names.append(options.rules.decider.name)

    files: Files = []
    for name in names:
        files.extend([*_on_the_path(name), name])
    files.extend(file for file in options.problem_yamls().values() if file)
    return files


def _on_the_path(program: str | Path) -> list[str]:
    found = shutil.which(str(program))
    return [found] if found else []


def _folders_of_cases(options: Options) -> Files:
    """Saved outputs and saved answers are named as a case's files are."""
    folders: Files = list(options.saved_outputs)
    if options.cases:
        folders.append(options.cases)
    else:
        folders.extend(problem.data for problem in options.problems)
    return folders


def _names_in(folder: str | Path) -> list[str]:
    """As many as can be listed, since the fault may lie in this very folder."""
    names = []
    with suppress(Fault, OSError):
        for name in names_in(Path(folder)):
            names.append(name)
    return names
