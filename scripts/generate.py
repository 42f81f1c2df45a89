#!/usr/bin/env python3
"""Writes the seeded random inputs, and every secret case's answer from the problem's port."""

from pathlib import Path

from localjudge.commands.parsing import Parser
from localjudge.running.limits import Limits
from localjudge.running.programs import record
from localjudge.solutions.compiling import Settings
from localjudge.solutions.languages import build
from localjudge.support.lifetime import run_script, scratch
from localjudge.support.text import shell_path
from puzzles import PUZZLES


def main() -> int:
    parser = Parser(description=__doc__)
    text = "write nothing; exit 1 if any is stale"
    parser.add_argument("--check", action="store_true", help=text)
    check_only = parser.parse_args().check
    answer, stale = scratch() / "answer", []

    def update(path: Path, content: bytes) -> None:
        if not path.exists() or path.read_bytes() != content:
            stale.append(path)
            print("stale:" if check_only else "wrote", shell_path(path))
            if not check_only:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)

    for problem in PUZZLES:
        secret, port = problem.folder / "data" / "secret", build(problem.port, Settings())
        for name, items in problem.seeded_inputs().items():
            update(secret / f"{name}.in", problem.text(items).encode())
        for path in sorted(secret.glob("*.in")):
            record(port, path, answer, Limits(), str(path))
            update(path.with_suffix(".ans"), answer.read_bytes())
    return 1 if check_only and stale else 0


if __name__ == "__main__":
    run_script(main)
