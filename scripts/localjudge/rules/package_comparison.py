"""How a package wants the answers to each case compared."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from localjudge.comparing.comparison import Comparison
from localjudge.notes import Kind, Note
from localjudge.rules import Decider, refusals
from localjudge.rules.package_limits import KEYS_FOR_LIMITS
from localjudge.rules.package_settings import Flags, PackageSettings, first_flags_in, flags_in
from localjudge.rules.package_validator import one_source_in, sources_in, validator_folder
from localjudge.rules.validator_flags import comparison_by, in_words
from localjudge.support.text import shell_path


class Stated(NamedTuple):
    comparison: Comparison | Decider
    notes: list[Note]
    """How it is looser than the strict one, and by which files."""


class PackageComparison:
    def __init__(self, settings: PackageSettings) -> None:
        """Raises a fault for a problem that cannot be judged, whatever its cases."""
        self.settings = settings
        refusals.require_one_plain_pass(settings.problem_yaml)
        self.validator_folder = validator_folder(settings)
        refusals.require_no_judges_scripts(settings, has_validator=bool(self.validator_folder))
        self._validator = None
        if self.validator_folder:
            refusals.require_plain_validator(self.validator_folder, settings.problem_yaml)
            self._validator = one_source_in(self.validator_folder)
        if self.more_than_limits:  # Otherwise it may be any project's include/.
            refusals.require_nothing_included(settings.package.include)
        self._stated_by_file: dict[Path | None, Stated | None] = {}

    @cached_property
    def more_than_limits(self) -> Path | None:
        """The first file that states more, if any does."""
        for settings in (self.settings.problem_yaml, self.settings.ini):
            if settings.values.keys() - {"limits", *KEYS_FOR_LIMITS}:
                return settings.path
        if self._validator:
            return self._validator
        flags = first_flags_in(self.settings.in_data())
        return flags.file if flags else None

    def for_case(self, input_file: Path) -> Stated | None:
        """None where the package states nothing but limits."""
        its_settings = self.settings.of_case(input_file)
        refusals.require_no_args(its_settings)
        nearest = first_flags_in(its_settings)
        file = nearest.file if nearest else None
        if file not in self._stated_by_file:
            self._stated_by_file[file] = self._stated_by(nearest)
        return self._stated_by_file[file]

    def left_out(self) -> list[Note]:
        leftover = self.settings.package.legacy_validator_folder
        if not self._validator and sources_in(leftover):
            return [Note(Kind.UNUSED_VALIDATOR, shell_path(leftover))]
        return []

    def _for_every_case(self) -> list[Flags]:
        stated = flags_in(self.settings.problem_yaml), flags_in(self.settings.ini)
        return [flags for flags in stated if flags and flags.words]

    def _stated_by(self, nearest: Flags | None) -> Stated | None:
        flags = self._for_every_case()
        if nearest:
            flags.append(nearest)
        for some in flags:
            refusals.require_no_constants(some, self.settings.problem_yaml)
        words = [word for some in flags for word in some.words]
        files = [some.file for some in flags]
        if self._validator:
            decider = Decider("validator", str(self._validator), words, self.validator_folder)
            return Stated(decider, _notes([self._validator, *files], "the package's validator"))

        if not files:
            if not self.more_than_limits:
                return None
            files = [self.more_than_limits]
        comparison = comparison_by(words, " and ".join(map(shell_path, files)))
        notes = [] if comparison == Comparison() else _notes(files, in_words(comparison))
        return Stated(comparison, notes)


def _notes(files: list[Path], how: str) -> list[Note]:
    return [Note(Kind.PACKAGE_RULES, shell_path(file), how) for file in files]
