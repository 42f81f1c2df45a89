"""Finds a package's own validator, and gives it the files beside its source."""

import os
import shutil
from pathlib import Path

from localjudge.rules import RuleFault
from localjudge.rules.package_settings import PackageSettings
from localjudge.running.programs import Program
from localjudge.solutions.languages import LANGUAGES, language_of
from localjudge.support.files import names_in, visible_names_in
from localjudge.support.lifetime import scratch
from localjudge.support.suffixes import SOURCE, suffix_of
from localjudge.support.text import excerpt, shell_path


def validator_folder(settings: PackageSettings) -> Path | None:
    package = settings.package
    if package.has_validator_folder:
        return package.validator_folder
    if "custom" in (settings.problem_yaml.words("validation") or []):
        return package.legacy_validator_folder
    # The format lost the key `validation` in 2023-07.
    if settings.has_format_from("2023-07") and visible_names_in(package.legacy_validator_folder):
        return package.legacy_validator_folder
    return None


def one_source_in(folder: Path) -> Path:
    sources = sources_in(folder)
    flag = "--validator PROGRAM"
    if not sources:
        message = f"the package's validator is missing: no source file in {shell_path(folder)}"
        raise RuleFault(message, flag)
    if len(sources) > 1:
        message = f"the validator in {shell_path(folder)} has several source files"
        raise RuleFault(message, flag, excerpt(os.fsencode("\n".join(sources)), 5))
    source = folder / sources[0]
    if not language_of(source):
        known = ", ".join(LANGUAGES)
        raise RuleFault(f"the validator {shell_path(source)} does not end in {known}", flag)
    return source


def sources_in(folder: Path) -> list[str]:
    return [name for name in files_in(folder) if suffix_of(name) in SOURCE]


def files_in(folder: Path) -> list[str]:
    """A broken link is none."""
    return [name for name in visible_names_in(folder) if os.path.isfile(folder / name)]


def among_its_files(validator: Program, source: Path, folder: Path) -> Program:
    """The format has a binary lie in a copy of its folder, where `argv[0]` leads to its files."""
    binary, *arguments = validator.command
    if arguments:  # Then that is Python or Java, and no binary of the validator's own.
        return validator
    copy = scratch()
    for name in names_in(folder):
        # The validator could not have read any other in its own folder either.
        if os.path.isfile(folder / name) and os.access(folder / name, os.R_OK):
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(folder / name, copy / name)
    # With a name that ends as a backup's does, so that none of those files has it.
    beside_the_source = (copy / source.relative_to(folder)).with_name("validator~")
    shutil.copy(binary, beside_the_source)
    return validator._replace(command=[beside_the_source])
