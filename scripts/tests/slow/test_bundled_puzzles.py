"""What bundle.py makes for the puzzles. It runs once, and these tests share its files."""

import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from random import Random

from puzzles import ROOT

from ..harness import PROBLEMS, RUST_EDITIONS, ScriptTest, linux_only

PAWNS = "pawn-brotherhood"
WITH_A_SHORT_FILE = [problem for problem in PROBLEMS.values() if problem.example.exists()]


def damaged(text, random):
    """With a slip or two: at one place, wherever some character stands, or at each line end."""
    for _ in range(random.randint(1, 2)):
        at = random.randrange(len(text) + 1)
        new = random.choice(["", "", " ", "\n", *" \n\r\t\f\u00a0\u2003\ufeff,'\"{}[]Qq_.aBi0189+"])
        retyped = text.replace(text[at : at + 1], new)
        slipped = text[:at] + new + text[at + random.randint(0, 1) :]
        padded = text.replace("\n", random.choice([new + "\n", "\n" + new]))
        text = random.choice([retyped, slipped, padded])
    return text


class Puzzles(ScriptTest):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        # CI names a folder, and goes on to try the same files on judges' old tools.
        cls.out = Path(os.environ.get("KEEP_BUNDLES_IN", folder.name))
        command = [sys.executable, ROOT / "scripts/bundle.py", *PROBLEMS, "--out", cls.out]
        cls.listing = subprocess.check_output(command, text=True)

    def test_the_listing_says_where_each_file_goes(self):
        self.assertRegex(self.listing, rf"{PAWNS}, in .*:\n  {PAWNS}.rs .* send this .* DOMjudge")
        self.assertRegex(self.listing, rf"{PAWNS}.py +\d+ bytes  a port, not the Rust: CheckiO")
        self.assertRegex(self.listing, rf"-short.rs .* from crates/chess-core/examples/{PAWNS}.rs")

    def test_no_rust_file_has_a_warning_in_any_edition(self):
        for file in self.out.glob("*.rs"):
            for year in RUST_EDITIONS:
                command = ["rustc", file, f"--edition={year}", "--emit=metadata"]
                ran = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
                self.assertEqual((ran.returncode, ran.stderr), (0, ""))

    def test_a_whole_binary_holds_only_what_it_uses(self):
        for name in PROBLEMS:
            whole = (self.out / f"{name}.rs").read_text()
            self.assertLess(len(whole), 48_000)
            self.assertNotRegex(whole, r"allow\(|pub mod chess_core|cfg.test|mod testing")
        pawns = (self.out / f"{PAWNS}.rs").read_text()
        self.assertNotRegex(pawns, "ARRANGEMENTS|fn queen|BitXor|CaseLines|const A1")

    @linux_only
    def test_an_executable_is_static_and_stripped(self):
        static = self.out / PAWNS
        self.assertEqual(subprocess.check_output([static], input=b"b2 c3"), b"1\n")
        sections = subprocess.check_output(["readelf", "--sections", static], text=True)
        self.assertNotRegex(sections, r"\.interp|\.dynamic|\.symtab")

    def test_a_short_file_is_its_example_in_at_most_200_lines(self):
        for problem in WITH_A_SHORT_FILE:
            short = (self.out / f"{problem.name}-short.rs").read_text()
            self.assertTrue(short.startswith(problem.example.read_text()))
            self.assertLessEqual(short.count("\n"), 200)
            self.assertNotRegex(short, r"allow\(|pub mod chess_core")

    def test_where_the_binary_answers_a_short_file_agrees_or_panics(self):
        for problem in WITH_A_SHORT_FILE:
            short = self.folder / problem.name
            subprocess.run(["rustc", self.out / f"{short.name}-short.rs", "-o", short], check=True)
            self.check_samples_as_people_save_them(problem, short)
            self.check_never_another_number(problem, short)

    def check_samples_as_people_save_them(self, problem, short):
        for sample in problem.folder.glob("data/sample/*.in"):
            text, answer = sample.read_bytes(), sample.with_suffix(".ans").read_bytes()
            spaced = b"\n" + text.replace(b"\n", b"\n \n")
            tabbed = b"\t" + text.replace(b" ", b"\t").replace(b"\n", b"\t\n\t")
            for saved in (text.replace(b"\n", b" \r\n"), text.rstrip(), spaced, tabbed):
                self.assertEqual(subprocess.check_output([short], input=saved), answer, saved)

    def check_never_another_number(self, problem, short):
        binary, random, answered = problem.solution().command, Random(1), 0
        texts = [problem.text(problem.draw(random)[:11]) for _ in range(20)]
        inputs = [damaged(random.choice(texts), random).encode() for _ in range(400)]
        for given in inputs:
            ran = subprocess.run([short], input=given, capture_output=True, env={})
            right = subprocess.run(binary, input=given, capture_output=True)
            self.assertIn(ran.returncode, (0, 101), given)  # It answers or it panics.
            if ran.returncode == right.returncode == 0:
                self.assertEqual(ran.stdout, right.stdout, given)
                answered += 1
        self.assertTrue(20 < answered < 380, f"the inputs are one-sided: {answered} answered")

    def test_a_package_has_the_problem_and_its_rust_files(self):
        for problem in PROBLEMS.values():
            self.check_package(problem)

    def check_package(self, problem):
        with zipfile.ZipFile(self.out / f"{problem.name.replace('-', '')}.zip") as package:
            files = {name: package.read(name) for name in package.namelist()}
        for path in problem.folder.rglob("*.*"):
            self.assertEqual(files.pop(str(path.relative_to(problem.folder))), path.read_bytes())
        for path in self.out.glob(f"{problem.name}*.rs"):
            self.assertEqual(files.pop(f"submissions/accepted/{path.name}"), path.read_bytes())
        self.assertIn(
            b"time_limit: " + files.pop(".timelimit"),
            (problem.folder / "problem.yaml").read_bytes(),
        )
        self.assertIn(b"## Input", files.pop("problem.txt"))
        flags = (problem.folder / "data/testdata.yaml").read_bytes()
        self.assertEqual(
            files, {f"data/{group}/testdata.yaml": flags for group in ("sample", "secret")}
        )
