"""Writing answers and seeded cases, in a small workspace."""

import os
import re
import shutil

from ..harness import ADD, linux_only
from .workspace import DATA, MODULE, PORT, REFUSES_COMMAS, UNFINISHED, WorkspaceTest


class Generating(WorkspaceTest):
    def test_it_writes_missing_answers_and_keeps_a_persons(self):
        self.write({f"{DATA}/new.in": "1 1\n"})
        self.assertIn("add-two has no port", self.script("generate.py", status=1))

        theirs = {f"{DATA}/a/jury.ans": "9\n", f"{DATA}/b.out": "9\n", f"{DATA}/1.ans": "5\r\n"}
        self.write({**theirs, PORT: ADD, f"{DATA}/a/jury.in": "1 2\n", f"{DATA}/b.in": "1 2\n"})
        self.assertIn(f"stale: {DATA}/new.ans\n", self.script("generate.py", "--check", status=1))
        self.assertFalse((self.folder / DATA / "new.ans").exists())
        output = self.script("generate.py", status=1)
        kept = re.findall("(?m)^kept (.*): .*delete this file", output)
        self.assertEqual(kept, [f"{DATA}/a/jury.ans", f"{DATA}/b.out"])
        stored = {name: (self.folder / name).read_bytes().decode() for name in theirs}
        self.assertEqual((stored, self.read(f"{DATA}/new.ans")), (theirs, "2\n"))
        self.assertFalse((self.folder / DATA / "b.ans").exists())

    def test_a_kept_answer_is_compared_as_strictly_as_its_problem_asks(self):
        self.write({PORT: ADD, f"{DATA}/1.ans": " 5\n"})
        self.assertIn(f"kept {DATA}/1.ans", self.script("generate.py", status=1))
        for flags, status in (("space_change_sensitive", 1), ("case_sensitive", 0)):
            self.write({f"{DATA}/testdata.yaml": f"output_validator_flags: {flags}"})
            self.script("generate.py", status=status)

    def test_an_input_that_fails_strict_gets_no_answer(self):
        self.write({"crates/add-two/src/main.rs": REFUSES_COMMAS, PORT: "print(5)"})
        self.write({f"{DATA}/commas.in": "2,3\n", f"{DATA}/fine.in": "2 3\n"})
        self.assertEqual(
            self.script("generate.py", status=1),
            f"no answer for {DATA}/commas.in: it fails --strict\n  found a comma\n"
            f"wrote {DATA}/fine.ans\n",
        )
        self.assertFalse((self.folder / DATA / "commas.ans").exists())

    def test_nor_does_one_that_the_crate_crashes_on(self):
        self.write({"crates/add-two/src/main.rs": UNFINISHED, PORT: "print(5)"})
        self.write({f"{DATA}/new.in": "2 3\n"})
        output = self.script("generate.py", status=1)
        self.assertRegex(output, f"(?s)no answer for {DATA}/new.in: the crate failed.*not yet impl")
        self.assertIn("add-two: did not check 1 stored answer, since the crate failed", output)
        self.assertFalse((self.folder / DATA / "new.ans").exists())

    def test_a_fault_is_named_and_the_other_problems_go_on(self):
        self.add_problem("a-crate", main=REFUSES_COMMAS + "oops")
        self.add_problem("a-lost-crate")
        shutil.rmtree(self.folder / "crates/a-lost-crate")
        self.add_problem("a-port")
        self.add_problem("not-strict", main="oops")
        for name in os.listdir(self.folder / "judge-data"):
            port = "oops" if name == "a-port" else ADD
            self.write({f"judge-data/{name}/submissions/accepted/{name}.py": port})
            self.write({f"judge-data/{name}/data/new.in": "1 1\n"})
        output = self.script("generate.py", status=2)
        self.assertRegex(output, "(?s)a-crate: cargo could not build.*oops")
        self.assertIn("a-port.py failed on", output)
        withheld = re.findall("no answer for judge-data/(.*)/data/new.in: the crate failed", output)
        self.assertEqual(withheld, ["a-crate", "a-lost-crate"])
        answered = sorted(file.parts[-3] for file in self.folder.rglob("new.ans"))
        self.assertEqual(answered, ["add-two", "not-strict"])

    def test_a_file_that_is_left_out_is_named_even_if_the_port_fails(self):
        self.write({PORT: "oops", f"{DATA}/2.in.gz": ""})
        self.assertRegex(self.script("generate.py", status=2), "(?s)failed on.*unpack.*2.in.gz")

    def test_a_ports_failure_costs_that_answer_alone_and_its_last_words_are_shown_once(self):
        self.write(
            {PORT: "a, b = map(int, input().split())\nprint(a + b if b < 9 else exit('no'))"}
        )
        inputs = {"a": "1 1\n", "big": "1 10\n", "max": "1 99\n", "z": "2 2\n"}
        self.write({f"{DATA}/{name}.in": text for name, text in inputs.items()})
        self.write({f"{DATA}/max.ans": "100\n"})
        output = self.script("generate.py", status=2)
        self.assertEqual(re.findall(f"failed on {DATA}/(.*): exited", output), ["big.in", "max.in"])
        self.assertRegex(output, "big.in: .*\n  stderr ends with:\n    no\n.*max.in: .*\nwrote")
        answers = {file.stem: file.read_text() for file in (self.folder / DATA).glob("*.ans")}
        self.assertEqual(answers, {"1": "5\n", "a": "2\n", "max": "100\n", "z": "4\n"})

    def test_a_silent_failure_does_not_hide_a_later_ones_last_words(self):
        self.write({PORT: "exit(3 if input() == '2 3' else 'no')", f"{DATA}/2.in": "1 1\n"})
        self.assertIn("stderr ends with:\n    no\n", self.script("generate.py", status=2))

    @linux_only
    def test_a_write_that_fails_leaves_no_half_of_an_answer(self):
        # As good as a full disk, for generate.py alone: the parent of this port's watcher.
        port = """import os, resource
judge = int(open(f"/proc/{os.getppid()}/stat").read().rpartition(")")[2].split()[1])
resource.prlimit(judge, resource.RLIMIT_FSIZE, (5000, 5000))
print("5" if input() == "2 3" else "9" * 9999)"""
        self.write({PORT: port, f"{DATA}/long.in": "9 9\n"})
        self.assertIn(f"{DATA}/long.ans: File too large", self.script("generate.py", status=2))
        self.assertEqual(sorted(os.listdir(self.folder / DATA)), ["1.ans", "1.in", "long.in"])

    def test_the_cases_are_guarded_while_a_seeded_input_that_was_lost_is_made_again(self):
        one_seed = "    def seeded_inputs(self): return {'random-1': ['1', '2']}"
        self.write({"scripts/puzzles/add_two.py": MODULE + one_seed})
        self.write({f"{DATA}/secret/random-1.ans": "3\n"})
        self.write({PORT: f"open('{DATA}/1.ans', 'w').write('lost')\n{ADD}"})
        self.assertIn(f"put back: {DATA}/1.ans", self.script("generate.py", status=2))
        self.write({PORT: ADD})
        output = self.script("generate.py", status=0)
        self.assertEqual(output, f"wrote {DATA}/secret/random-1.in\n")

    def test_it_is_what_a_lone_stored_input_is_told_to_run(self):
        self.write({f"{DATA}/new.in": "", "mine/new.in": ""})
        self.assertIn("or add a port and run scripts/generate.py\n", self.diff(status=2))
        self.write({PORT: ADD})
        for command in (["diff.py"], ["diff.py", "add-two", f"--cases={DATA}"], ["bundle.py"]):
            output = self.script(*command, status=2)
            self.assertIn("beside it; write it, or run scripts/generate.py\n", output)
        self.assertIn("give --reference", self.diff("add-two", "--cases=mine", status=2))

    def test_a_seeded_case_is_written_again_and_what_was_there_survives(self):
        one_seed = "    def seeded_inputs(self): return {'random-1': ['1', '2']}"
        self.write({"scripts/puzzles/add_two.py": MODULE + one_seed, PORT: ADD})
        seeded = f"{DATA}/secret/random-1"
        self.write({f"{seeded}.in": "4 4\n", f"{seeded}.ans": "8\n"})
        output = self.script("generate.py", "--check", status=1)
        self.assertEqual(output, f"stale: {seeded}.in\nstale: {seeded}.ans\n")
        self.script("generate.py", status=0)
        endings = ".in", ".ans", ".in.changed-1~", ".ans.changed-1~"
        texts = [self.read(seeded + ending) for ending in endings]
        self.assertEqual(texts, ["1 2\n", "3\n", "4 4\n", "8\n"])
        self.assertEqual(self.script("generate.py", "--check", status=0), "")

        self.write({f"{seeded}.in": "2 1\n"})  # With the same answer.
        self.assertEqual(self.script("generate.py", "--check", status=1), f"stale: {seeded}.in\n")
