"""How a package wants the answers to each case compared."""

import os
from pathlib import Path
from typing import NamedTuple

from localjudge.comparing.comparison import Comparison
from localjudge.notes import Kind, Note
from localjudge.rules import Decider, RuleFault
from localjudge.rules.package import ProblemPackage, own_settings
from localjudge.rules.settings_files import Yaml, ini_settings
from localjudge.rules.validator_flags import comparison_by, in_words
from localjudge.solutions.languages import LANGUAGES, language_of
from localjudge.support.files import is_hidden, names_in
from localjudge.support.suffixes import SOURCE, suffix_of
from localjudge.support.text import cut, excerpt, shell_path

_JUDGED_HERE = {"type": ("pass-fail", "scoring"), "validation": ("default", "custom", "score")}
_KEYS_FOR_FLAGS = ("output_validator_args", "output_validator_flags")
# The last three are meant as limits, even where they have lost their indent.
_KEYS_FOR_LIMITS = {"limits", "timelimit", "time_limit", "memory", "output"}


class Stated(NamedTuple):
    comparison: Comparison | Decider
    notes: list[Note]
    """How it is looser than the strict one, and by which files."""


class Flags(NamedTuple):
    words: list[str]
    file: Path


class PackageComparison:
    def __init__(self, package: ProblemPackage) -> None:
        """Raises a fault for a problem that cannot be judged, whatever its cases."""
        self._package = package
        self._problem_yaml = Yaml(package.problem_yaml)
        self._require_one_plain_pass()
        self.validator_folder = self._validator_folder()
        self._validator = _one_source_in(self.validator_folder) if self.validator_folder else None
        self._flags_by_folder: dict[Path, Flags | None] = {}
        self._stated_by_file: dict[Path | None, Stated | None] = {}

    def for_case(self, input_file: Path) -> Stated | None:
        """None where the package states nothing but limits."""
        nearest = _first_flags_in(own_settings(input_file)) or self.group_flags(input_file.parent)
        file = nearest.file if nearest else None
        if file not in self._stated_by_file:
            self._stated_by_file[file] = self._stated_with(nearest)
        return self._stated_by_file[file]

    def _stated_with(self, nearest: Flags | None) -> Stated | None:
        flags = []
        if for_every_case := self._problem_yaml.words("validator_flags"):
            flags.append(Flags(for_every_case, self._package.problem_yaml))
        if nearest:
            flags.append(nearest)
        words = [word for some in flags for word in some.words]
        files = [some.file for some in flags]
        if self._validator:
            decider = Decider("validator", str(self._validator), words)
            return Stated(decider, _notes([self._validator, *files], "the package's validator"))

        files = files or self._more_than_limits()
        if not files:
            return None
        comparison = comparison_by(words, " and ".join(map(shell_path, files)))
        notes = [] if comparison == Comparison() else _notes(files, in_words(comparison))
        return Stated(comparison, notes)

    def left_out(self) -> list[Note]:
        leftover = self._package.legacy_validator_folder
        if not self._validator and _sources_in(leftover):
            return [Note(Kind.UNUSED_VALIDATOR, shell_path(leftover))]
        return []

    def group_flags(self, folder: Path) -> Flags | None:
        """Those that the cases in this folder have, unless they set their own."""
        if folder not in self._flags_by_folder:
            self._flags_by_folder[folder] = _first_flags_in(self._package.settings_above(folder))
        return self._flags_by_folder[folder]

    def _more_than_limits(self) -> list[Path]:
        """The first file that states more, if any does."""
        if self._problem_yaml.values.keys() - _KEYS_FOR_LIMITS:
            return [self._package.problem_yaml]
        if ini_settings(self._package.ini).keys() - _KEYS_FOR_LIMITS:
            return [self._package.ini]
        flags = _first_flags_in(self._package.settings_in_data())
        return [flags.file] if flags else []

    def _require_one_plain_pass(self) -> None:
        for key, judged_here in _JUDGED_HERE.items():
            for word in self._problem_yaml.words(key) or []:
                if word not in judged_here:
                    file = shell_path(self._package.problem_yaml)
                    message = f"{file}: the {key} '{cut(word, 40)}' is not supported"
                    raise RuleFault(message, "--compare or --validator")

    def _validator_folder(self) -> Path | None:
        folder = self._package.validator_folder
        if os.path.lexists(folder) and not folder.is_file():  # A broken link ends in a fault.
            return folder
        if "custom" in (self._problem_yaml.words("validation") or []):
            return self._package.legacy_validator_folder
        return None


def _first_flags_in(files: list[Path]) -> Flags | None:
    """An empty list counts, since it is how a group drops the flags above it."""
    for file in filter(os.path.lexists, files):
        settings = Yaml(file)
        for key in _KEYS_FOR_FLAGS:
            words = settings.words(key)
            if words is not None:
                return Flags(words, file)
    return None


def _one_source_in(folder: Path) -> Path:
    sources = _sources_in(folder)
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


def _sources_in(folder: Path) -> list[str]:
    names = names_in(folder) if folder.is_dir() else []
    return [name for name in names if suffix_of(name) in SOURCE and not is_hidden(name)]


def _notes(files: list[Path], how: str) -> list[Note]:
    return [Note(Kind.PACKAGE_RULES, shell_path(file), how) for file in files]
