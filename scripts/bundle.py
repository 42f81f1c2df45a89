#!/usr/bin/env python3
"""Turns each binary into files that judges accept, and runs them on the stored cases first."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from bundling import package
from bundling.cargo_extras import naming_other_crates, require_no_extras
from bundling.out_folder import replacing
from bundling.rust_files import Editions, why_not_static, write_bundle
from bundling.stored_cases import case_files
from bundling.submissions import Submissions
from localjudge.cases.safekeeping import kept_safe
from localjudge.commands.parsing import Once, Parser, problem_help
from localjudge.notes import warn_of
from localjudge.running.parallel import CORES, in_parallel
from localjudge.solutions.packages import cargo_package_around, package_in
from localjudge.support.faults import Fault, warn_about
from localjudge.support.files import identity
from localjudge.support.lifetime import run_script
from localjudge.support.text import shell_path, visible
from puzzles import ROOT, WORKSPACE, CrateProblem


class RustJudge(NamedTuple):
    editions: set[int]
    size_limit: int
    counts_characters: bool = False
    """And not bytes."""

    def has_room_for(self, text: str) -> bool:
        return len(text if self.counts_characters else text.encode()) <= self.size_limit


RUST_JUDGES = {
    "Kattis": RustJudge({2021}, 128 * 1024),
    "DOMjudge": RustJudge({2015}, 256 * 1024),
    "DMOJ": RustJudge({2021}, 65_536, counts_characters=True),
    "CSES": RustJudge({2021}, 128_000),
    "Codeforces": RustJudge({2021, 2024}, 64 * 1024),
}


def bundle_problems(problems: list[CrateProblem], out: Path) -> int:
    every = [Submissions(problem) for problem in problems]
    names = [name for files in every for name in files.names]
    for name in names:
        if names.count(name) > 1:
            raise Fault(f"two problems would have a file called {name}; bundle them apart")
    with replacing(out, names) as workshop, ExitStack() as guards:
        for files in every:
            guards.enter_context(files.cases_kept_safe(workshop))
        why_not = why_not_static()
        workspace = package_in(ROOT)
        in_parallel(lambda files: files.write(workshop, not why_not, workspace), every, CORES)

    for files in every:
        list_problem(files, out, why_not)
    for files in every:
        for fault in files.faults:
            warn_about(files.problem.name, fault)
    if any(files.faults for files in every):
        return 2
    print("Each Rust file, executable and port passed all its stored cases.")
    return 0


def list_problem(files: Submissions, out: Path, why_not: str | None) -> None:
    problem = files.problem
    print(f"{visible(problem.name)}, in {shell_path(out)}:")
    rust = out / files.rust
    advice = where_to_send(rust, files.editions) if files.editions and rust.exists() else ""
    list_file(rust, advice, files.remarks.get(files.rust, []))
    if files.short:
        source = visible(str(problem.example.relative_to(ROOT)))
        use = f"for rustc before 1.75, or to be read; from {source}"
        list_file(out / files.short, use, files.remarks.get(files.short, []))
    for port in files.ports:
        list_file(out / port, f"a port, not the Rust: {problem.home_judge}")
    if why_not:
        print(f"  no static executable: {why_not}")
    else:
        list_file(out / files.static, "static executable: judges that take Linux binaries")
    if files.package:
        list_file(out / files.package, "problem package: to load into an ICPC/Kattis-style judge")
    else:
        print(f"  no problem package: it needs {' and '.join(package.lacking(problem))}")


def bundle_source(source: Path, problem: CrateProblem | None, out: Path) -> None:
    if source.suffix != ".rs" or not source.is_file():
        raise Fault(f"{source}: expected a Rust file, ending in .rs")
    target = out / source.name
    if identity(target) == identity(source):
        raise Fault(f"{target} is the source itself; choose another --out")
    with (
        replacing(out, [source.name]) as workshop,
        kept_safe(case_files(problem) if problem else []),
    ):
        cargos_view = cargo_package_around(source)
        require_no_extras(source, cargos_view)
        with naming_other_crates(cargos_view):
            editions, written = write_bundle(source, workshop / source.name, problem)

    print(f"{shell_path(source)}, in {shell_path(out)}:")
    list_file(target, where_to_send(target, editions), written.remarks)
    if problem:
        print(f"It passed all the stored cases of {visible(problem.name)}.")
    else:
        diff = f"{WORKSPACE.diff_command()} --source {shell_path(target)}"
        std = "" if editions.judged_as == 2021 else f" --std {editions.judged_as}"
        print(f"Judge it on your folder of cases:\n  {diff}{std} --cases DIR")


def where_to_send(file: Path, editions: Editions) -> str:
    text = file.read_text(encoding="utf-8")
    judges = [name for name, judge in RUST_JUDGES.items() if judge.editions & set(editions.good)]
    with_room = [name for name in judges if RUST_JUDGES[name].has_room_for(text)]
    without_room = [name for name in judges if name not in with_room]

    advice = (
        f"send this as Rust: {', '.join(with_room)}" if with_room else "no known judge takes it"
    )
    if without_room:
        advice += f"; it is too large for {', '.join(without_room)}"
    if editions.bad:
        advice += f"; it fails as edition {' and '.join(map(str, editions.bad))}"
    return advice


def list_file(path: Path, use: str, remarks: Sequence[str] = ()) -> None:
    if path.exists():
        print(f"  {visible(path.name):25} {path.stat().st_size:9,} bytes  {use}")
        for remark in remarks:
            print(f"    note: {remark}")
    else:
        print(f"  {visible(path.name):25} left out")


def main() -> int:
    exits = "Exit status: 0 all made and accepted, 2 a fault or a file left out."
    parser = Parser(description=__doc__, epilog=exits)
    add = parser.add_argument
    add("problems", nargs="*", metavar="PROBLEM", help=f"{problem_help(WORKSPACE)} (default: all)")
    text = "bundle your own program on chess_core instead; with a PROBLEM, judge it too"
    add("--source", metavar="FILE.rs", type=Path, action=Once, help=text)
    default = ROOT / "target" / "submit"
    add("--out", metavar="DIR", type=Path, default=default, help="(default: target/submit)")
    options = parser.parse_intermixed_args()
    problems = []
    if options.problems or not options.source:
        problems = WORKSPACE.select(options.problems)
    out = Path(os.path.realpath(options.out))
    if any(out.is_relative_to(ROOT / kept) for kept in ("crates", "judge-data")):
        raise Fault(f"--out {options.out} is among the sources, which bundling could overwrite")

    if not options.source:
        if not options.problems:
            warn_of(WORKSPACE.left_out())
        return bundle_problems(problems, options.out)
    if len(options.problems) > 1:
        raise Fault("--source is one program, so it takes at most one PROBLEM")
    bundle_source(options.source, problems[0] if problems else None, options.out)
    return 0


if __name__ == "__main__":
    run_script(main)
