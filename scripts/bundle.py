#!/usr/bin/env python3
"""Turns each binary into files that judges accept, and runs them on the stored cases first."""

import os
from pathlib import Path

from bundling.out_folder import replacing
from bundling.submissions import Submissions, builds, why_not_static, write_all, write_in_one_of
from localjudge.commands.parsing import Once, Parser, problem_help
from localjudge.problem import select_problems
from localjudge.running.parallel import CORES, in_parallel
from localjudge.solutions.compiling import RUST
from localjudge.support.faults import Fault
from localjudge.support.files import identity
from localjudge.support.lifetime import run_script
from localjudge.support.text import shell_path, visible
from puzzles import PUZZLES, ROOT, Puzzle

RUST_JUDGES = {
    "Kattis": {2021},
    "DOMjudge": {2015},
    "DMOJ": {2021},
    "CSES": {2021},
    "Codeforces": {2021, 2024},
}


def bundle_puzzles(puzzles: list[Puzzle], out: Path) -> None:
    names = [file.name for puzzle in puzzles for file in Submissions.of(puzzle, out)]
    with replacing(out, names) as workshop:
        why_not = why_not_static()
        in_parallel(lambda puzzle: write_all(puzzle, workshop, static=not why_not), puzzles, CORES)

    for puzzle in puzzles:
        print(f"{puzzle.name}, in {shell_path(out)}:")
        place = Submissions.of(puzzle, out)
        list_file(place.short, f"send this as Rust: {', '.join(RUST_JUDGES)}")
        list_file(place.port, f"a port, not the Rust: {puzzle.home_judge}")
        list_file(place.rust, "Rust: the whole binary, options and all; needs rustc 1.75")
        list_file(place.static, "static executable: judges that take Linux binaries")
        if why_not:
            print(f"  no static executable: {why_not}")
        list_file(place.package, "problem package: to load into an ICPC/Kattis-style judge")
    print("A short file comes from crates/chess-core/examples/, and not from its binary's crate.")
    print("Each Rust file, executable and port passed all its stored cases.")


def bundle_source(source: Path, puzzle: Puzzle | None, out: Path) -> None:
    if source.suffix != ".rs" or not source.is_file():
        raise Fault(f"{source}: expected a Rust file, ending in .rs")
    target = out / source.name
    if identity(target) == identity(source):
        raise Fault(f"{target} is the source itself; choose another --out")
    knows_2024, _ = RUST.try_standard("2024")
    editions = [2015, 2021, 2024] if knows_2024 else [2015, 2021]
    with replacing(out, [source.name]) as workshop:
        made = workshop / source.name
        edition = write_in_one_of(editions[1:], source, made, puzzle)
        good = {other for other in editions if other == edition or builds(made, other)}

    judges = ", ".join(judge for judge, its_own in RUST_JUDGES.items() if its_own & good)
    bad = " and ".join(str(other) for other in editions if other not in good)
    print(f"{shell_path(source)}, in {shell_path(out)}:")
    list_file(target, f"send this as Rust: {judges}" + (bad and f"; it fails as edition {bad}"))
    if puzzle:
        print(f"It passed all the stored cases of {puzzle.name}.")
    else:
        diff = f"python3 {shell_path(ROOT / 'scripts/diff.py')} --source {shell_path(target)}"
        std = "" if edition == 2021 else f" --std {edition}"
        print(f"Judge it on your folder of cases:\n  {diff}{std} --cases DIR")


def list_file(path: Path, use: str) -> None:
    if path.exists():
        print(f"  {visible(path.name):25} {path.stat().st_size:9,} bytes  {use}")


def main() -> int:
    parser = Parser(description=__doc__, epilog="Exit status: 0 all made and accepted, 2 a fault.")
    add = parser.add_argument
    add("problems", nargs="*", metavar="PROBLEM", help=f"{problem_help(PUZZLES)} (default: all)")
    text = "bundle your own program on chess_core instead; with a PROBLEM, judge it too"
    add("--source", metavar="FILE.rs", type=Path, action=Once, help=text)
    default = ROOT / "target" / "submit"
    add("--out", metavar="DIR", type=Path, default=default, help="(default: target/submit)")
    options = parser.parse_intermixed_args()
    puzzles = select_problems(options.problems, PUZZLES)
    out = Path(os.path.realpath(options.out))
    if any(out.is_relative_to(ROOT / kept) for kept in ("crates", "judge-data")):
        raise Fault(f"--out {options.out} is among the sources, which bundling could overwrite")

    if not options.source:
        bundle_puzzles(puzzles, options.out)
    elif len(options.problems) > 1:
        raise Fault("--source is one program, so it takes at most one PROBLEM")
    else:
        bundle_source(options.source, puzzles[0] if options.problems else None, options.out)
    return 0


if __name__ == "__main__":
    run_script(main)
