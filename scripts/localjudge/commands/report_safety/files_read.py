"""Which files a run may read. Nothing here changes a file."""

import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from localjudge.cases.data_files import may_be_case_file
from localjudge.cases.inputs import input_of
from localjudge.commands.diff_options import Options
from localjudge.problem_package import own_settings, package_around, package_for
from localjudge.running.programs import Program
from localjudge.solutions import Solution, from_command
from localjudge.solutions.folders import may_be_source
from localjudge.solutions.outputs import SavedOutputs
from localjudge.support.faults import Fault
from localjudge.support.files import files_so_far, names_so_far

Files = list[str | Path]


def read_by_the_run(
    options: Options, case_files: Iterable[Path], solutions: Sequence[Solution]
) -> Files:
    """Once its cases are found and its solutions built."""
    files: Files = list(case_files)
    for solution in solutions:
        files.extend(_files_of(solution))
    return files + _named_files(options) + _files_of_packages(options)


def possibly_read(options: Options) -> Files:
    """Going by the command line and by names alone, for a run that a fault stopped sooner."""
    commands = [from_command(text) for text in options.given.commands]
    files = read_by_the_run(options, [], commands)

    for report in options.reports.values():
        if may_be_case_file(report.name, among_cases=False):
            files.append(report)
    for folder in _folders_of_cases(options):
        for name in names_so_far(folder):
            if may_be_case_file(name, among_cases=True):
                files.append(Path(folder, name))
    for folder in options.given.sources:
        files.extend(file for file in files_so_far(folder) if may_be_source(file))
    if options.files:
        for folder in options.files:
            files.extend(files_so_far(folder))
        if options.rules.decider:
            files.extend(_inputs_so_far(*map(Path, options.files)))
    return files


def _inputs_so_far(expected: Path, outputs: Path) -> Files:
    """Of an expected file, or a folder of them. They may be outside that folder."""
    inputs: Files = []
    for answer in [expected, *files_so_far(expected)]:
        with suppress(Fault, OSError):
            if given := input_of(answer, outputs):
                inputs.append(given)
    return inputs


def _files_of(solution: Solution) -> Files:
    """Any word of a command may name a file."""
    if isinstance(solution, Program):
        return [solution.label, *_on_the_path(solution.command[0]), *solution.command]
    if isinstance(solution, SavedOutputs):
        return [solution.label, *solution.files.values()]
    return [solution.label]


def _named_files(options: Options) -> Files:
    """The programs and files on the command line."""
    names = [*options.given.sources, *(options.files or ())]
    if options.reference:
        names.append(options.reference)
    if options.rules.decider:
        names.append(options.rules.decider.name)

    files: Files = []
    for name in names:
        files.extend([*_on_the_path(name), name])
    return files


def _files_of_packages(options: Options) -> Files:
    """Of its problems, and of any package that its reference or a case may be in."""
    files: Files = []
    packages = [package_for(problem) for problem in options.problems]
    packages.append(package_for(problem=None, reference=options.reference))
    if options.cases:
        among_cases = files_so_far(options.cases)
        for file in among_cases:
            files.extend(own_settings(file))
        folders = {options.cases, *(file.parent for file in among_cases)}
        packages.extend(map(package_around, folders))

    by_folder = {package.folder: package for package in packages if package}
    for package in by_folder.values():
        files.extend(package.files())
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
