"""Finds a package's own validator."""

import os
from pathlib import Path

from localjudge.rules import RuleFault
from localjudge.rules.package_settings import PackageSettings
from localjudge.solutions.languages import LANGUAGES, language_of
from localjudge.support.files import visible_names_in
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
    return [name for name in visible_names_in(folder) if suffix_of(name) in SOURCE]
