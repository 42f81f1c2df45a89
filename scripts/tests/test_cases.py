"""Which cases are run on what, and the faults that must never look like a pass."""

import re
import shutil

from localjudge.cases.finding import find_cases
from localjudge.support.faults import Fault

from .harness import ADD, ScriptTest, two_cores


class Faults(ScriptTest):
    def test_incomplete_or_unreadable_data(self):
        good = {"good.in": "", "good.ans": ""}
        for number, (files, message) in enumerate(
            [
                ({**good, "deep/a.in": ""}, "deep/a.in has no .ans or .out"),
                ({**good, "a.ans": ""}, "a.ans has no .in"),
                ({**good, "a.OUT": ""}, "a.OUT has no .in"),
                ({"notes.txt": ""}, "holds no cases"),
                ({}, "No such file or directory"),
                ({"a.in": "", "a.ans": "1".encode("utf-16")}, "a.ans is UTF-16; save it as UTF-8"),
            ]
        ):
            self.write({f"{number}/{name}": content for name, content in files.items()})
            self.assertIn(message, self.diff("--cases", str(number), "--cmd", "cat", status=2))

    def test_a_broken_link(self):
        self.write({"cases/a.ans": ""})
        (self.folder / "cases/a.in").symlink_to("gone")
        self.assertIn("a.in is a broken link", self.diff("--cases=cases", "--cmd=cat", status=2))

    def test_a_broken_link_to_a_folder(self):
        self.write({"cases/a.in": "", "cases/a.ans": ""})
        (self.folder / "cases/.#lock").symlink_to("gone")
        self.diff("--cases=cases", "--cmd=cat", status=0)
        (self.folder / "cases/secret").symlink_to("../gone")
        self.assertIn("secret is a broken link", self.diff("--cases=cases", "--cmd=cat", status=2))

    def test_links_are_followed_but_not_in_circles(self):
        self.write({"cases/x/a.in": "", "cases/x/a.ans": "", "cases/y/note": ""})
        (self.folder / "cases/y/to-x").symlink_to("../x")
        expected = [("x/a", "AC"), ("y/to-x/a", "AC")]
        self.assertEqual(self.verdicts("--cases=cases", "--cmd=cat", status=0), expected)
        for target in (".", "..", "../..", "../y"):
            (link := self.folder / "cases/x/back").symlink_to(target)
            self.assertIn(
                "a link to a folder that it is in",
                self.diff("--cases=cases", "--cmd=cat", status=2),
            )
            link.unlink()

    def test_a_file_is_never_compared_with_itself(self):
        self.write({"cases/a.in": "", "cases/a.out": "1\n"})
        (self.folder / "link").symlink_to("cases/a.out")
        for arguments in (["--cases=cases", "--outputs=cases"], ["--files", "cases/a.out", "link"]):
            self.assertIn("is the expected file itself", self.diff(*arguments, status=2))

    def test_bad_usage(self):
        pawns = "pawn-brotherhood"
        for arguments, message in [
            (["queens\x1b"], "no problem is called 'queens\\x1b'"),
            (["tmp", "."], "give --files tmp ."),
            (["--cmd=cat"], "name one PROBLEM"),
            (["--cases=."], "name one PROBLEM"),
            ([pawns, "--case=nothing"], "no case is called 'nothing'"),
            ([pawns, "--cmd=./absent"], "cannot run './absent'"),
            ([pawns, "--cmd='open"], "no closing quotation"),
            ([pawns, "--cmd="], "--cmd is empty"),
            ([pawns, "--cmd=cat", "--cmd=cat"], "'cat' is given twice"),
            (
                [pawns, "--source=a.hs"],
                "ending in .rs, .c, .cpp, .py, .cc, .cxx, .java, .C, .c++; or use --cmd",
            ),
            ([pawns, "--source=a.c"], "a.c: no such file"),
            ([pawns, "--outputs=absent"], "no such folder"),
            ([pawns, "--files", "a", "b"], "takes no PROBLEM"),
            (["--time-limit=nan"], "expected a number above 0"),
            ([pawns, "--cases=a", "--cases=b"], "--cases may be given only once"),
            (["--checker=a", "--validator=b"], "--checker contradicts --validator"),
            (["--checker=a", "--compare=lines"], "--checker contradicts --compare lines"),
            (["--validator=a", "--tolerance=0"], "--validator contradicts --tolerance"),
            (["--compare=exact", "--ignore-case"], "--compare exact contradicts --ignore-case"),
            (["--compare=trimmed", "--tolerance=1"], "contradicts --compare trimmed"),
            (["--tolerance=nan"], "expected a number from 0 up"),
            ([pawns, "--cmd=cat", "--std=c99"], "--std is for source files"),
            ([pawns, "--source=a.c", "--std=c99", "--std=c11"], "once for C and once for C++"),
            ([pawns, "--source=a.rs", "--std=2020"], "rustc does not know the standard '2020'"),
            ([pawns, "--source=a.c", "--std=c98"], "does not know the standard 'c98'"),
            ([pawns, "--checker=absent"], "neither an executable nor a source file"),
            (["-j0"], "expected a whole number above 0"),
        ]:
            self.assertIn(message, self.diff(*arguments, status=2))

    def test_a_failed_build_is_a_fault_and_leaves_no_earlier_report(self):
        self.write({"report.json": '{"results": []}'})
        reports = "--json=report.json", "--markdown=report.md"
        output = self.diff(*reports, status=2, env={"RUSTC": "/absent/rustc"})
        for text in (output, self.read("report.md")):
            self.assertRegex(text, "(?s)cargo could not build.*/absent/rustc")
        self.assertEqual((self.folder / "report.json").read_text(), "")


class Selection(ScriptTest):
    def test_cases_at_any_depth_and_ans_before_out(self):
        self.write({"c/a.in": "1", "c/a.ans": "1", "c/a.out": "2", "c/._a.in": ""})
        self.write({"c/x/y/b.1.in": "3", "c/x/y/b.1.out": "3"})
        expected = [("a", "AC"), ("x/y/b.1", "AC")]
        self.assertEqual(self.verdicts("--cases=c", "--cmd=cat", status=0), expected)

    def test_the_jurys_sol_comes_between_ans_and_out(self):
        self.write({"c/a.in": "1", "c/a.sol": "1", "c/a.out": "2"})
        self.write({"c/b.in": "1", "c/b.ans": "1", "c/b.sol": "2"})
        self.diff("--cases=c", "--cmd=cat", status=0)

    def test_two_cases_of_one_name_are_both_judged_or_else_a_fault(self):
        self.write({"c/a.in": "1", "c/a.ans": "2", "c/in/a.txt": "1", "c/out/a.txt": "1"})
        expected = [("a", "WA"), ("in/a.txt", "AC")]
        self.assertEqual(self.verdicts("--cases=c", "--cmd=cat", status=1), expected)
        self.write({"d/a.in": "", "d/a.sol": "", "d/in/a.txt": "", "d/out/a.txt": ""})
        verdicts = self.verdicts("--cases=d", "--cmd=cat", status=0)
        self.assertEqual(verdicts, [("a", "AC"), ("a.in", "AC")])
        self.write({"c/in/a.txt.in": "", "c/in/a.txt.ans": ""})
        self.assertIn("would be cases of one name", self.diff("--cases=c", "--cmd=cat", status=2))

    def test_one_case_by_its_short_or_full_name(self):
        for name in ("six-safe", "sample/six-safe"):
            self.assertEqual(self.verdicts("--case", name, status=0), [("sample/six-safe", "AC")])

    def test_saved_outputs_may_be_nested_or_flat_and_a_missing_one_fails(self):
        for name in ("x/flat", "x/missing", "x/twin", "y/twin"):
            self.write({f"c/{name}.in": "", f"c/{name}.ans": "1\n"})
        self.write({"o/flat.out": "1\n", "o/x/twin.out": "1\n", "o/twin.out": "1\n"})
        expected = [("x/flat", "AC"), ("x/missing", "WA"), ("x/twin", "AC"), ("y/twin", "WA")]
        self.assertEqual(self.verdicts("--cases=c", "--outputs=o", status=1), expected)
        self.assertEqual(
            self.results()[1]["detail"], "the output is missing: no file o/x/missing.out"
        )

    def test_saved_outputs_in_capitals_or_under_their_layouts_name(self):
        self.write({"c/A.IN": "", "c/A.ANS": "1", "c/input1.txt": "", "c/output1.txt": "2"})
        self.write({"o/A.OUT": "1", "o/output1.txt": "2", "copy/A.ANS": "1"})
        expected = [("A", "AC"), ("A", "WA"), ("input1", "AC"), ("input1", "WA")]
        self.assertEqual(
            self.verdicts("--cases=c", "--outputs=o", "--outputs=copy", status=1), expected
        )

    def test_a_folder_of_saved_outputs_is_not_searched_for_cases(self):
        self.write(
            {"c/1.in": "", "c/1.ans": "1", "c/a/1.out": "1", "c/b/1.out": "2", "c/b/2.in": ""}
        )
        (self.folder / "link").symlink_to("c/b")
        verdicts = self.verdicts("--cases=c", "--outputs=c/a/", "--outputs=link", status=1)
        self.assertEqual(verdicts, [("1", "AC"), ("1", "WA")])
        self.assertEqual(self.notes(), {"among_outputs": ["c/b/2.in"]})
        self.diff("--cases=c", "--outputs=c/a", "--reference=c/b", status=1)
        self.write({"d/in/1": "", "d/out/1": ""})
        output = self.diff("--cases=d", "--outputs=d/out", status=2)
        self.assertIn("d/out is taken for saved outputs alone", output)

    @two_cores
    def test_parallel_cases_overlap_and_keep_their_order(self):
        # The first case can end only after the second has run.
        self.write({"c/a.in": "until [ -e done ]; do sleep .01; done", "c/a.ans": ""})
        self.write({"c/b.in": "touch done", "c/b.ans": "1"})
        verdicts = self.verdicts("--cases=c", "--cmd=sh", "-j2", "--time-limit=30", status=1)
        self.assertEqual(verdicts, [("a", "AC"), ("b", "WA")])


class Layouts(ScriptTest):
    def test_each_at_any_depth_and_half_a_pair_is_a_fault(self):
        for number, (given, wanted, name) in enumerate(
            [
                ("c{}.INP", "c{}.OUT", "c{}"),
                ("in/c{}.in", "out/c{}.out", "c{}"),
                ("in/c{}.in", "out/c{}.in", "c{}"),
                ("in/c{}.txt", "out/c{}.txt", "c{}"),
                ("in/c{}", "out/c{}", "c{}"),
                ("in/c{}.in", "in/c{}.out", "in/c{}"),
                ("input/input0{}.txt", "output/output0{}.txt", "input0{}"),
                ("0{}", "0{}.a", "0{}"),
                ("input{}.txt", "output{}.txt", "input{}"),
                ("in{}.txt", "ans{}.txt", "in{}"),
                ("in_{}.txt", "out_{}.txt", "in_{}"),
                ("I.{}", "O.{}", "I.{}"),
                ("c{}.in", "c{}.sol", "c{}"),
                ("c.dummy.in.{}a", "c.dummy.out.{}a", "c.dummy.in.{}a"),
                ("00{}.dat", "00{}.ans", "00{}"),
                ("input_00{}.txt", "output_00{}.txt", "input_00{}"),
                ("test_input_{}.txt", "test_output_{}.txt", "test_input_{}"),
                ("ts{}_input.txt", "ts{}_output.txt", "ts{}_input"),
                ("a_input{}.txt", "a_output{}.txt", "a_input{}"),
                ("test_input ({}).txt", "test_output ({}).txt", "test_input ({})"),
                ("{}.input", "{}.output", "{}.input"),
                ("max_output_INPUT{}.TXT", "max_output_Output{}.txt", "max_output_input{}"),
                ("{}/input.txt", "{}/output.txt", "{}/input"),
                ("input/{}.txt", "output/{}.txt", "{}"),
                ("input/big/{}.txt", "output/big/{}.txt", "big/{}"),
                ("input{}.yaml", "output{}.yaml", "input{}.yaml"),
                ("inputs/{}.txt", "outputs/{}.txt", "inputs/{}"),
                ("inputs/input{}.txt", "outputs/output{}.txt", "inputs/input{}"),
                ("input/max_output{}.txt", "output/max_output{}.txt", "input/max_output{}"),
                ("in/input{}.txt", "out/output{}.txt", "in/input{}"),
                ("input/{}.in", "output/{}.out", "{}"),
                ("input/{}.in", "output/{}.ans", "{}"),
                ("in{}", "out{}", "in{}"),
                ("{}-in.txt", "{}-out.txt", "{}-in"),
                ("{}.dat", "{}.out", "{}"),
            ]
        ):
            given, wanted = f"{number}/a/b/{given}", f"{number}/a/b/{wanted}"
            self.write({given.format(1): "1", wanted.format(1): "1", f"{number}/a/b/in/.keep": ""})
            self.write({given.format(2): "2", wanted.format(2): "3"})
            arguments = f"--cases={number}", "--cmd=cat"
            expected = [(f"a/b/{name.format(1)}", "AC"), (f"a/b/{name.format(2)}", "WA")]
            self.assertEqual(self.verdicts(*arguments, status=1), expected)
            for lost, left in ((given, wanted), (wanted, given)):
                self.write({left.format(2): ""})
                (self.folder / lost.format(2)).unlink()
                with self.assertRaisesRegex(Fault, re.escape(f"{left.format(2)} has no ")):
                    find_cases(self.folder / str(number), None)

    def test_a_stray_beside_other_cases_is_mentioned_and_alone_is_a_fault(self):
        self.write({"c/input1.txt": "", "c/2024": "", "c/input.txt": "", "c/libx.a": ""})
        self.assertIn("c/2024 has no 2024.a", self.diff("--cases=c", "--cmd=cat", status=2))
        self.write({"c/a.in": "", "c/a.ans": ""})
        output = self.diff("--cases=c", "--cmd=cat", status=0)
        self.assertIn("that way: c/2024, c/input1.txt\n", output)

    def test_layouts_mix_and_files_that_only_resemble_cases_are_no_fault(self):
        pairs = "1.in 1.ans 2.in 2.sol 3.dat 3.ans big_input.txt big_output.txt 1.in.gz 1.out.gz"
        strays = "timing.dat notes.sol c.in.1 input_1.txt"
        self.write({f"c/{name}": "" for name in f"{pairs} {strays}".split()})
        verdicts = self.verdicts("--cases=c", "--cmd=cat", status=0)
        self.assertEqual([name for name, _ in verdicts], ["1", "2", "3", "big_input"])
        self.write({"c/small_input.txt": ""})
        self.diff("--cases=c", "--cmd=cat", "--json=report.json", status=0)
        self.assertEqual(len(self.notes()["stray"]), 5)

    def test_with_no_case_a_few_of_the_names_are_shown(self):
        self.write({f"c/q{n}\x1b.zip": "" for n in range(9)})
        output = self.diff("--cases=c", "--cmd=cat", status=2)
        self.assertRegex(output, r"no cases.*\n  it holds:\n(    q\d\\x1b.zip\n){5}    \.\.\.\n$")
        self.write({"c/q.txt": ""})
        output = self.diff("--cases=c", "--cmd=cat", status=2)
        self.assertRegex(output, r"no cases.*\n  Left out, .*: c/q.txt\n$")

    def test_editors_litter_is_neither_a_case_nor_a_fault(self):
        self.write({"c/1.in": "", "c/1.ans": "", "c/in/2": "", "c/out/2": ""})
        litter = ["1.in~", "in/2~", "in/#2#", "in/2.bak", "out/2.swp", "~$1.in", ".history/1_2.in"]
        litter += ["in/2:Zone.Identifier", "out/2:Zone.Identifier"]
        self.write({f"c/{name}": "" for name in litter})
        (self.folder / "c/.#1.in").symlink_to("someone@somewhere.1")
        output = self.diff("--cases=c", "--cmd=cat", status=0)
        self.assertRegex(output, "^cat: 2 of 2 accepted")

    def test_a_compiled_program_is_no_part_of_a_case(self):
        self.write({"c/1.in": "", "c/1.ans": ""})
        for name in ("a.out", "11085"):
            shutil.copy(shutil.which("true"), self.folder / "c" / name)
        self.assertEqual(self.verdicts("--cases=c", "--cmd=cat", status=0), [("1", "AC")])
        self.write({"c/a.in": ""})
        self.assertIn("a.in has no .ans or .out", self.diff("--cases=c", "--cmd=cat", status=2))

    def test_a_package_keeps_its_validator_tests_to_itself(self):
        for name in ("secret/1", "secret/2", "invalid_output/1"):
            self.write({f"p/data/{name}.in": "1.0", f"p/data/{name}.ans": "1"})
        arguments = "--cases=p/data", "--cmd=cat"
        self.assertRegex(self.diff(*arguments, status=1), r"\)\n0 passed, 3 failed\n$")
        self.write({"p/problem.yaml": "", "p/data/invalid_input/0.in": ""})
        self.assertRegex(self.diff(*arguments, status=1), r"\)\n0 passed, 2 failed\n$")

    def test_also_under_their_older_names(self):
        older = "bad", "invalid_inputs", "invalid_answers", "invalid_outputs", "valid_outputs"
        self.write({"p/problem.yaml": "", **{f"p/data/{name}/0.in": "" for name in older}})
        cases = "data/secret/bad/1", "tests/bad/1"
        self.write({f"p/{case}{ending}": "" for case in cases for ending in (".in", ".ans")})
        verdicts = self.verdicts("--cases=p", "--cmd=cat", status=0)
        self.assertEqual(verdicts, [(case, "AC") for case in cases])
        verdicts = self.verdicts("--cases=p/data", "--cmd=cat", status=0)
        self.assertEqual(verdicts, [("secret/bad/1", "AC")])


class Reference(ScriptTest):
    def setUp(self):
        super().setUp()
        self.write({"c/1.in": "2 2\n", "c/in/2.txt": "2 3\n", "add.py": ADD})

    def test_a_program_stands_in_and_nothing_is_written_among_the_cases(self):
        before = list(self.folder.glob("c/**/*"))
        verdicts = self.verdicts("--cases=c", "--reference=add.py", "--cmd=echo 4", status=1)
        self.assertEqual(verdicts, [("1", "AC"), ("2", "WA")])
        self.assertEqual(list(self.folder.glob("c/**/*")), before)
        self.assertIn("give --reference", self.diff("--cases=c", "--source=add.py", status=2))

    def test_a_folder_stands_in_even_for_an_expected_file_that_is_there(self):
        self.write({"c/1.ans": "wrong", "r/1.out": "4\n"})
        arguments = "--cases=c", "--reference=r", "--source=add.py"
        self.assertIn(
            "the reference lacks a case: no file r/2.out", self.diff(*arguments, status=2)
        )
        self.write({"r/2.ans": "5\n"})
        self.diff(*arguments, status=0)

    def test_its_failure_is_a_fault(self):
        self.write({"dies.py": "exit('no idea')", "bad.c": "?"})
        output = self.diff("--cases=c", "--reference=dies.py", "--source=add.py", status=2)
        self.assertRegex(output, "(?s)dies.py failed on c/1.in: exited with status 1.*no idea")
        output = self.diff("--cases=c", "--reference=bad.c", "--source=add.py", status=2)
        self.assertIn("bad.c did not compile", output)
