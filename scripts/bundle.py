#!/usr/bin/env python3
"""Turns each binary into files that judges accept, and runs them on the stored cases first."""

import shutil
from dataclasses import astuple
from pathlib import Path

from bundling.submissions import Products, make_products
from localjudge.escaping import shell_path
from localjudge.exiting import Fault, Parser, run_script
from localjudge.problem import select_problems
from puzzles import PUZZLES, ROOT, Puzzle


def remove_files(places: list[Products]) -> None:
    for place in places:
        for path in filter(Path.is_file, astuple(place)):
            path.unlink()


def publish(made: Products, place: Products) -> None:
    for source, target in zip(astuple(made), astuple(place), strict=True):
        if source.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
            shutil.copymode(source, target)


def print_destinations(problem: Puzzle, place: Products, why_not_static: str | None) -> None:
    for path, destination in (
        (place.rust, "Rust: Kattis, DOMjudge, DMOJ, CSES, Codeforces"),
        (place.static, "static executable: judges that take Linux binaries"),
        (place.port, f"a port, not the Rust: {problem.home_judge}"),
        (place.package, "problem package: to load into an ICPC/Kattis-style judge"),
    ):
        if path.exists():
            print(f"  {path.name:20} {path.stat().st_size:9,} bytes  {destination}")
        else:
            print(f"  no static executable: {why_not_static}")


def main() -> int:
    parser = Parser(description=__doc__, epilog="Exit status: 0 all made and accepted, 2 a fault.")
    add = parser.add_argument
    add(
        "problems",
        nargs="*",
        metavar="PROBLEM",
        help=f"{', '.join(p.name for p in PUZZLES)} (default: all)",
    )
    default = ROOT / "target" / "submit"
    add("--out", metavar="DIR", type=Path, default=default, help="(default: target/submit)")
    options = parser.parse_intermixed_args()
    problems = select_problems(options.problems, PUZZLES)
    if any(options.out.resolve().is_relative_to(ROOT / kept) for kept in ("crates", "judge-data")):
        raise Fault(f"--out {options.out} is among the sources, which bundling could overwrite")

    # Neither an earlier run's files nor half of this run's may look ready after a failure.
    places = [Products.of(problem, options.out) for problem in problems]
    remove_files(places)
    results = [make_products(problem) for problem in problems]
    try:
        for (made, _), place in zip(results, places, strict=True):
            publish(made, place)
    except BaseException:
        remove_files(places)
        raise

    for problem, place, (_, why_not_static) in zip(problems, places, results, strict=True):
        print(f"{problem.name}, in {shell_path(options.out)}:")
        print_destinations(problem, place, why_not_static)
    print("Each Rust file, executable and port passed all its stored cases.")
    return 0


if __name__ == "__main__":
    run_script(main)
