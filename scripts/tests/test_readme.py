"""The README's examples show real output, and the manual's Knight Moves is right."""

import re
import shutil
import subprocess

from puzzles import ROOT

from .harness import PROBLEMS, ScriptTest


class Readme(ScriptTest):
    def test_every_example_prints_what_is_shown(self):
        for problem in PROBLEMS.values():
            shutil.copy(problem.solution().command[0], self.folder)
        readme = (ROOT / "README.md").read_text(encoding="utf-8")
        examples = re.findall(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", readme, re.MULTILINE)
        self.assertGreaterEqual(len(examples), 5)
        for command, shown in examples:
            command = command.replace("target/release", str(self.folder))
            ran = subprocess.run(command, shell=True, cwd=ROOT, capture_output=True, text=True)
            self.assertEqual(ran.stdout + ran.stderr, shown, command)


class KnightMoves(ScriptTest):
    def test_the_manuals_commands_lead_to_a_bundle_that_is_right_on_every_pair(self):
        manual = (ROOT / "scripts/README.md").read_text(encoding="utf-8")
        section = manual.partition("## Solve a new chess puzzle")[2].partition("\n## ")[0]
        for name, code in re.findall(r"(?s)```python\n# (\S+)(.*?)```", section):
            self.write({name: "#" + code})
        for name in ("scripts", "crates"):
            (self.folder / name).symlink_to(ROOT / name)
        [commands] = re.findall(r"(?s)```sh\n(.*?)```", section)
        ran = subprocess.run(["sh", "-ec", commands], cwd=self.folder, capture_output=True)
        self.assertEqual(ran.returncode, 0, ran)
        self.assertRegex(ran.stdout, b"(?s)1 passed.*No disagreement.*knight.rs .* send this")

        squares = [file + rank for file in "abcdefgh" for rank in "12345678"]
        given = answer = ""
        for start in squares:
            for end, moves in knight_distances(start, squares).items():
                given += f"{start} {end}\n"
                answer += f"To get from {start} to {end} takes {moves} knight moves.\n"
        self.assertEqual(given.count("\n"), 4096)
        self.write({"all/pairs.in": given, "all/pairs.ans": answer})
        self.diff("--cases=all", "--source=submit/knight.rs", "--compare=exact", status=0)


def knight_distances(start, squares):
    distances, queue = {start: 0}, [start]
    for here in queue:
        for there in squares:
            across, up = (ord(a) - ord(b) for a, b in zip(here, there))
            if abs(across * up) == 2 and there not in distances:
                distances[there] = distances[here] + 1
                queue.append(there)
    return distances
