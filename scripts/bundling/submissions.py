"""The files that can be submitted for a puzzle, each run on the stored cases as it is made."""

import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from bundling.single_file import single_file
from localjudge.cases import stored_cases
from localjudge.comparing.comparison import Comparison
from localjudge.exiting import Fault
from localjudge.languages import RUSTC, CompileError, Settings, build, native
from localjudge.reporting import failure_lines
from localjudge.running.limits import Limits
from localjudge.running.programs import Command, Program
from localjudge.verdicts import Rules, judge
from puzzles import ROOT, Puzzle

# Without relocations or unwinding there is less to load, which is most of a run at contest size.
_STATIC = ("-Ctarget-feature=+crt-static", "-Crelocation-model=static", "-Cpanic=abort")


class Submissions(NamedTuple):
    """Where a puzzle's files are, or would be, in one folder."""

    short: Path
    port: Path
    rust: Path
    static: Path
    package: Path

    @classmethod
    def of(cls, puzzle: Puzzle, folder: Path) -> "Submissions":
        name = puzzle.name
        package = f"{name.replace('-', '')}.zip"
        files = f"{name}-short.rs", puzzle.port.name, f"{name}.rs", name, package
        return cls(*(folder / file for file in files))


def write_rust(main: Path, target: Path, puzzle: Puzzle | None, compiler: Command) -> None:
    target.write_text(single_file(ROOT, main), encoding="utf-8")
    if puzzle:
        binary = native(target, compiler)
        _require_accepted(Program(target.name, binary), puzzle)


def write_port(puzzle: Puzzle, target: Path) -> None:
    shutil.copyfile(puzzle.port, target)
    _require_accepted(build(target, Settings(puzzle.home_standards)), puzzle)


def write_static(puzzle: Puzzle, rust: Path, target: Path) -> str | None:
    """Or say why this machine cannot."""
    if sys.platform != "linux":
        return "it can be made only on Linux"
    flags = ["--edition=2021", *_STATIC, "-Cstrip=symbols", f"--remap-path-prefix={rust.parent}="]
    try:
        shutil.copy(native(rust, [*RUSTC, *flags])[0], target)
    except CompileError as error:
        causes = [line for line in error.detail if "cannot find" in line] + error.detail
        return f"linking failed: {causes[0].strip() if causes else 'rustc gave no reason'}"
    _require_accepted(Program(target.name, [target]), puzzle)
    return None


def _require_accepted(program: Program, puzzle: Puzzle) -> None:
    program = program._replace(label=Path(program.label).name)
    for case in stored_cases(puzzle):
        if (result := judge(program, case, Rules(Limits(), Comparison("exact")))).failed:
            raise Fault(f"{program.label} fails a stored case", failure_lines(result))
