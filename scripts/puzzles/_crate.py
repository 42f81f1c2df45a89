"""A problem of the workspace: a crate and its cases. All else is optional."""

import re
from functools import cached_property
from pathlib import Path

from localjudge.problem import Problem
from localjudge.problem_package import package_for
from localjudge.rules import RuleFlags
from localjudge.rules.rulebook import Rulebook
from localjudge.running.programs import Program
from localjudge.solutions.rust_scanner import masked
from localjudge.support.faults import Fault
from localjudge.support.files import names_in
from localjudge.support.text import decoded, shell_path
from puzzles._binaries import binaries
from puzzles._library import CHESS_CORE
from puzzles._paths import CRATES, JUDGE_DATA, MANIFEST, ROOT, main_of


class CrateProblem(Problem):
    home_judge = "its home judge"
    home_standards: tuple[str, ...] = ()
    """The C or C++ that the home judge compiles, as `--std` names it."""

    def __init__(self, name: str, module_fault: Fault | None = None) -> None:
        self.name = name
        self._module_fault = module_fault
        self.folder = JUDGE_DATA / name
        self.finds = ROOT / "target" / "stress" / name
        self.main = main_of(name)
        self.example = CRATES / "chess-core" / "examples" / f"{name}.rs"

    def require_whole(self) -> None:
        self.require_crate()
        self.require_sound_module()

    def require_sound_module(self) -> None:
        """If it has one."""
        if self._module_fault:
            raise self._module_fault

    def require_crate(self) -> None:
        for file in (CRATES / self.name / "Cargo.toml", self.main):
            if not file.is_file():
                raise Fault(f"{shell_path(self.folder)} has no crate: no file {shell_path(file)}")

    def solution(self) -> Program:
        [binary] = binaries([self.name])
        return binary

    @cached_property
    def rulebook(self) -> Rulebook:
        """As diff.py has it when no flag is given."""
        return Rulebook(package_for(self), RuleFlags(library=CHESS_CORE))

    @cached_property
    def has_options(self) -> bool:
        """`chess_core::judge::run` gives a binary its options, however it is imported."""
        words = re.findall(r"\w+", masked(decoded(self.main.read_bytes())))
        return {"chess_core", "judge", "run"}.issubset(words)

    def explain_command(self) -> str:
        manifest = "" if Path.cwd() == ROOT else f" --manifest-path {shell_path(MANIFEST)}"
        return f"cargo run -q --release{manifest} -p {self.name} -- --explain"

    def how_to_get_an_answer(self) -> str:
        generate = shell_path(ROOT / "scripts" / "generate.py")
        return f"write it, or {'run' if self.ports else 'add a port and run'} {generate}"

    @cached_property
    def ports(self) -> list[Path]:
        """The accepted submissions that are named after the problem. It may have only one."""
        accepted = self.folder / "submissions" / "accepted"
        if not accepted.is_dir():
            return []
        files = [accepted / name for name in names_in(accepted)]
        return [file for file in files if file.with_suffix("") == accepted / self.name]

    @property
    def port(self) -> Path | None:
        if len(self.ports) > 1 or any(port.suffix == ".rs" for port in self.ports):
            folder = shell_path(self.ports[0].parent)
            examples = f"{self.name}.py or {self.name}.c"
            raise Fault(f"{folder} may hold one port, not in Rust: {examples}")
        return self.ports[0] if self.ports else None
