"""Makes a Rust file to submit, and builds it as judges would."""

import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from bundling.single_file import single_file
from bundling.stored_cases import require_accepted
from localjudge.running.programs import Program, run_tool
from localjudge.solutions import rust
from localjudge.solutions.compiling import BARE_RUSTC, RUST, RUSTC, CompileError, Settings, native
from localjudge.support.lifetime import scratch
from puzzles import CHESS_CORE, CrateProblem

# Without relocations or unwinding there is less to load, which is most of a run at contest size.
_STATIC = ("-Ctarget-feature=+crt-static", "-Crelocation-model=static", "-Cpanic=abort")
_STATIC_RUSTC = (*RUSTC, *_STATIC, "-Cstrip=symbols", "-Ccodegen-units=1")
DOMJUDGE_EDITION = 2015  # Of all judges' editions, this asks most of the code.


class Editions(NamedTuple):
    """Those that a bundle builds in, and the rest that judges use."""

    judged_as: int
    good: list[int]
    bad: list[int]


class Written(NamedTuple):
    executable: Path
    """The optimized one."""
    remarks: list[str]
    """On what was done another way."""


def write_bundle(
    main: Path, target: Path, problem: CrateProblem | None, static: bool = False
) -> tuple[Editions, Written]:
    """As edition 2021, or else 2024."""
    knows_2024, _ = RUST.try_standard("2024")
    modern = [2021, 2024] if knows_2024 else [2021]
    mistakes = []
    for edition in modern:
        try:
            written = write_rust(main, target, problem, edition, static)
        except CompileError:
            mistake = _mistake_in(main, edition)
            if not mistake:
                raise
            mistakes.append(mistake)
            continue
        tried = [DOMJUDGE_EDITION, *modern]
        bad = [other for other in tried if other != edition and not _builds(target, other)]
        good = [other for other in tried if other not in bad]
        return Editions(edition, good, bad), written
    raise min(mistakes, key=lambda mistake: len(mistake.detail))


def write_rust(
    main: Path, target: Path, problem: CrateProblem | None, edition: int, static: bool = False
) -> Written:
    """It must build alone both ways, since `cfg` can make them different programs."""
    alone = scratch() / target.name
    flags = [f"--edition={edition}", f"--remap-path-prefix={alone.parent}="]
    text, remarks = single_file(main, max(edition, 2021))
    alone.write_text(text, encoding="utf-8")
    native(alone, [*BARE_RUSTC, *flags])
    optimized = native(alone, [*(_STATIC_RUSTC if static else RUSTC), *flags])
    if problem:
        require_accepted(Program(target.name, optimized), problem)
    shutil.copyfile(alone, target)
    return Written(Path(optimized[0]), remarks)


def _mistake_in(source: Path, edition: int) -> CompileError | None:
    """An error in the source as it was written, which points at its author's own lines."""
    try:
        rust.loose(source.absolute(), Settings([str(edition)], library=CHESS_CORE))
    except CompileError as mistake:
        return mistake
    return None


def _builds(file: Path, edition: int) -> bool:
    check = [f"--edition={edition}", "--emit=metadata", f"--out-dir={scratch()}", str(file)]
    builds, _ = run_tool([*RUSTC, *check])
    if builds and b"debug_assertions" in file.read_bytes():  # Only that cfg follows optimization.
        builds, _ = run_tool([*BARE_RUSTC, *check])
    return builds


def why_not_static() -> str | None:
    """Why this machine cannot make a static executable, if it cannot."""
    if sys.platform != "linux":
        return "it can be made only on Linux"
    empty = scratch() / "empty.rs"
    empty.write_text("fn main() {}")
    try:
        native(empty, _STATIC_RUSTC)
    except CompileError as error:
        causes = [line for line in error.detail if "cannot find" in line] + error.detail
        return f"linking failed: {causes[0].strip() if causes else 'rustc gave no reason'}"
    return None
