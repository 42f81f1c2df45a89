"""The stored cases: valid and reproducible."""

import builtins
import re
import runpy
import shlex
import shutil
import subprocess
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from itertools import chain, islice, product
from operator import ne
from random import Random

import generate
from localjudge.commands.stress_options import USUAL_RUNS
from puzzles import ROOT

from .harness import PROBLEMS, ScriptTest


class Data(ScriptTest):
    def test_every_case_passes_strict(self):
        for name, problem in PROBLEMS.items():
            strict = shlex.join(problem.solution().given("--strict").command)
            self.diff(name, "--cmd", strict, "--compare=exact", status=0)

    def test_the_uva_cases_reach_every_answer_and_the_bound(self):
        answers = [file.read_text() for file in PROBLEMS["back-to-8-queens"].folder.rglob("*.ans")]
        self.assertEqual(set(re.findall(r": (\d)", "".join(answers))), set("01234567"))
        self.assertEqual(max(text.count("\n") for text in answers), 999)

    def test_the_pawn_cases_catch_a_wrap_between_files_a_and_h_on_every_rank(self):
        inputs = PROBLEMS["pawn-brotherhood"].data.rglob("*.in")
        none_is_safe = [f.read_text() for f in inputs if f.with_suffix(".ans").read_text() == "0\n"]
        # A shift without its mask lands on the same rank, or one or two up.
        for a, h in product(range(1, 9), repeat=2):
            if abs(a - h) <= 2:
                is_caught = any(f"a{a}" in text and f"h{h}" in text for text in none_is_safe)
                self.assertTrue(is_caught, f"a{a} with h{h}")

    def test_the_ports_and_seeds_reproduce_every_file(self):
        for problem in PROBLEMS.values():
            with redirect_stdout(StringIO()) as said, redirect_stderr(said):
                status = generate.update(problem, check_only=True)
            self.assertEqual((status, said.getvalue()), (0, ""))


class RandomInputs(ScriptTest):
    def default_runs(self, name):
        """The inputs of a stress test, for each of several seeds."""
        for seed in range(-2, 8):
            random = Random(seed)
            yield (PROBLEMS[name].draw(random) for _ in range(USUAL_RUNS))

    def test_each_stress_test_has_every_number_of_safe_pawns(self):
        safe_pawns = runpy.run_path(PROBLEMS["pawn-brotherhood"].port)["safe_pawns"]
        for inputs in self.default_runs("pawn-brotherhood"):
            answers = Counter()
            for pawns in inputs:
                self.assertRegex(" ".join(pawns), r"^[a-h][1-8]( [a-h][1-8]){0,7}$")
                self.assertEqual(len(set(pawns)), len(pawns))
                answers[safe_pawns(set(pawns))] += 1
            # So often that no seed misses one.
            self.assertGreaterEqual(min(answers[answer] for answer in range(8)), 10)

    def test_and_every_number_of_queens_to_move(self):
        peaceful = PROBLEMS["back-to-8-queens"].data / "secret/all-92-arrangements.in"
        arrangements = [line.split() for line in peaceful.read_text().splitlines()]
        for inputs in self.default_runs("back-to-8-queens"):
            cases = [case.split() for case in islice(chain.from_iterable(inputs), USUAL_RUNS)]
            answers = {min(sum(map(ne, case, goal)) for goal in arrangements) for case in cases}
            self.assertEqual(answers, set(range(8)))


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
