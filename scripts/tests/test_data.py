"""The stored cases: valid and reproducible."""

import builtins
import re
import shlex
import shutil
import subprocess

from puzzles import ROOT

from .harness import PROBLEMS, CopyTest, ScriptTest


class Data(ScriptTest):
    def test_every_case_passes_strict(self):
        for name, problem in PROBLEMS.items():
            strict = shlex.join(problem.solution().given("--strict").command)
            self.diff(name, "--cmd", strict, "--compare=exact", status=0)

    def test_the_uva_cases_reach_every_answer_and_the_bound(self):
        answers = [file.read_text() for file in PROBLEMS["back-to-8-queens"].folder.rglob("*.ans")]
        self.assertEqual(set(re.findall(r": (\d)", "".join(answers))), set("01234567"))
        self.assertEqual(max(text.count("\n") for text in answers), 999)


class Generator(CopyTest):
    def test_it_reproduces_every_file_and_finds_the_ones_that_were_changed(self):
        secret = "judge-data/dancing-queens/data/secret"
        self.append(f"{secret}/random-1.in", "\n")
        self.write({f"{secret}/centre.ans": "0\n"})
        output = self.script("generate.py", "--check", status=1)
        self.assertEqual(output, f"stale: {secret}/random-1.in\nstale: {secret}/centre.ans\n")
        self.assertEqual((self.root / secret / "centre.ans").read_text(), "0\n")


class Ports(ScriptTest):
    def test_the_c_port_is_clean_as_ansi_c_and_as_cpp11(self):
        strict = ["cc", "-pedantic", "-Wall", "-Wextra", "-Werror", "-fsyntax-only"]
        languages = [["-ansi"], ["-xc++", "-std=c++11"]] if shutil.which("c++") else [["-ansi"]]
        for language in languages:
            command = [*strict, *language, PROBLEMS["back-to-8-queens"].port]
            self.assertEqual(subprocess.run(command, check=False).returncode, 0)

    def test_checkio_can_load_the_pawn_port_with_no_import_allowed(self):
        scope = {"__name__": "solution", "__builtins__": {**vars(builtins), "__import__": None}}
        exec(PROBLEMS["pawn-brotherhood"].port.read_text(), scope)
        self.assertEqual(scope["safe_pawns"]({"b4", "d4", "f4", "c3", "e3", "g5", "d2"}), 6)


class Layout(ScriptTest):
    def test_the_general_judge_names_no_puzzle(self):
        files = list((ROOT / "scripts" / "localjudge").rglob("*.py"))
        self.assertTrue(files)
        for file in files:
            self.assertNotRegex(file.read_text().lower(), r"queen|\bpawn|chess|puzzle|bundl", file)
