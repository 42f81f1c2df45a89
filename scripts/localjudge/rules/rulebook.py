"""Puts the rules of the flags, of a package and the usual ones together."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from localjudge import solutions
from localjudge.comparing.checkers import Checker
from localjudge.comparing.comparison import Comparison
from localjudge.notes import Kind, Note
from localjudge.problem_package import ProblemPackage
from localjudge.rules import Decider, RuleFault, RuleFlags
from localjudge.rules.package_comparison import PackageComparison, Stated
from localjudge.rules.package_limits import PackageLimits
from localjudge.rules.package_settings import PackageSettings
from localjudge.rules.package_validator import among_its_files
from localjudge.running.limits import Limits
from localjudge.running.programs import NO_INPUT, Program
from localjudge.solutions.compiling import CompileError, Library, Settings
from localjudge.support.faults import Fault
from localjudge.verdicts import Rules


class Rulebook:
    """For the cases of one problem. Nothing is built until `rules_for` needs it."""

    def __init__(self, package: ProblemPackage | None, flags: RuleFlags) -> None:
        self.package = package
        self.flags = flags
        package_settings = PackageSettings(package) if package else None
        self.limits, self.notes = _limits(package_settings, flags)
        self.package_comparison = None
        if package_settings and not flags.comparison:
            with self._advising_a_flag():
                self.package_comparison = PackageComparison(package_settings)
            self.notes.extend(self.package_comparison.left_out())

    @property
    def settings(self) -> Settings:
        """For building a solution."""
        flags = self.flags
        return Settings(flags.standards, self.limits.memory_mb, flags.library, flags.are_offered)

    @property
    def has_validator(self) -> bool:
        """Whether the package's own decides."""
        return bool(self.package_comparison and self.package_comparison.validator_folder)

    def rules_for(self, input_file: Path = NO_INPUT) -> Rules:
        """The input need not exist yet. With none, those for a case that is stored nowhere."""
        comparison, notes = self.stated_for(input_file)
        if isinstance(comparison, Comparison):
            return Rules(self.limits, comparison, notes)
        program = self._program_of(comparison)
        checker = Checker(comparison.role, program, self.limits.for_helpers(), comparison.arguments)
        return Rules(self.limits, checker, [*notes, *program.notes])

    def stated_for(self, input_file: Path) -> Stated:
        """The comparison of the flags, or else the package's, or else the usual one."""
        if self.flags.comparison:
            return Stated(self.flags.comparison, _about_tolerance(self.flags.comparison))
        usual = Stated(Comparison(), notes=[])
        if not self.package_comparison:
            return usual
        with self._advising_a_flag():
            return self.package_comparison.for_case(input_file) or usual

    def _program_of(self, decider: Decider) -> Program:
        with self._advising_a_flag():
            try:
                return _built(
                    decider.name, decider.folder, self.limits.memory_mb, self.flags.library
                )
            except CompileError as error:
                if self.flags.comparison:
                    raise
                message = f"the package's validator {error}"
                raise RuleFault(message, "--validator PROGRAM", error.detail) from error

    @contextmanager
    def _advising_a_flag(self) -> Iterator[None]:
        try:
            yield
        except RuleFault as fault:
            if not self.flags.are_offered:
                raise
            advice = f"to compare outputs all the same, give {fault.flag_instead}"
            raise Fault(f"{fault}; {advice}", fault.detail) from fault


def _limits(settings: PackageSettings | None, flags: RuleFlags) -> tuple[Limits, list[Note]]:
    seconds, memory_mb, output_mb = flags.seconds, flags.memory_mb, flags.output_mb
    notes = []
    if settings:
        stated = PackageLimits(settings)
        seconds = seconds or stated.seconds()
        memory_mb = memory_mb or stated.memory_mb()
        output_mb = output_mb or stated.output_mb()
        notes = stated.notes
    usual = Limits()
    limits = Limits(
        seconds=seconds or usual.seconds,
        memory_mb=memory_mb or usual.memory_mb,
        output_mb=output_mb or usual.output_mb,
    )
    return limits, notes


def _about_tolerance(comparison: Comparison | Decider) -> list[Note]:
    if isinstance(comparison, Decider) or comparison.tolerance is None:
        return []
    relative = comparison.tolerance.relative
    return [Note(Kind.LOOSE_TOLERANCE, f"{relative:g}")] if relative >= 1 else []


@cache
def _built(name: str, folder: Path | None, memory_mb: float, library: Library | None) -> Program:
    """Once for all the cases."""
    program = solutions.helper(name, Settings(memory_mb=memory_mb, library=library))
    return among_its_files(program, Path(name), folder) if folder else program
