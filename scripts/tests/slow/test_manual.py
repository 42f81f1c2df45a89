"""The manual's examples run and show real output, and its Knight Moves is right."""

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
        manual = re.sub(r"(?s)## Solve a new chess puzzle.*?(\n## |\Z)", "", manual)
        commands = re.findall(r"(?m)^(?:python3 .*)?scripts/(?:diff|stress)\.py[^#\n]*", manual)
        self.assertGreater(len(commands), 10)
        printed = ""
        for command in commands:
            if command.strip() == "scripts/diff.py":
                command += " ".join(PROBLEMS)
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
