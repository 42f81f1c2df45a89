#!/usr/bin/env python3
"""Writes the seeded random inputs, and every secret case's answer from the problem's port."""

from pathlib import Path
from random import Random

from judging.problems import PROBLEMS, Problem
from judging.script import Parser, run_script, scratch
from judging.solutions import build
from judging.text import shell_path
from judging.verdicts import record_answer


def seeded_inputs(problem: Problem) -> dict[str, str]:
    def draw(seed: int, times: int) -> list[list[str]]:
        random = Random(seed)
        return [problem.inputs.draw(random) for _ in range(times)]

    # The larger of two draws, since the smallest inputs are already cases of their own.
    drawn = {f"random-{seed}": max(draw(seed, 2), key=len) for seed in range(1, 9)}
    if problem.answers_line_by_line:
        drawn["random-999-cases"] = [case for cases in draw(999, 50) for case in cases][:999]
    return {name: problem.inputs.text(items) for name, items in drawn.items()}


def main() -> int:
    parser = Parser(description=__doc__)
    parser.add_argument(
        "--check", action="store_true", help="write nothing; exit 1 if any is stale"
    )
    check_only = parser.parse_args().check
    answer, stale = scratch() / "answer", []

    def update(path: Path, content: bytes) -> None:
        if not path.exists() or path.read_bytes() != content:
            stale.append(path)
            print("stale:" if check_only else "wrote", shell_path(path))
            if not check_only:
                path.write_bytes(content)

    for problem in PROBLEMS.values():
        secret, port = problem.folder / "data" / "secret", build(problem.port)
        for name, text in seeded_inputs(problem).items():
            update(secret / f"{name}.in", text.encode())
        for path in sorted(secret.glob("*.in")):
            record_answer(port.command, path, answer)
            update(path.with_suffix(".ans"), answer.read_bytes())
    return 1 if check_only and stale else 0


if __name__ == "__main__":
    run_script(main)
