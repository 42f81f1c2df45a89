"""The files that can be submitted for a problem. One that fails holds back only the zip."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from bundling import package
from bundling.cargo_extras import naming_other_crates, require_no_extras
from bundling.rust_files import DOMJUDGE_EDITION, Editions, write_bundle, write_rust
from bundling.stored_cases import case_files, cases_with_rules, require_accepted
from localjudge.cases.safekeeping import kept_safe
from localjudge.solutions.languages import build
from localjudge.solutions.packages import Package
from localjudge.support.faults import Fault, as_fault
from localjudge.support.lifetime import scratch, scratch_copy
from localjudge.support.text import shell_path
from puzzles import CrateProblem


class Submissions:
    """The name of each file, or None if the problem lacks what that file is made from."""

    def __init__(self, problem: CrateProblem) -> None:
        self.problem = problem
        self.rust = f"{problem.name}.rs"
        self.short = f"{problem.name}-short.rs" if problem.example.exists() else None
        self.static = problem.name
        self.ports = [p.name for p in problem.ports if p.name not in (self.rust, self.static)]
        self.package = None if package.lacking(problem) else package.file_name(problem)

        self.editions: Editions | None = None
        """Those of the crate's bundle, once it is made."""
        self.remarks: dict[str, list[str]] = {}
        """On how each Rust file was made."""
        self.faults: list[Fault] = []
        """Why any file is left out."""

    @property
    def names(self) -> list[str]:
        names = [self.rust, self.short, *self.ports, self.static, self.package]
        return [name for name in names if name]

    @contextmanager
    def cases_kept_safe(self, folder: Path) -> Iterator[None]:
        """If a case changes meanwhile, none of the files that are in the folder has passed it."""
        guard = ExitStack()
        with self._apart():
            guard.enter_context(kept_safe(case_files(self.problem)))
        try:
            yield
        finally:
            try:
                guard.close()
            except Fault as fault:
                self.faults.append(fault)
                for name in self.names:
                    (folder / name).unlink(missing_ok=True)

    def write(self, folder: Path, static: bool, workspace: Package) -> None:
        """Inside `cases_kept_safe`, which has kept any fault in the cases."""
        if self.faults:  # Every file needs the cases.
            return

        with self._apart(), naming_other_crates(workspace):
            self._write_the_crate(folder, static, workspace)
        with self._apart():
            self._write_the_port(folder)
        if self.short:
            with self._apart():
                self._write_the_short_file(folder / self.short, workspace)
        if self.package and not self.faults:
            with self._apart():
                cases = [case for case, _ in cases_with_rules(self.problem)]
                accepted = [folder / name for name in (self.rust, self.short) if name]
                archive = scratch() / self.package  # So that no half of it is ever in the folder.
                package.write(self.problem, cases, accepted, archive)
                shutil.move(archive, folder)

    def _write_the_crate(self, folder: Path, static: bool, workspace: Package) -> None:
        problem = self.problem
        problem.require_crate()
        if workspace.complaint:
            raise Fault("cargo cannot read the workspace", workspace.complaint)
        require_no_extras(problem.main, workspace)
        self.editions, written = write_bundle(problem.main, folder / self.rust, problem, static)
        self.remarks[self.rust] = written.remarks
        if static:
            shutil.copy(written.executable, folder / self.static)

    def _write_the_port(self, folder: Path) -> None:
        problem = self.problem
        if not problem.port:
            return
        problem.require_sound_module()  # It says what the home judge compiles.
        alone = scratch_copy(problem.port)
        program = build(alone, problem.rulebook.settings._replace(standards=problem.home_standards))
        require_accepted(program._replace(label=alone.name), problem)
        shutil.move(alone, folder)

    def _write_the_short_file(self, target: Path, workspace: Package) -> None:
        example = self.problem.example
        try:
            with naming_other_crates(workspace):
                written = write_rust(example, target, self.problem, DOMJUDGE_EDITION)
        except Fault as fault:
            origin = f"the short file is made from {shell_path(example)}"
            raise Fault(f"{fault}; {origin}", fault.detail) from fault
        self.remarks[target.name] = written.remarks

    @contextmanager
    def _apart(self) -> Iterator[None]:
        """A fault ends only this step."""
        try:
            yield
        except (Fault, OSError) as error:
            self.faults.append(as_fault(error))
