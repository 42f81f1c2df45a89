"""Which cases are run on what, and the faults that must never look like a pass."""

from .harness import ScriptTest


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

    def test_a_file_is_never_compared_with_itself(self):
        self.write({"cases/a.in": "", "cases/a.out": "1\n"})
        (self.folder / "link").symlink_to("cases/a.out")
        for arguments in (["--cases=cases", "--outputs=cases"], ["--files", "cases/a.out", "link"]):
            self.assertIn("is the expected file itself", self.diff(*arguments, status=2))

    def test_bad_usage(self):
        pawns = "pawn-brotherhood"
        for arguments, message in [
            (["queens\x1b"], "no problem is called 'queens\\x1b'"),
            (["--cmd=cat"], "name one PROBLEM"),
            (["--cases=."], "name one PROBLEM"),
            ([pawns, "--case=nothing"], "no case is called 'nothing'"),
            ([pawns, "--cmd=./absent"], "cannot run './absent'"),
            ([pawns, "--cmd='open"], "no closing quotation"),
            ([pawns, "--cmd="], "--cmd is empty"),
            ([pawns, "--cmd=cat", "--cmd=cat"], "'cat' is given twice"),
            ([pawns, "--source=a.java"], "ending in .rs, .c, .cpp, .py"),
            ([pawns, "--source=a.c"], "a.c: no such file"),
            ([pawns, "--outputs=absent"], "no such folder"),
            ([pawns, "--files", "a", "b"], "takes no PROBLEM"),
            (["--time-limit=nan"], "expected a number above 0"),
            ([pawns, "--cases=a", "--cases=b"], "--cases may be given only once"),
            (["-j0"], "expected a whole number above 0"),
        ]:
            self.assertIn(message, self.diff(*arguments, status=2))

    def test_a_failed_build_is_a_fault_and_leaves_no_earlier_report(self):
        self.write({"report.json": '{"results": []}'})
        output = self.diff("--json=report.json", status=2, env={"RUSTC": "/absent/rustc"})
        self.assertRegex(output, "(?s)cargo could not build.*/absent/rustc")
        self.assertEqual((self.folder / "report.json").read_text(), "")


class Selection(ScriptTest):
    def verdicts(self, *arguments, status):
        self.diff(*arguments, "--json=report.json", status=status)
        return [(result["case"], result["verdict"]) for result in self.results()]

    def test_cases_at_any_depth_and_ans_before_out(self):
        self.write({"c/a.in": "1", "c/a.ans": "1", "c/a.out": "2", "c/._a.in": ""})
        self.write({"c/x/y/b.1.in": "3", "c/x/y/b.1.out": "3"})
        expected = [("a", "AC"), ("x/y/b.1", "AC")]
        self.assertEqual(self.verdicts("--cases=c", "--cmd=cat", status=0), expected)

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

    def test_parallel_cases_overlap_and_keep_their_order(self):
        # The first case can end only after the second has run.
        self.write({"c/a.in": "until [ -e done ]; do sleep .01; done", "c/a.ans": ""})
        self.write({"c/b.in": "touch done", "c/b.ans": "1"})
        verdicts = self.verdicts("--cases=c", "--cmd=sh", "-j2", "--time-limit=30", status=1)
        self.assertEqual(verdicts, [("a", "AC"), ("b", "WA")])
