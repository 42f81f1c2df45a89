"""Under --files, a checker gets the input that --cases would give it."""

import os
import shutil
import subprocess
import sys
import unittest
from contextlib import suppress
from random import Random
from unittest.mock import patch

from localjudge.cases import inputs
from localjudge.cases.finding import find_cases
from localjudge.cases.pairing import paired_files
from localjudge.notes import Kind
from localjudge.support.faults import Fault
from puzzles import ROOT

from .harness import ScriptTest

# Root may read anything, unless it gives up these rights.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)

NAMINGS = """in/K.txt:out/K.txt input/K.txt:output/K.txt inputs/K:outputs/K in/x/K:out/x/K
    input/K.in:output/K.ans in/K.in:out/K.out K.in:K.ans K.dat:K.ans K_input.txt:K_output.txt
    input_K/data.txt:output_K/data.txt my_in/K:my_out/K in/inputK:out/outputK"""
KEYS = ["1", "a", "large_input", "large_output", "in", "out", "in-2", "out-2", "Input3", "Output3"]
GROUPS = ["", "", "secret/", "large_input/", "large_output/"]


def random_cases(random):
    """The names of several, which may overlap, and at times lack a file."""
    names = set()
    for _ in range(random.randint(1, 2)):
        group, naming = random.choice(GROUPS), random.choice(NAMINGS.split())
        for key in random.sample(KEYS, random.randint(2, 8)):
            names |= {group + name for name in naming.replace("K", key).split(":")}
    return [name for name in sorted(names) if random.random() < 0.97]


class InputTest(ScriptTest):
    """The right output is the input itself."""

    def setUp(self):
        super().setUp()
        self.write({"check": '#!/bin/sh\ncmp -s "$1" "$2"'})
        self.write({"validate": '#!/bin/sh\ncmp -s "$1" - && exit 42; exit 43'})
        for name in ("check", "validate"):
            (self.folder / name).chmod(0o755)

    def input_of(self, answer, outputs="mine"):
        return inputs.input_of(self.folder / answer, self.folder / outputs)


class WhichInput(InputTest):
    def test_an_answer_gets_the_input_that_a_folder_of_cases_would_give_it(self):
        layouts = """1.in:1.ans 1.in:1.sol a.IN:a.OUT a.inp:a.out in/a.in:out/a.out I.1:O.1 01:01.a
            in/x/a.txt:out/x/a.txt IN/1:OUT/1 in1.txt:ans1.txt input/input0.txt:output/output0.txt
            x.in.1:x.out.1 1.dat:1.ans input/1.in:output/1.ans in/input1.txt:out/output1.txt
            input.txt:output.txt my_input/x/in/a.txt:my_output/x/out/a.txt"""
        for number, layout in enumerate(layouts.split()):
            given, answer = (f".hidden/{number}/{name}" for name in layout.split(":"))
            self.write({given: "", answer: ""})
            [case], _ = find_cases(self.folder / f".hidden/{number}", None)
            self.assertEqual(case.input, self.folder / given)
            self.assertEqual(self.input_of(answer), case.input, layout)

    def test_each_of_an_inputs_answers_gets_it_and_no_other_file_does(self):
        answers = ["t/1.ans", "t/1.sol", "t/1.out", "t/far/../1.ans"]
        others = ["t/1.in", "t/2.ans", "t/1.txt", "t/far/1.ans", "u/1.ans"]
        self.write(dict.fromkeys(others + answers, ""))
        (self.folder / "u/link").symlink_to("../t/far")
        for name in [*answers, "u/link/../1.ans"]:
            self.assertTrue(self.input_of(name).samefile(self.folder / "t/1.in"), name)
        self.assertEqual({self.input_of(name) for name in others}, {None})

    def test_seeded_folders_of_several_cases_whose_names_have_words(self):
        compared = 0
        for seed in range(200):
            top = self.folder / f"check-in/{seed}/t"
            names = random_cases(Random(seed))
            self.write({top / name: "" for name in names})
            with suppress(Fault):  # No whole pair, or two cases of one name.
                cases, notes = find_cases(top, None, wanted=["no half"])
                # Scratch files are a case once they are named.
                scratch = {note.name for note in notes if note.kind == Kind.SCRATCH}
                files = [top / name for name in names if str(top / name) not in scratch]
                found = {file: self.input_of(file) for file in files}
                found = {answer: given for answer, given in found.items() if given}
                self.assertEqual(found, {case.expected: case.input for case in cases}, names)
                compared += len(cases)
        self.assertGreater(compared, 1000)

    def test_an_answer_never_takes_another_cases_input(self):
        self.write(dict.fromkeys(["in/a_input", "out/a_input", "out/a_output"], ""))
        self.assertEqual(self.input_of("out/a_input"), self.folder / "in/a_input")
        self.assertIsNone(self.input_of("out/a_output"))

    def test_a_link_has_the_input_of_its_own_name_and_place(self):
        self.write(dict.fromkeys(["t/1.in", "store/2.in", "store/2.ans"], ""))
        self.write(dict.fromkeys(["u/in/1", "store/in/1", "store/out/1"], ""))
        (self.folder / "t/1.ans").symlink_to("../store/2.ans")
        (self.folder / "u/out").symlink_to("../store/out")
        self.assertEqual(self.input_of("t/1.ans"), self.folder / "t/1.in")
        self.assertEqual(self.input_of("u/out/1"), self.folder / "u/in/1")

    def test_the_folders_above_the_cases_may_have_any_name(self):
        for above in ("check-in/.cache", "output_validator", "out/far/..", "out/../out"):
            self.write({f"{above}/t/input/1": "", f"{above}/t/output/1": ""})
            given = self.input_of(f"{above}/t/output/1")
            self.assertEqual(given, self.folder / above / "t/input/1")

    def test_what_is_being_judged_takes_no_input_from_an_answer(self):
        for number, names in enumerate(
            ["input/1 out/1 output/1", "1.dat 1.out 1.ans", "input/a_in input/a_out output/a_in"]
        ):
            given, answer, output = (self.folder / str(number) / name for name in names.split())
            self.write(dict.fromkeys([given, answer, output], ""))
            self.assertIsNone(self.input_of(answer))
            self.assertEqual(self.input_of(answer, output), given)
        self.assertEqual(self.input_of("0/out/1", "0/output"), self.folder / "0/input/1")

    def test_with_folders_for_each_case_the_work_grows_only_as_the_cases_do(self):
        def names_read(count):
            top = self.folder / str(count)
            for folder in ("t/input", "t/output", "mine/output"):
                self.write({top / f"{folder}{n}/data.txt": "" for n in range(count)})
            with patch.object(inputs, "blanked", wraps=inputs.blanked) as blanked:
                pairs = paired_files(str(top / "t"), str(top / "mine"), "checker")
            self.assertEqual(len({pair.input for pair in pairs}), count)
            return blanked.call_count

        self.assertLessEqual(names_read(50), 10 * names_read(5))


@unittest.skipIf(AS_A_USER and not shutil.which("setpriv"), "root can read anything")
class Unreadable(InputTest):
    def judged(self, files, closed, answer, status):
        """`closed` has modes. Only the first of the `files` is the right input."""
        shutil.rmtree(self.folder / "t", ignore_errors=True)
        given, *others = (f"t/{name}" for name in files.split())
        self.write({given: "right", "mine": "right", **dict.fromkeys(others, "")})
        for name, mode in closed.items():
            (self.folder / "t" / name).chmod(mode)
        command = [*AS_A_USER, sys.executable, ROOT / "scripts/diff.py", "--checker=check"]
        ran = subprocess.run(
            [*command, "--files", f"t/{answer}", "mine"],
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        for name in closed:
            (self.folder / "t" / name).chmod(0o700)
        self.assertEqual(ran.returncode, status, ran)
        return ran.stderr

    def test_what_is_no_part_of_the_pair_stops_nothing(self):
        neighbours = dict.fromkeys(["private", "2.ans", "theirs"], 0)
        self.judged("1.in 1.ans private 2.in 2.ans theirs/1.in", neighbours, "1.ans", status=0)
        self.judged("out/1.in out/1.ans in/2.in", {"in": 0, ".": 0o100}, "out/1.ans", status=0)
        self.judged("input/x/1 output/x/1 out/1", {"out": 0}, "output/x/1", status=0)
        self.judged("in/1 out/1 input/1 output/1", {"input": 0, "output": 0}, "out/1", status=0)

    def test_what_may_be_is_named_and_nothing_stands_in_for_it(self):
        files = "in/a_output in/a_input out/a_input out/a_output"
        for name in ("in", "in/a_output"):
            said = self.judged(files, {name: 0}, "out/a_output", status=2)
            self.assertIn(f"t/{name}: Permission denied", said)
        said = self.judged("in/1 out/1", {".": 0o100}, "out/1", status=2)
        self.assertIn("it may be in t: Permission denied", said)


class Judging(InputTest):
    def test_no_answer_is_left_out_for_being_named_like_an_input(self):
        for given, wanted in (("in", "out"), ("input", "output")):
            answers = f"{given}/t/{wanted}"
            for name in ("large_input.txt", "large_output.txt"):
                self.write({f"{given}/t/{given}/{name}": name, f"{answers}/{name}": name})
            self.write({"mine/large_input.txt": "wrong", "mine/large_output.txt": name})
            self.write({"half/large_output.txt": name})
            expected = [("large_input.txt", "WA"), ("large_output.txt", "AC")]
            for outputs in ("mine", "half"):
                for flag in ("--checker=check", "--compare=lines"):
                    verdicts = self.verdicts("--files", answers, outputs, flag, status=1)
                    self.assertEqual(verdicts, expected)

    def test_nor_does_its_namesakes_output_stand_in_for_a_missing_one(self):
        for name in ("max_input.txt", "max_output.txt"):
            self.write({f"t/input/{name}": "1", f"t/output/{name}": "1"})
        self.write({"mine/output/max_output.txt": "1"})
        verdicts = self.verdicts("--files", "t", "mine", status=1)
        self.assertEqual(
            verdicts, [("output/max_input.txt", "WA"), ("output/max_output.txt", "AC")]
        )

    def test_seeded_cases_with_words_in_their_names_each_need_their_own_output(self):
        groups = [*GROUPS, "in/", "out/", "input/", "output/"]
        for seed in range(150):
            random = Random(seed)
            folders = random.sample(groups, 2)
            names = {random.choice(folders) + key for key in random.choices(KEYS, k=8)}
            jury, mine = self.folder / f"{seed}/jury", self.folder / f"{seed}/mine"
            self.write({jury / f"{name}.{end}": "" for name in names for end in ("in", "ans")})
            self.write({mine / f"{name}.out": "" for name in names})
            own = {jury / f"{name}.ans": mine / f"{name}.out" for name in names}
            for missing in [None, *sorted(own.values())]:
                if missing:
                    missing.unlink()
                pairs = paired_files(str(jury), str(mine), role=None)
                self.assertEqual({pair.expected: pair.output for pair in pairs}, own, missing)
                if missing:
                    missing.touch()

    def test_an_output_serves_two_answers_only_if_they_are_to_one_input(self):
        self.write(dict.fromkeys(["t/1.in", "t/1.ans", "t/1.sol", "mine/1.out"], ""))
        self.write(dict.fromkeys(["t/a_input.ans", "t/a_output.ans", "mine/a_output.out"], ""))
        expected = [("1.ans", "AC"), ("1.sol", "AC"), ("a_input.ans", "WA"), ("a_output.ans", "AC")]
        self.assertEqual(self.verdicts("--files", "t", "mine", status=1), expected)

    def test_two_folders_of_outputs_are_told_how_to_use_a_folder_of_inputs(self):
        self.write({"t/1.in": "1", "ann b/1.out": "1", "bob/1.out": "1"})
        output = self.diff("--files", "ann b", "bob", "--checker=check", status=2)
        self.assertTrue(output.endswith(": --cases DIR --reference 'ann b' --outputs bob\n"))
        self.diff("--cases=t", "--reference=ann b", "--outputs=bob", "--checker=check", status=0)

    def test_it_decides_by_the_input_which_a_failure_shows(self):
        self.write({"t/in/1": "a\n", "t/in/2": "b\n", "t/out/1": "", "t/out/2": ""})
        self.write({"mine/1": "a\n", "mine/2": ""})
        for flag in ("--checker=check", "--validator=validate"):
            verdicts = self.verdicts("--files", "t/out", "mine", flag, status=1)
            self.assertEqual(verdicts, [("1", "AC"), ("2", "WA")])
            self.assertTrue(self.results()[1]["detail"].endswith("input: t/in/2\n  b"))
        self.diff("--files", "t/out/2", "-", "--checker=check", stdin="b\n", status=0)

    def test_an_input_that_both_folders_have_is_no_answer(self):
        self.write({"a/1.in": "1", "b/1.in": "1", "a/1.out": "", "b/1.out": "1"})
        verdicts = self.verdicts("--files", "a", "b", "--checker=check", status=0)
        self.assertEqual(verdicts, [("1.out", "AC")])

    def test_a_missing_or_extra_output_fails_and_needs_none(self):
        self.write({"a/1.in": "1", "a/1.ans": "", "b/1.out": "1", "a/2.ans": "", "b/3.out": ""})
        verdicts = self.verdicts("--files", "a", "b", "--checker=check", status=1)
        self.assertEqual(verdicts, [("1.ans", "AC"), ("2.ans", "WA"), ("3.out", "WA")])

    def test_an_answer_without_one_is_a_fault_and_an_empty_one_will_do(self):
        self.write({"a/1.ans": "", "b/1.out": "", "b/1.in": ""})
        os.mkfifo(self.folder / "pipe")
        for files, cause in [
            (["a", "b"], "a/1.ans has no input for the validator; "),
            (["a/1.ans", "b/1.out"], "a/1.ans has no input for the validator; "),
            (["-", "b/1.out"], "/dev/stdin is a pipe, so it has no input"),
            (["pipe", "b/1.out"], "pipe is a pipe, so it has no input"),
        ]:
            output = self.diff("--files", *files, "--validator=validate", status=2)
            self.assertRegex(output, f"{cause}.*save the input beside it, or an empty one")
        (self.folder / "a/1.in").symlink_to("gone")
        arguments = "--files", "a/1.ans", "b/1.out", "--checker=check"
        self.assertIn("a/1.in is a broken link", self.diff(*arguments, status=2))
        self.write({"a/1.in": ""})
        self.diff(*arguments, status=0)
