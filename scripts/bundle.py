#!/usr/bin/env python3
"""Turns each binary into files that judges accept, and runs them on the stored cases first."""

import os
from functools import partial
from pathlib import Path

from bundling import package
from bundling.cargo_extras import require_no_extras
from bundling.out_folder import replacing
from bundling.submissions import Editions, Submissions, why_not_static, write_all, write_bundle
from localjudge.commands.parsing import Once, Parser, problem_help
from localjudge.notes import warn_of
from localjudge.running.parallel import CORES, in_parallel
from localjudge.solutions.packages import package_around, package_in
from localjudge.support.faults import Fault
from localjudge.support.files import identity
from localjudge.support.lifetime import run_script
from localjudge.support.text import shell_path, visible
from puzzles import ROOT, WORKSPACE, CrateProblem

RUST_JUDGES = {
    "Kattis": {2021},
    "DOMjudge": {2015},
    "DMOJ": {2021},
    "CSES": {2021},
    "Codeforces": {2021, 2024},
}


def bundle_problems(problems: list[CrateProblem], out: Path) -> None:
    names = [name for problem in problems for name in Submissions.of(problem) if name]
    for name in names:
        if names.count(name) > 1:
            raise Fault(f"two problems would have a file called {name}; bundle them apart")
    with replacing(out, names) as workshop:
        why_not = why_not_static()
        write = partial(write_all, folder=workshop, static=not why_not, workspace=package_in(ROOT))
        editions = in_parallel(write, problems, CORES)

    for problem, its_editions in zip(problems, editions, strict=True):
        list_problem(problem, out, its_editions, why_not)
    print("Each Rust file, executable and port passed all its stored cases.")


def list_problem(problem: CrateProblem, out: Path, editions: Editions, why_not: str | None) -> None:
    names = Submissions.of(problem)
    print(f"{visible(problem.name)}, in {shell_path(out)}:")
    list_file(out / names.rust, where_to_send(editions))
    if names.short:
        source = visible(str(problem.example.relative_to(ROOT)))
        list_file(out / names.short, f"for rustc before 1.75, or to be read; from {source}")
    if names.port:
        list_file(out / names.port, f"a port, not the Rust: {problem.home_judge}")
    if why_not:
        print(f"  no static executable: {why_not}")
    else:
        list_file(out / names.static, "static executable: judges that take Linux binaries")
    if names.package:
        list_file(out / names.package, "problem package: to load into an ICPC/Kattis-style judge")
    else:
        print(f"  no problem package: it needs {' and '.join(package.lacking(problem))}")


def bundle_source(source: Path, problem: CrateProblem | None, out: Path) -> None:
    if source.suffix != ".rs" or not source.is_file():
        raise Fault(f"{source}: expected a Rust file, ending in .rs")
    target = out / source.name
    if identity(target) == identity(source):
        raise Fault(f"{target} is the source itself; choose another --out")
    with replacing(out, [source.name]) as workshop:
        require_no_extras(source, package_around(source))
        editions, _ = write_bundle(source, workshop / source.name, problem)

    print(f"{shell_path(source)}, in {shell_path(out)}:")
    list_file(target, where_to_send(editions))
    if problem:
        print(f"It passed all the stored cases of {visible(problem.name)}.")
    else:
        diff = f"python3 {shell_path(ROOT / 'scripts/diff.py')} --source {shell_path(target)}"
        std = "" if editions.judged_as == 2021 else f" --std {editions.judged_as}"
        print(f"Judge it on your folder of cases:\n  {diff}{std} --cases DIR")


def where_to_send(editions: Editions) -> str:
    judges = [judge for judge, takes in RUST_JUDGES.items() if takes.intersection(editions.good)]
    advice = f"send this as Rust: {', '.join(judges)}"
    if editions.bad:
        advice += f"; it fails as edition {' and '.join(map(str, editions.bad))}"
    return advice


def list_file(path: Path, use: str) -> None:
    print(f"  {visible(path.name):25} {path.stat().st_size:9,} bytes  {use}")


def main() -> int:
    parser = Parser(description=__doc__, epilog="Exit status: 0 all made and accepted, 2 a fault.")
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
    for problem in problems:
        problem.require_whole()
    out = Path(os.path.realpath(options.out))
    if any(out.is_relative_to(ROOT / kept) for kept in ("crates", "judge-data")):
        raise Fault(f"--out {options.out} is among the sources, which bundling could overwrite")

    if not options.source:
        if not options.problems:
            warn_of(WORKSPACE.left_out())
        bundle_problems(problems, options.out)
    elif len(options.problems) > 1:
        raise Fault("--source is one program, so it takes at most one PROBLEM")
    else:
        bundle_source(options.source, problems[0] if problems else None, options.out)
    return 0


if __name__ == "__main__":
    run_script(main)
