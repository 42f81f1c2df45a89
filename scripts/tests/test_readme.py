"""The README's examples show real output."""

import os
import re
import subprocess

from puzzles import ROOT

from .harness import PROBLEMS, ScriptTest


class Readme(ScriptTest):
    def test_every_example_prints_what_is_shown(self):
        [folder] = {os.path.dirname(p.solution().command[0]) for p in PROBLEMS.values()}
        readme = (ROOT / "README.md").read_text(encoding="utf-8")
        examples = re.findall(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", readme, re.MULTILINE)
        self.assertGreaterEqual(len(examples), 5)
        for command, shown in examples:
            command = command.replace("target/release", folder)
            ran = subprocess.run(command, shell=True, cwd=ROOT, capture_output=True, text=True)
            self.assertEqual(ran.stdout + ran.stderr, shown, command)
