"""The examples in the README and the manual run, and show real output."""

import re
import shutil
import subprocess

from puzzles import ROOT

from .harness import ADD, PROBLEMS, ScriptTest

SUM_RS = """fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    println!("{}", line.split(' ').map(|word| word.parse::<u8>().unwrap()).sum::<u8>());
}"""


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
        manual = re.sub(
            r"(?s)## Solve a new chess puzzle.*?\n## ", "", manual
        )  # It has its own test.
        commands = re.findall(r"(?m)^(?:python3 .*)?scripts/(?:diff|stress)\.py[^#\n]*", manual)
        self.assertGreater(len(commands), 10)
        printed = ""
        for command in commands:
            command += " --save found" * ("stress" in command)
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
