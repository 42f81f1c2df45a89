"""Nothing is left out without a word, and an ordinary folder is worth none."""

import html
import json
import re
import subprocess
from xml.etree import ElementTree

from localjudge.cases.finding import find_cases
from localjudge.support.faults import Fault

from .harness import ScriptTest


class NoteTest(ScriptTest):
    def setUp(self):
        super().setUp()
        self.write({"c/1.in": "", "c/1.ans": ""})

    def found(self, names, *arguments):
        """The cases and the notes, once these empty files are added."""
        self.write({f"c/{name}": "" for name in names.split()})
        verdicts = self.verdicts("--cases=c", "--cmd=cat", *arguments, status=0)
        return [name for name, _ in verdicts], self.notes()


class Reports(NoteTest):
    def test_each_report_has_each_note_once_and_a_warning_keeps_its_stream(self):
        self.write({f"c/{n}<b>\x1b.dat": "" for n in range(5)} | {"c/input.txt": ""})
        stray = "left out, since no whole pair is named that way: "
        stray += r"c/0<b>\x1b.dat, c/1<b>\x1b.dat, c/2<b>\x1b.dat, and 2 more"
        scratch = "Left out as scratch files, since there are other cases: c/input.txt"
        reports = "--json=report.json", "--junit=report.xml", "--markdown=report.md"
        for more, ending in ((reports, r" s \(1\)"), (["--brief"], " s")):
            arguments = "diff.py", "--cases=c", "--cmd=cat", *more
            with self.start(*arguments, stderr=subprocess.PIPE) as process:
                out, err = process.communicate()
            self.assertEqual((process.returncode, err), (0, f"diff.py: {stray}\n"))
            self.assertRegex(out, rf"{ending}\n{scratch}\n1 passed, 0 failed\n$")

        notes = json.loads(self.read("report.json"))["notes"]
        self.assertEqual([note["text"] for note in notes], [stray, scratch])
        self.assertEqual(len(self.notes()["stray"]), 5)
        [in_junit] = ElementTree.parse(self.folder / "report.xml").iter("system-out")
        self.assertEqual(in_junit.text, f"{stray}\n{scratch}")
        self.assertNotIn("<b>", self.read("report.md"))
        self.assertIn(f"\n{stray}\n\n{scratch}\n", html.unescape(self.read("report.md")))

    def test_a_tolerance_of_one_or_more(self):
        for tolerance, notes in [("1e6", ["1e+6"]), ("1", ["1"]), ("0.999", None)]:
            _, found = self.found("", f"--tolerance={tolerance}")
            self.assertEqual(found.get("loose_tolerance"), notes)

    def test_the_brief_report_wraps_a_long_note(self):
        names = [f"c/{letter * 60}.in" for letter in "ab"]
        self.write(dict.fromkeys(names, ""))
        output = self.diff("--cases=c", "--cmd=cat", "--case=1", "--brief", status=0)
        self.assertIn(f"--case:\n{names[0]},\n{names[1]}\n", output)


class Cases(NoteTest):
    def test_an_ordinary_folder_gets_none(self):
        ordinary = """README.md 1.out read_input.py read_output.py input.h output.h in/gen.py
            input_format.txt input/mod.rs output/mod.rs input1.png output1.png README.txt
            output_format.txt inputs.tgz outputs.tgz 1.in.gz 1.desc 1.hint 1.yaml testdata.yaml
            .venv/lib/MANIFEST.in problem.yaml generators/seed.in input_validators/run
            output_validators/run Cargo.toml target/release/build/a/output"""
        self.assertEqual(self.found(ordinary), (["1"], {}))

    def test_the_rule_for_input_and_output_spoils_no_run(self):
        cases, notes = self.found(
            "input.txt output.txt input_1.txt output_1.txt my_output_1.txt input_notes.txt"
        )
        self.assertEqual(cases, ["1", "input_1"])
        strays = ["c/input_notes.txt", "c/my_output_1.txt"]
        self.assertEqual(notes, {"scratch": ["c/input.txt", "c/output.txt"], "stray": strays})

    def test_names_that_no_layout_has(self):
        _, notes = self.found("main.txt notes.txt 2.expected")
        self.assertEqual(notes, {"no_layout": ["c/2.expected", "c/main.txt", "c/notes.txt"]})

    def test_a_fault_comes_with_the_notes_so_far(self):
        self.write({"c/2.in": "", "c/2.expected": ""})
        output = self.diff("--cases=c", "--cmd=cat", status=2)
        self.assertRegex(output, "2.in has no .*\n  Left out, .*: c/2.expected\n$")

    def test_a_whole_pair_counts_where_a_half_does_not(self):
        names = ".old/2.in .old/2.ans .old/3.in problem.yaml generators/4.in generators/4.ans"
        self.assertEqual(self.found(names), ([".old/2", "1", "generators/4"], {}))

    def test_inputs_alone(self):
        names = ".old/2.in .venv/MANIFEST.in max_input.in max_output.in input.txt"
        cases, notes = self.found(names, "--reference=cat")
        self.assertEqual(cases, ["1", "max_input", "max_output"])
        self.assertEqual(notes, {"scratch": ["c/input.txt"]})

    def test_half_a_pair_is_a_fault_unless_case_names_others(self):
        self.assertEqual(self.found("x/2.in", "--case=1"), (["1"], {"half_a_pair": ["c/x/2.in"]}))
        for chosen in ([], ["--case=2"], ["--case=1", "--case=x/2"]):
            self.assertIn("2.in has no", self.diff("--cases=c", "--cmd=cat", *chosen, status=2))


class Fates(ScriptTest):
    def assert_fates(self, rows, inputs_alone=False):
        """A row has the files, and then the cases and the noted files, or else the fault."""
        for number, row in enumerate(rows):
            names, _, expected = row.partition(" -> ")
            folder = self.folder / str(number)
            self.write({folder / name: "" for name in names.split()})
            try:
                cases, notes = find_cases(folder, None, inputs_alone)
                words = [case.name for case in cases]
                found = " ".join(words + [f"{note.kind.name}:{note.name}" for note in notes])
            except Fault as fault:
                found = re.sub(" has no .*", " is half", str(fault))
            self.assertEqual(found.replace(f"{folder}/", ""), expected, names)

    def test_input_txt_is_scratch_only_at_the_top_or_among_other_cases(self):
        self.assert_fates(
            [
                "input.txt output.txt correct.txt -> input NO_LAYOUT:correct.txt",
                "s.in s.ans 1/input.txt 1/output.txt -> 1/input s",
                "x/s.in x/s.ans input.txt output.txt -> x/s SCRATCH:input.txt SCRATCH:output.txt",
                "x/I.1 x/O.1 x/input y/input -> x/I.1 SCRATCH:x/input STRAY:y/input",
                "1/input.txt 1/output.txt input.txt -> 1/input SCRATCH:input.txt",
                "1/input.txt 1/output.txt input.txt output.txt -> 1/input input",
                "s.in s.ans input.in input.ans -> input s",
                "input.txt -> input.txt is half",
                "s.in s.ans in.txt out.txt -> s SCRATCH:in.txt SCRATCH:out.txt",
                "s.in s.ans a/in.gr a/out.gr -> a/in.gr s",
                "input/1.txt output/1.txt input/in.txt output/in.txt -> 1 in",
            ]
        )

    def test_a_lone_file_is_half_a_pair_if_it_is_named_like_one(self):
        self.assert_fates(
            [
                "01 01.a 2.out -> 2.out is half",
                "in/a out/a in/b -> in/b is half",
                "1.dat 1.ans x/02.dat -> x/02.dat is half",
                "1.dat 1.ans 1_d.dat -> 1 STRAY:1_d.dat",
                "1.in 1.ans 2.sol 3.inp -> 1 STRAY:2.sol STRAY:3.inp",
                "a_input.txt a_output.txt b_input.txt -> a_input STRAY:b_input.txt",
                "input/spec.txt output/spec.txt -> spec",
                "max_input.in max_output.in -> max_input.in is half",
            ]
        )

    def test_two_paths_that_differ_only_in_their_words_are_a_case(self):
        self.assert_fates(
            [
                "1.in 1.ans min.txt mout.txt -> 1 NO_LAYOUT:min.txt NO_LAYOUT:mout.txt",
                "1.in 1.ans \u00e9in \u00e9out -> 1 NO_LAYOUT:\u00e9in NO_LAYOUT:\u00e9out",
                "1.in 1.ans in/output1 out/input1 -> 1 STRAY:in/output1 STRAY:out/input1",
                "1.in 1.ans in_format.txt out_format.txt -> 1",
                "1.in 1.ans in-degree/testdata.yaml out-degree/testdata.yaml -> 1",
                "input/1.out output/1.out -> input/1.out is half",
                "A_input A_output a_input a_output -> A_input a_input",
                "a_input a_out a_output -> a_input STRAY:a_out",
                "1.in.md 1.out.md config.in.cpp -> 1.in.md",
                "INPUT_1 input_1 output_1 -> input_1 and INPUT_1 differ only in letter case",
            ]
        )

    def test_of_several_partners_the_one_in_the_folder_of_answers_wins(self):
        self.assert_fates(
            [
                "input/a_in input/a_out output/a_in -> a_in STRAY:input/a_out",
                "input/a_in input/a_out output/a_in output/a_out -> a_in a_out",
                "x/In/y/a_in x/In/y/a_out x/Output/y/a_in x/Output/y/a_out -> x/y/a_in x/y/a_out",
                "inputs/a_in inputs/a_out outputs/a_in outputs/a_out -> inputs/a_in inputs/a_out",
                "b_input/in b_input/out b_output/in b_output/out -> b_input/in b_output/in",
                "input/a_in input/a_out -> input/a_in",
            ]
        )

    def test_a_compressed_case_is_named_unless_it_is_unpacked(self):
        rows = [
            "1.in 1.ans 1.in.gz 2.in.gz 2.ans.zip -> 1 COMPRESSED:2.ans.zip COMPRESSED:2.in.gz",
            "1.in 1.ans x.in.1.xz x.out.1.xz -> 1 COMPRESSED:x.in.1.xz COMPRESSED:x.out.1.xz",
            "1.in 1.ans tests.zip inputs.tar.gz -> 1",
        ]
        self.assert_fates(rows)

    def test_which_lone_inputs_a_reference_answers(self):
        rows = [
            "1.in in2.txt 3.dat tc_4.txt -> 1 in2 STRAY:3.dat NO_LAYOUT:tc_4.txt",
            "1.dat 1.ans 2.dat big.dat gen_input.txt -> 1 2 big STRAY:gen_input.txt",
            "input1.txt output1.txt gen_input.txt -> input1 STRAY:gen_input.txt",
            "input/1.txt input/max.txt -> 1 max",
            "input/1.txt output/1.txt input/out_of_range.txt -> 1 out_of_range",
            "input/1.in output/1.out input/2.in -> 1 2",
            "input_1.txt input.header my_output -> input_1 SCRATCH:input.header STRAY:my_output",
            "1/input.txt 1/output.txt input.txt -> 1/input SCRATCH:input.txt",
            "input.txt -> input",
            "input1.dat output_a.dat -> input1.dat STRAY:output_a.dat",
            "a.in.b a.in.c a.in.cpp -> a.in.b a.in.c",
            "problem.yaml generators/1.in -> generators/1",
            "input_1.txt output_2.txt -> output_2.txt is half",
        ]
        self.assert_fates(rows, inputs_alone=True)
