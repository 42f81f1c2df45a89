"""The files that can be submitted for a puzzle, each run on the stored cases as it is made."""

import re
import shutil
import sys
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from bundling.single_file import single_file
from localjudge.cases.finding import find_cases
from localjudge.comparing.comparison import Comparison
from localjudge.notes import warn_of
from localjudge.reporting import failure_lines
from localjudge.running.limits import Limits
from localjudge.running.programs import Program, run_tool
from localjudge.solutions import rust
from localjudge.solutions.compiling import BARE_RUSTC, RUSTC, CompileError, Settings, native
from localjudge.solutions.languages import build
from localjudge.support.faults import Fault
from localjudge.support.files import is_hidden, names_in
from localjudge.support.lifetime import scratch
from localjudge.verdicts import Rules, judge
from puzzles import CHESS_CORE, Puzzle

# Without relocations or unwinding there is less to load, which is most of a run at contest size.
_STATIC = ("-Ctarget-feature=+crt-static", "-Crelocation-model=static", "-Cpanic=abort")
_STATIC_RUSTC = (*RUSTC, *_STATIC, "-Cstrip=symbols", "-Ccodegen-units=1")
_DOMJUDGE_EDITION = 2015  # Of all judges' editions, this asks most of the code.
_PACKAGED = ("problem.yaml", "statement", "data", "input_validators", "submissions")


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


def write_all(puzzle: Puzzle, folder: Path, static: bool) -> None:
    files = Submissions.of(puzzle, folder)
    shutil.copyfile(puzzle.port, files.port)
    port = build(files.port, Settings(puzzle.home_standards))
    _require_accepted(port._replace(label=files.port.name), puzzle)
    if puzzle.example.exists():
        write_rust(puzzle.example, files.short, puzzle, _DOMJUDGE_EDITION)
    executable = write_rust(puzzle.main, files.rust, puzzle, _DOMJUDGE_EDITION, static)
    if static:
        shutil.copy(executable, files.static)
    _write_package(puzzle.folder, filter(Path.exists, [files.short, files.rust]), files.package)


def write_rust(
    main: Path, target: Path, puzzle: Puzzle | None, edition: int, static: bool = False
) -> Path:
    """It must build alone both ways, since `cfg` can make them different programs.

    Returns the optimized executable.
    """
    alone = scratch() / target.name
    flags = [f"--edition={edition}", f"--remap-path-prefix={alone.parent}="]
    alone.write_text(single_file(main, max(edition, 2021)), encoding="utf-8")
    native(alone, [*BARE_RUSTC, *flags])
    optimized = native(alone, [*(_STATIC_RUSTC if static else RUSTC), *flags])
    if puzzle:
        _require_accepted(Program(target.name, optimized), puzzle)
    shutil.copyfile(alone, target)
    return Path(optimized[0])


def write_in_one_of(editions: list[int], source: Path, target: Path, puzzle: Puzzle | None) -> int:
    """Returns the first that works. A mistake in the source is shown on its author's own lines."""
    mistakes = []
    for edition in editions:
        try:
            write_rust(source, target, puzzle, edition)
            return edition
        except CompileError as error:
            bundles_error = error
        try:
            rust.loose(source.absolute(), Settings([str(edition)], library=CHESS_CORE))
        except CompileError as mistake:
            mistakes.append(mistake)
        else:
            raise bundles_error
    raise min(mistakes, key=lambda mistake: len(mistake.detail))


def builds(file: Path, edition: int) -> bool:
    check = [f"--edition={edition}", "--emit=metadata", f"--out-dir={scratch()}", str(file)]
    return all(run_tool([*rustc, *check])[0] for rustc in (BARE_RUSTC, RUSTC))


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


def _write_package(folder: Path, accepted: Iterable[Path], target: Path) -> None:
    """With what DOMjudge's importer reads, as well as Kattis's tools."""
    files = {f"submissions/accepted/{path.name}": path.read_bytes() for path in accepted}
    for name in names_in(folder):
        if name.split("/")[0] in _PACKAGED and not is_hidden(name):
            files[name] = (folder / name).read_bytes()

    title, time_limit = (_setting(folder / "problem.yaml", key) for key in ("name", "time_limit"))
    files[".timelimit"] = time_limit + b"\n"
    files["problem.txt"] = title + b"\n\n" + (folder / "statement" / "problem.en.md").read_bytes()
    # DOMjudge applies comparison flags only to the cases in their own folder.
    for group in {name.rpartition("/")[0] for name in files if re.match(r"data/.*\.in$", name)}:
        files.setdefault(f"{group}/testdata.yaml", (folder / "data/testdata.yaml").read_bytes())

    with zipfile.ZipFile(target, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)  # Undated, so that every run gives the same bytes.
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def _setting(file: Path, key: str) -> bytes:
    found = re.search(rf"(?m)^ *{key}: *([^#\r\n]+)".encode(), file.read_bytes())
    if not found:
        raise Fault(f"{file} has no {key}")
    return found[1].strip()


def _require_accepted(program: Program, puzzle: Puzzle) -> None:
    cases, notes = find_cases(puzzle.folder / "data", puzzle)
    warn_of(notes)
    for case in cases:
        result = judge(program, case, Rules(Limits(), Comparison("exact"), notes=[]))
        if result.failed:
            raise Fault(f"{program.label} fails a stored case", failure_lines(result))
