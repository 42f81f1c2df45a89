"""A package's settings files, each read once, and the flags in them."""

import os
import re
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from localjudge.problem_package import ProblemPackage, own_settings
from localjudge.rules.settings_files import Ini, Yaml
from localjudge.running.limits import MB
from localjudge.support.files import start_of

KEYS_FOR_FLAGS = ("validator_flags", "output_validator_flags", "output_validator_args")


class Flags(NamedTuple):
    words: list[str]
    file: Path


class PackageSettings:
    """None is read until it is needed, so one that flags replace may be broken."""

    def __init__(self, package: ProblemPackage) -> None:
        self.package = package
        self._yaml = cache(Yaml)
        self._by_folder: dict[Path, list[Yaml]] = {}

    @property
    def problem_yaml(self) -> Yaml:
        return self._yaml(self.package.problem_yaml)

    @cached_property
    def ini(self) -> Ini:
        return Ini(self.package.ini)

    def has_format_from(self, oldest: str) -> bool:
        """Whether it states that version or a later one. Legacy is older than all with a date."""
        version = "".join(self.problem_yaml.words("problem_format_version") or [])
        return bool(re.match(r"\d{4}-\d\d", version)) and version >= oldest

    def of_case(self, input_file: Path) -> list[Yaml]:
        """Its own and then its group's."""
        return self._those_there(own_settings(input_file)) + self.of_group(input_file.parent)

    def of_group(self, folder: Path) -> list[Yaml]:
        """The nearest first."""
        if folder not in self._by_folder:
            self._by_folder[folder] = self._those_there(self.package.settings_above(folder))
        return self._by_folder[folder]

    def in_data(self) -> list[Yaml]:
        return self._those_there(self.package.settings_in_data())

    def _those_there(self, files: list[Path]) -> list[Yaml]:
        return [self._yaml(file) for file in files if os.path.lexists(file)]


def flags_in(settings: Yaml | Ini) -> Flags | None:
    """Under any of the keys. A file for several judges may give the same ones under two."""
    lists = [settings.words(key) for key in KEYS_FOR_FLAGS]
    different = dict.fromkeys(tuple(words) for words in lists if words is not None)
    if not different:
        return None
    return Flags([word for words in different for word in words], settings.path)


def first_flags_in(files: Sequence[Yaml]) -> Flags | None:
    """An empty list counts, since it is how a group drops the flags above it."""
    return next(filter(None, map(flags_in, files)), None)


def seems_to_have_flags(file: Path) -> bool:
    """For a file that no package has, which may be in any form."""
    text = start_of(file, MB)
    return any(key.encode() in text for key in KEYS_FOR_FLAGS)
