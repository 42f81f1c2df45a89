"""The user's files come out of a run as they went in, and no report outlives its truth."""

import os
import shutil
import signal
from xml.etree import ElementTree

from .harness import ADD, ScriptTest, eventually

FILES = {"a.in": "1 2\n", "a.out": "3\n", "b.in": "2 2\n", "b.ans": "4\n" * 99_999, "add.py": ADD}


class SafetyTest(ScriptTest):
    def setUp(self):
        super().setUp()
        self.write(FILES)

    def tearDown(self):
        self.assertEqual({name: self.read(name) for name in FILES}, FILES)
        super().tearDown()


class Cases(SafetyTest):
    def test_a_case_that_a_solution_changes_is_put_back_and_nothing_passes(self):
        for deed, victim in [
            (": > a.out", "a.out"),
            ("echo 7 | tee a.out", "a.out"),
            ("echo 3; printf x >> a.out", "a.out"),
            ("rm a.out", "a.out"),
            ("echo 3; : > b.ans", "b.ans"),
            ("echo 3; echo > new; mv new a.in", "a.in"),
        ]:
            arguments = "--cases=.", "--case=a", f"--cmd=sh -c '{deed}'", "--json=report.json"
            self.assertIn(f"put back: {victim}\n", self.diff(*arguments, status=2))
            self.assertEqual((self.read(victim), self.read("report.json")), (FILES[victim], ""))

    def test_each_edit_survives_beside_the_original_and_is_no_case(self):
        self.write({"c/in/1": "", "c/out/1": "old\n"})
        for number in (1, 2):
            output = self.diff("--cases=c", f"--cmd=sh -c 'echo {number} > c/out/1'", status=2)
            kept = f"put back: c/out/1\n    the changed version is 'c/out/1.changed-{number}~'\n"
            self.assertIn(kept, output)
            self.assertNotIn("solution", output)
        versions = [self.read(f"c/out/1{end}") for end in ("", ".changed-1~", ".changed-2~")]
        self.assertEqual(versions, ["old\n", "1\n", "2\n"])
        self.assertEqual(self.verdicts("--cases=c", "--cmd=echo old", status=0), [("1", "AC")])

    def test_an_original_that_cannot_go_back_outlives_the_run(self):
        self.write({"c/1.in": "", "c/1.ans": "old"})
        output = self.diff("--cases=c", "--cmd=sh -c 'rm c/1.ans; mkdir c/1.ans'", status=2)
        [earlier] = self.temporary.glob("*/1.ans")
        self.assertIn(f"the earlier version is {earlier.relative_to(self.folder)}\n", output)
        self.assertEqual(earlier.read_text(), "old")
        shutil.rmtree(earlier.parent)

    def test_saving_the_same_bytes_again_is_no_change_but_one_other_byte_is(self):
        again = "for f in a.out b.ans; do cp $f new; mv new $f; done; echo 3"
        self.diff("--cases=.", "--case=a", f"--cmd=sh -c '{again}'", status=0)
        self.assertEqual(list(self.folder.glob("*~")), [])
        edit = "--cmd=sh -c 'printf 5 1<> b.ans; echo 3'"
        self.assertIn("put back: b.ans", self.diff("--cases=.", "--case=a", edit, status=2))

    def test_even_at_the_same_size_and_with_its_date_restored(self):
        deed = "touch -r a.out date; printf 7 1<> a.out; touch -r date a.out; echo 7"
        output = self.diff("--cases=.", "--case=a", f"--cmd=sh -c '{deed}'", status=2)
        self.assertIn("put back: a.out", output)

    def test_even_by_a_trial_run(self):
        self.write({"f.py": "open('a.out', 'w')"})
        arguments = "pawn-brotherhood", "--cases=.", "--case=a", "--source=f.py"
        self.assertIn("put back: a.out", self.diff(*arguments, status=2))

    def test_even_after_ctrl_c(self):
        command = "--cmd=sh -c ': > a.out; touch done; sleep 99'"
        with self.start("diff.py", "--cases=.", command, "--time-limit=99") as process:
            self.assertTrue(eventually((self.folder / "done").exists))
            process.send_signal(signal.SIGINT)
            self.assertIn("put back: a.out", process.communicate(timeout=30)[0])
        self.assertEqual(process.returncode, 130)

    def test_even_by_the_validator_of_two_files(self):
        for argument, victim in ((1, "a.in"), (2, "a.out")):
            self.write({"v.py": f"import sys; open(sys.argv[{argument}], 'w'); sys.exit(42)"})
            output = self.diff("--files", "a.out", "b.ans", "--validator=v.py", status=2)
            self.assertIn(f"put back: {victim}", output)
            self.assertEqual(self.read(victim), FILES[victim])


class Reports(SafetyTest):
    def test_a_report_never_goes_over_a_file_that_the_run_reads(self):
        (self.folder / "link").symlink_to("a.out")
        os.link(self.folder / "a.in", self.folder / "twin")
        (self.folder / "o").mkdir()
        cases = ["--cases=.", "--case=a"]
        for arguments in [
            [*cases, "--source=add.py", "--json=link"],
            [*cases, "--source=add.py", "--junit=twin"],
            [*cases, "--source=add.py", "--markdown=b.ans"],
            [*cases, "--source=add.py", "--json=./add.py"],
            [*cases, "--cmd=python3 add.py", "--json=add.py"],
            [*cases, "--cmd=cat", "--checker=add.py", "--json=add.py"],
            [*cases, "--cmd=cat", "--reference=add.py", "--json=add.py"],
            [*cases, "--outputs=o", "--json=o/a.out"],
            ["--files", "a.in", "a.out", "--json=link"],
            ["--files", "a.out", "b.ans", "--checker=true", "--json=twin"],
        ]:
            self.assertIn("which the run reads", self.diff(*arguments, status=2))
        self.assertEqual(list(self.folder.glob("o/*")), [])

    def test_nor_over_any_source_file(self):
        names = ["aid.rs", "aid.h", "Cargo.toml"]
        self.write(dict.fromkeys(names, "mine"))
        (self.folder / "link").symlink_to("aid.rs")
        for report in ("--json=aid.rs", "--markdown=aid.h", "--junit=link", "--json=Cargo.toml"):
            output = self.diff("--files", "a.in", "a.out", report, status=2)
            self.assertIn("would write over a source file", output)
        self.assertEqual(set(map(self.read, names)), {"mine"})
        for _ in range(2):
            self.diff("--files", "a.in", "a.out", "--json=report.js", status=1)

    def test_nor_over_a_reference_that_is_found_on_the_path(self):
        env = self.on_the_path({"slow": "#!/bin/sh\n"})
        arguments = "--cases=.", "--cmd=cat", "--reference=slow", "--json=bin/slow"
        self.assertIn("which the run reads", self.diff(*arguments, status=2, env=env))
        self.assertEqual(self.read("bin/slow"), "#!/bin/sh\n")

    def test_two_reports_cannot_share_a_path(self):
        arguments = "--files", "a.in", "a.out"
        output = self.diff(*arguments, "--json=new/r", "--junit=new/../new/r", status=2)
        self.assertIn("would write over the report of --json", output)
        self.assertFalse((self.folder / "new").exists())
        self.diff(*arguments, "--json=/dev/null", "--junit=/dev/null", status=1)

    def test_a_usage_error_empties_an_earlier_report_and_nothing_else(self):
        passing = "--cases=.", "--case=a", "--source=add.py", "--json=r.json", "--junit", "r.xml"
        for mistake in ("--time-limit=2s", "--unknown", "--case=absent"):
            self.diff(*passing, status=0)
            self.diff("--help", *passing, status=0)
            self.assertIn("AC", self.read("r.json"))
            self.diff(mistake, *passing, "--markdown=r.md", status=2)
            self.assertFalse((self.folder / "r.md").exists())
            self.assertEqual((self.read("r.json"), self.read("r.xml")), ("", ""))
            self.diff(mistake, "--json=a.out", "--junit=add.py", status=2)

    def test_a_report_that_the_run_reads_is_not_emptied(self):
        report = '{"results": []}'
        self.write({"c/1.in": "", "c/1.ans": report})
        self.diff("--cases=c", "--cmd=true", "--json=c/1.ans", status=2)
        self.diff("--files", "c/1.ans", "a.out", "--json=c/1.ans", "--unknown", status=2)
        self.assertEqual(self.read("c/1.ans"), report)


class FaultsInReports(SafetyTest):
    def test_an_early_or_late_fault_follows_an_earlier_pass(self):
        self.write({"c/1.in": "", "c/1.ans": "", "bad.py": "print('```<b>\\x1b'); exit(9)"})
        reports = "--markdown=summary", "--junit=out/r.xml", "--json=out/r.json"
        for half, more, text in [
            ({}, ["--checker=bad.py"], "not 0 or 1 or 2\n  ```<b>\\x1b"),
            ({"c/2&\x1b.in": ""}, [], "c/2&\\x1b.in has no .ans"),
        ]:
            self.diff("--cases=c", "--cmd=cat", *reports, status=0)
            self.write(half)
            self.diff("--cases=c", "--cmd=cat", *reports, *more, status=2)
            last_step = self.read("summary").rpartition("**Passed:**")[2]
            self.assertRegex(last_step, r"(?s)\*\*Stopped\*\*.*\n(`{3,})text\n((?!\1).)*\n\1\n$")
            self.assertIn(text, last_step)
            root = ElementTree.parse(self.folder / "out/r.xml").getroot()
            [error] = root.iterfind("testsuite/testcase/error")
            self.assertIn(text, error.text)
            for counts in (root.attrib, root[0].attrib):
                self.assertEqual([counts[n] for n in ("tests", "failures", "errors")], list("101"))
            self.assertEqual(self.read("out/r.json"), "")

    def test_an_early_fault_skips_any_path_that_may_be_a_file_of_the_run(self):
        mine = ["t/out/a.md", "t/outputs/1.txt", "k/script", "my tool", "aid.rs", "far", "o/x"]
        mine += ["1.dat", "x.in.1", "t/in.gr"]
        self.write(dict.fromkeys(mine, "mine") | {"t/half.in": "", "o/y": "1".encode("utf-16")})
        self.write({"t/summary": "", "p/x": ""})
        (self.folder / "t/linked.ans").symlink_to("../far")
        judging = "--cases=t", "--source=k", "--cmd=sh 'my tool'"
        for path in [*mine, "t/half.ans"]:
            arguments = ("--files", "o", "p") if path == "o/x" else judging
            for flag, other in (
                ("--markdown", "--junit=out.xml"),
                ("--junit", "--markdown=t/summary"),
            ):
                output = self.diff(*arguments, flag, path, other, status=2)
                self.assertIn(f"{flag} {path} is not written", output)
        self.assertEqual(set(map(self.read, mine)), {"mine"})
        self.assertFalse((self.folder / "t/half.ans").exists())
        self.assertIn("<error", self.read("out.xml"))
        self.assertEqual(self.read("t/summary").count("**Stopped**"), len(mine) + 1)

    def test_an_early_fault_spares_saved_outputs_and_saved_answers(self):
        self.write({"t/half.in": "", "o/a_output.txt": "mine"})
        for arguments in (["--outputs=o"], ["--reference=o", "--cmd=cat"]):
            output = self.diff("--cases=t", *arguments, "--junit=o/a_output.txt", status=2)
            self.assertIn("--junit o/a_output.txt is not written", output)
            self.assertEqual(self.read("o/a_output.txt"), "mine")

    def test_an_early_fault_spares_a_checkers_inputs(self):
        self.write({"in/a.txt": "mine", "out/a.txt": "", "out/b.txt": "", "o/b.txt": ""})
        for files in (["out", "o"], ["out/a.txt", "absent"]):
            output = self.diff("--files", *files, "--checker=true", "--junit=in/a.txt", status=2)
            self.assertIn("--junit in/a.txt is not written", output)
            self.assertEqual(self.read("in/a.txt"), "mine")

    def test_a_path_that_only_looks_like_a_cases_keeps_no_pass_and_gets_a_late_fault(self):
        arguments = "--cases=.", "--case=a", "--source=add.py", "--junit=test-output.xml"
        self.diff(*arguments, "--checker=absent", status=2)
        self.assertIn("<error", self.read("test-output.xml"))
        self.diff(*arguments, status=0)
        self.write({"x/a.in": ""})
        self.diff(*arguments, status=2)
        self.assertEqual(self.read("test-output.xml"), "")
