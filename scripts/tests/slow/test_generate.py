"""Writing answers and seeded cases, in a small workspace."""

import os
import re
import shutil

from ..harness import ADD, linux_only
from .workspace import DATA, MODULE, ONE_SEED, PORT, REFUSES_COMMAS, UNFINISHED, WorkspaceTest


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
        self.write({"scripts/puzzles/add_two.py": MODULE + ONE_SEED})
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
        self.write({"scripts/puzzles/add_two.py": MODULE + ONE_SEED, PORT: ADD})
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

    def test_a_file_that_is_written_again_keeps_its_permissions_and_a_link_stays_one(self):
        self.write({"scripts/puzzles/add_two.py": MODULE + ONE_SEED, PORT: ADD})
        self.write({f"{DATA}/secret/random-1.in": "4 4\n", "far.txt": "8\n"})
        given, answer = (self.folder / DATA / f"secret/random-1{end}" for end in (".in", ".ans"))
        answer.symlink_to(self.folder / "far.txt")
        given.chmod(0o600)
        answer.chmod(0o775)
        self.script("generate.py", status=0)
        self.assertEqual([file.stat().st_mode & 0o777 for file in (given, answer)], [0o600, 0o775])
        self.assertEqual((answer.is_symlink(), self.read("far.txt")), (True, "3\n"))

    def test_it_takes_the_problems_that_are_named(self):
        for name in ("a", "b", "c"):
            self.add_problem(name)
            self.write({f"judge-data/{name}/submissions/accepted/{name}.py": ADD})
            self.write({f"judge-data/{name}/data/new.in": "1 1\n"})
        self.assertIn("no problem is called 'd'", self.script("generate.py", "a", "d", status=2))
        self.assertEqual(
            self.script("generate.py", "a", "--check", "c", status=1).count("stale"), 2
        )
        self.script("generate.py", "a", "c", status=0)
        answered = sorted(file.parts[-3] for file in self.folder.rglob("new.ans"))
        self.assertEqual(answered, ["a", "c"])


class Validating(WorkspaceTest):
    def validator(self, code):
        self.write({"judge-data/add-two/output_validator/v.py": f"import sys\n{code}"})

    def setUp(self):
        super().setUp()
        self.write({"scripts/puzzles/add_two.py": MODULE + ONE_SEED, PORT: ADD})

    def test_an_answer_that_it_rejects_is_not_stored_and_nor_is_its_seeded_input(self):
        self.validator("if int(input()) < 4: print('too low', *sys.argv[4:]); exit(43)\nexit(42)")
        self.write({f"{DATA}/low.in": "1 1\n", f"{DATA}/right.in": "4 4\n"})
        self.write({f"{DATA}/secret/testdata.yaml": "output_validator_flags: here"})
        rejects = "the validator rejects the port's\n  validator: too low"
        for flags in (["--check"], []):
            output = self.script("generate.py", *flags, status=1)
            self.assertIn(f'no answer for {DATA}/low.in: {rejects}\n  output: "2\\n"\n', output)
            self.assertIn(f"no answer for {DATA}/secret/random-1.in: {rejects} here\n", output)
        self.assertEqual(os.listdir(self.folder / DATA / "secret"), ["testdata.yaml"])
        answers = {file.stem: file.read_text() for file in (self.folder / DATA).glob("*.ans")}
        self.assertEqual(answers, {"1": "5\n", "right": "8\n"})

    def test_it_gets_the_input_and_a_copy_of_the_answer_and_cannot_change_what_is_stored(self):
        for name in ("1.in", "1.ans"):
            (self.folder / DATA / name).unlink()
        self.validator(
            "assert [open(name).read() for name in sys.argv[1:3]] == ['1 2\\n', '3\\n']\n"
            "for name in sys.argv[1:3]: open(name, 'w')\n"
            "exit(42 if input() == '3' else 43)"
        )
        self.script("generate.py", status=0)
        stored = [self.read(f"{DATA}/secret/random-1{end}") for end in (".in", ".ans")]
        self.assertEqual(stored, ["1 2\n", "3\n"])

    def test_its_crash_names_the_input_and_stores_nothing(self):
        self.validator("1 / 0")
        output = self.script("generate.py", status=2)
        self.assertIn(f"failed on {DATA}/secret/random-1.in: it crashed", output)
        self.assertFalse((self.folder / DATA / "secret").exists())

    def test_with_none_a_new_answer_needs_no_comparison(self):
        self.write({f"{DATA}/secret/testdata.yaml": "output_validator_flags: unknown"})
        self.assertEqual(self.script("generate.py", status=0).count("wrote"), 2)
