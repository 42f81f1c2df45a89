"""The README's examples show real output."""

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
