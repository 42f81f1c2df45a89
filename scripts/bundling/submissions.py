"""The files that can be submitted for a problem, each run on the stored cases as it is made."""

import shutil
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path

from bundling.single_file import single_file
from localjudge.cases import stored_cases
from localjudge.exiting import Fault, scratch
from localjudge.reporting.terminal import failure_lines
from localjudge.running.programs import Program
from localjudge.solutions import RUSTC, CompileError, build, from_source
from localjudge.verdicts import Rules, judge
from puzzles import ROOT, Puzzle

UVA_C = ("cc", "-O2", "-ansi", "-DONLINE_JUDGE")
# Without relocations or unwinding there is less to load, which is most of a run at contest size.
_STATIC = ("-Ctarget-feature=+crt-static", "-Crelocation-model=static", "-Cpanic=abort")
_PACKAGED = ("problem.yaml", "statement", "data", "input_validators", "submissions")


@dataclass(frozen=True)
class Products:
    """Where a problem's four files are, or would be, in one folder."""

    rust: Path
    static: Path
    port: Path
    package: Path

    @classmethod
    def of(cls, problem: Puzzle, folder: Path) -> "Products":
        short_name = problem.name.replace("-", "")
        names = f"{problem.name}.rs", problem.name, problem.port.name, f"{short_name}.zip"
        return cls(*(folder / name for name in names))


def make_products(problem: Puzzle) -> tuple[Products, str | None]:
    """The files, in a temporary folder, and the reason if there is no static executable."""
    made = Products.of(problem, scratch())
    made.rust.write_bytes(single_file(ROOT, problem.name).encode())
    _require_accepted(build(made.rust, RUSTC), problem)  # Edition 2015, the likeliest to break.

    shutil.copyfile(problem.port, made.port)
    _require_accepted(build(made.port, UVA_C if made.port.suffix == ".c" else ()), problem)

    why_not_static = _write_static(made)
    if not why_not_static:
        _require_accepted(Program(problem.name, [made.static]), problem)

    _write_package(problem, made)
    return made, why_not_static


def _require_accepted(program: Program, problem: Puzzle) -> None:
    for case in stored_cases(problem):
        if not (result := judge(program, case, Rules(comparison="exact"))).accepted:
            raise Fault(f"{Path(program.label).name} fails a stored case", failure_lines(result))


def _write_static(made: Products) -> str | None:
    if sys.platform == "linux":
        flags = (*_STATIC, "-Cstrip=symbols", f"--remap-path-prefix={made.rust.parent}=")
        built = from_source(made.rust, (*RUSTC, "--edition=2021", *flags))
        if isinstance(built, CompileError):
            causes = [line for line in built.message if "cannot find" in line] + built.message
            return f"linking failed: {causes[0].strip() if causes else 'rustc gave no reason'}"
        shutil.copy(built.command[0], made.static)
        return None
    return "it can be made only on Linux"


def _write_package(problem: Puzzle, made: Products) -> None:
    files = {f"submissions/accepted/{made.rust.name}": made.rust}
    for path in problem.folder.rglob("*"):
        name = path.relative_to(problem.folder)
        is_litter = any(part.startswith((".", "__")) for part in name.parts)
        if path.is_file() and name.parts[0] in _PACKAGED and not is_litter:
            files[name.as_posix()] = path
    with zipfile.ZipFile(made.package, "w") as archive:
        for name_in_zip, path in sorted(files.items()):
            entry = zipfile.ZipInfo(name_in_zip)  # Undated, so that every run gives the same bytes.
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
