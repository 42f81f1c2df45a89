"""The README's examples show real output."""

import os
import re
import subprocess

from puzzles import ROOT

from .harness import PROBLEMS, ScriptTest


class Readme(ScriptTest):
    def test_every_example_prints_what_is_shown(self):
        [binary] = self.our_programs()["dancing-queens"].command
        readme = (ROOT / "README.md").read_text(encoding="utf-8")
        examples = re.findall(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", readme, re.MULTILINE)
        self.assertGreaterEqual(len(examples), len(PROBLEMS))
        for command, shown in examples:
            command = command.replace("target/release", os.path.dirname(binary))
            ran = subprocess.run(command, shell=True, cwd=ROOT, capture_output=True, text=True)
            self.assertEqual(ran.stdout + ran.stderr, shown, command)
