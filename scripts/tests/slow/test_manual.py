"""The manual's examples run, and show real output."""

import re
import subprocess

from puzzles import ROOT

from ..harness import ADD, PROBLEMS, ScriptTest

SUM_RS = """fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    println!("{}", line.split(' ').map(|word| word.parse::<u8>().unwrap()).sum::<u8>());
}"""


class Manual(ScriptTest):
    def test_every_example_of_judging_runs_and_every_report_shown_is_real(self):
        wrong = PROBLEMS["back-to-8-queens"].folder / "submissions/wrong_answer/misses_a_diagonal.c"
        self.write({"mine.c": wrong.read_text(), "check.py": "", "gen.py": "print(1, 2)"})
        self.write(dict.fromkeys(("sum.py", "slow.py", "class/a.py"), ADD))
        self.write({"fast.py": "print(0)", "class/b.py": "print('read', input()); print(5)"})
        for name, given, answer in (("1", "10 2\n", "12\n"), ("2", "2 3\n", "5\n")):
            self.write({f"{folder}/{name}.in": given for folder in ("tests", "inputs")})
            self.write({f"{day}/{name}.out": answer for day in ("monday", "tuesday")})
            self.write({f"tests/{name}.ans": answer, f"mine/{name}.out": answer})
        self.write({"round/Cargo.toml": '[package]\nname = "round"\nversion = "0.1.0"'})
        self.write(dict.fromkeys(("round/src/bin/a.rs", "sum.rs"), SUM_RS))
        (self.folder / "scripts").symlink_to(ROOT / "scripts")

        manual = (ROOT / "scripts/README.md").read_text(encoding="utf-8")
        # Knight Moves has a test of its own.
        manual = re.sub(r"(?s)## Solve a new chess puzzle.*?\n## ", "", manual)
        commands = re.findall(r"(?m)^(?:python3 .*)?scripts/(?:diff|stress)\.py[^#\n]*", manual)
        self.assertGreater(len(commands), 10)
        printed = ""
        for command in commands:
            if "stress" in command:
                command += " --save found"
            ran = subprocess.run(
                command, shell=True, cwd=self.folder, capture_output=True, text=True
            )
            fails = re.search("mine.c|class|fast.py", command)
            self.assertEqual(ran.returncode, 1 if fails else 0, ran)
            printed += ran.stdout

        def timeless(text):
            text = text.replace(f" --manifest-path {ROOT}/Cargo.toml", "").replace(f"{ROOT}/", "")
            return re.sub(r"\d\.\d{3} s", "", text)

        for shown in re.findall(r"(?s)```text\n(.*?)```", manual):
            self.assertIn(timeless(shown), timeless(printed))

    def test_the_loop_judges_a_whole_round_and_fails_if_any_problem_does(self):
        manual = (ROOT / "scripts/README.md").read_text(encoding="utf-8")
        [loop] = re.findall(r"(?s)```sh\n(status=0.*?)```", manual)
        (self.folder / "scripts").symlink_to(ROOT / "scripts")
        for name in "ab":
            self.write({f"{name}.rs": SUM_RS, f"cases/{name}/1.in": "2 3\n"})
        for answer, status in (("6\n", 1), ("5\n", 0)):
            self.write({"cases/a/1.ans": answer, "cases/b/1.ans": "5\n"})
            ran = subprocess.run(["bash", "-ec", loop], cwd=self.folder, capture_output=True)
            self.assertEqual(ran.returncode, status, ran)
        outcomes = re.findall("Passed|Failed", self.read("round.md"))
        self.assertEqual(outcomes, ["Failed", "Passed", "Passed", "Passed"])
