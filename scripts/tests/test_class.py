"""Many solutions at once, and the reports that keep that short."""

import html
import json
import re
import shutil
from xml.etree import ElementTree

from localjudge.support.text import width

from .harness import ADD, ScriptTest, two_cores


class Class(ScriptTest):
    def setUp(self):
        super().setUp()
        for name, numbers in {"a": (100, 1), "b": (2, 0), "c": (3, 3)}.items():
            self.write(
                {f"c/{name}.in": "{} {}\n".format(*numbers), f"c/{name}.ans": f"{sum(numbers)}\n"}
            )

    def test_the_brief_report_has_each_smallest_failure_and_a_ranking(self):
        self.write({"k/ann/sum.py": ADD, "k/bob.py": "print(2)", "k/cy.hs": "", "k/.DS_Store": ""})
        output = self.diff("--cases=c", "--source=k", "--brief", "--time-limit=60", status=1)
        self.assertEqual(
            re.sub(r"\d\.\d{3} s", "#.### s", output),
            """\
WA c (k/bob.py)
  first difference at line 1, column 1; 1 line differs
  expected: "6\\n"
  actual:   "2\\n"
             ^
  input: c/c.in
    3 3

CE k/cy.hs
  did not compile:
  expected a source file ending in .rs, .c, .cpp, .py, .cc, .cxx, .java, .C, .c++; or use --cmd

solution      AC  WA  CE     time  slowest
k/ann/sum.py   3   -   -  #.### s  #.### s
k/bob.py       1   2   -  #.### s  #.### s
k/cy.hs        -   -   3  #.### s        -
4 passed, 5 failed
""",
        )

    def test_only_what_may_be_source_is_a_solution(self):
        others = "README notes.MD task.pdf debug.h 1.in 1.out c.in.1 01 01.a Main.class a.exe a.py~"
        others += " 1.dat in1"
        others += " README.txt input.txt a_output.txt in/a.txt input/1.txt hand-in/solution.txt"
        self.write({f"k/{name}": "" for name in others.split()})
        shutil.copy(shutil.which("true"), self.folder / "k/compiled")
        self.write({"k/in/a.py": ADD, "k/fast_input.odin": "", "k/script": "#!/bin/sh"})
        self.write({"k/c.py.txt": ADD, "k/d.CPP.pdf": "", "k/e.cpp.o": ""})
        self.diff("--cases=c", "--case=a", "--source=k", "--json=report.json", status=1)
        verdicts = {result["solution"]: result["verdict"] for result in self.results()}
        self.assertEqual(verdicts, {"k/fast_input.odin": "CE", "k/in/a.py": "AC", "k/script": "CE"})
        noted = ["k/c.py.txt", "k/d.CPP.pdf", "k/hand-in/solution.txt"]
        self.assertEqual(self.notes(), {"unused_source": noted})

    def test_one_contestants_trouble_is_nobody_elses(self):
        self.write({"k/a.py": "import random\n" + ADD, "k/random.py": "exit(1)", "k/c.c": ""})
        self.write({"k/d.py": ADD.encode("utf-16")})
        (self.folder / "k/b.py").symlink_to("gone")
        verdicts = self.verdicts("--cases=c", "--case=a", "--source=k", status=1, env={"PATH": ""})
        self.assertEqual([verdict for _, verdict in verdicts], ["AC", "CE", "CE", "CE", "RE"])
        self.assertIn("cannot run 'cc'", self.results()[2]["detail"])
        self.assertIn("save it as UTF-8", self.results()[3]["detail"])

    def test_ten_noisy_solutions_fit_in_100_by_100(self):
        self.write({f"c/{name}.in": ("\u4e00" * 300 + "\n") * 30 for name in "abc"})
        noisy = "import sys; print('\\0' * 300); sys.stderr.write(('e' * 300 + '\\n') * 30)"
        programs = [noisy, f"{noisy}\n1 / 0"] * 5
        self.write({f"k/{'long-' * 30}{n}.py": text for n, text in enumerate(programs)})
        lines = self.diff("--cases=c", "--source=k", "--brief", "-j2", status=1).splitlines()
        self.assertLessEqual(max(len(lines), *map(width, lines)), 100)
        self.assertEqual(sum(bool(re.search(r"long-\d\.py", line)) for line in lines), 20)
        self.assertEqual(sum("ZeroDivisionError" in line for line in lines), 5)

        full = self.diff("--cases=c", "--case=a", "--source=k", "-j2", status=1).splitlines()
        self.assertIn("--brief", full[-2])

    def test_so_do_ten_outputs_that_a_checker_rejects_each_with_its_input(self):
        commands = [f"--cmd=seq {n} 999" for n in range(10)]
        output = self.diff("--cases=c", *commands, "--checker=false", "--brief", status=1)
        lines = output.splitlines()
        self.assertLessEqual(max(len(lines), *map(width, lines)), 100)
        self.assertEqual(len(re.findall(r'output: "\d.*\n  input: c/b.in\n    2 0\n', output)), 10)

    def test_and_a_talkative_checker_keeps_its_last_words_there(self):
        self.write({"check.py": "print(*range(99), sep='\\n'); exit('too low')"})
        commands = [f"--cmd=echo {n}" for n in range(10)]
        flags = "--cases=c", "--case=b", "--checker=check.py", "--brief"
        output = self.diff(*flags, *commands, status=1)
        self.assertLessEqual(len(output.splitlines()), 100)
        shown = r'checker: 0\n    \.\.\.\n    too low\n  output: ".*\n  input: c/b.in\n    2 0\n'
        self.assertEqual(len(re.findall(shown, output)), 10)

    def test_a_crash_is_shortened_to_its_message(self):
        backtrace = "stack backtrace:\n   0: main\n\tat Main.main\nnote: run with more\n"
        self.write(
            {"c/b.in": "1\n" * 9, "c/b.ans": "", "said": "thread 'main':\nno way\n" + backtrace}
        )
        crashes = [f"--cmd=sh -c 'cat said >&2; exit {n}'" for n in range(1, 11)]
        output = self.diff("--cases=c", "--case=b", *crashes, "--brief", status=1)
        self.assertEqual(output.count("    1 ...\n  stderr: no way\n"), 10)

    def test_fail_fast_stops_each_solution_and_counts_nothing_unrun_as_passed(self):
        solutions = "--cmd=sh -c 'echo 101; echo >> runs'", "--cmd=awk '{print $1 + $2}'"
        for jobs in ("-j1", "-j2"):
            reports = "--json=report.json", "--junit=report.xml"
            output = self.diff("--cases=c", *solutions, "--fail-fast", jobs, *reports, status=1)
            self.assertRegex(output, "\nc +skipped +AC.*\naccepted +1 of 3 +3 of 3\n")
            self.assertTrue(output.endswith("\n4 passed, 1 failed, 1 skipped\n"))
            self.assertEqual([r["verdict"] for r in self.results()], ["AC", "AC", "WA", "AC", "AC"])
            self.assertEqual(
                [r["case"] for r in json.loads(self.read("report.json"))["skipped"]], ["c"]
            )
            suites = ElementTree.parse(self.folder / "report.xml")
            self.assertEqual([case.get("name") for case in suites.iterfind(".//skipped/..")], ["c"])
            self.assertTrue(jobs == "-j2" or self.read("runs") == "\n\n")

    @two_cores
    def test_what_was_skipped_for_a_case_that_others_slowed_is_run_after_all(self):
        # Case a runs out of time only once. Case b holds the other core until then.
        slow_once = "[ -e slow ] || { echo $$ > slow; sleep 99; }"
        waits = "until [ -s slow ]; do sleep .01; done; while kill -0 $(cat slow); do :; done"
        for name, script in {"a": slow_once, "b": waits, "c": "", "d": "echo 1"}.items():
            self.write({f"c/{name}.in": script, f"c/{name}.ans": ""})
        flags = "--fail-fast", "-j2", "--time-limit=.5"
        verdicts = self.verdicts("--cases=c", "--cmd=sh", *flags, status=1)
        self.assertEqual(verdicts, [("a", "AC"), ("b", "AC"), ("c", "AC"), ("d", "WA")])

    def test_junit_has_a_compile_error_in_full_once(self):
        self.write({"bad.py": "oops oops"})
        self.diff("--cases=c", "--source=bad.py", "--junit=report.xml", status=1)
        report = self.read("report.xml")
        self.assertEqual((report.count('type="CE"'), report.count("oops oops")), (3, 1))
        suite = ElementTree.fromstring(report).find("testsuite")
        self.assertEqual([suite.get(n) for n in ("tests", "failures", "errors")], ["3", "3", "0"])
        self.assertEqual(set(re.findall(r'time="(.*?)"', report)), {"0.000"})

    def test_markdown_is_appended_and_keeps_text_as_text(self):
        name = "a|`b` <i>*c*_[d](e)\\ &amp; @f :+1: www.g.h $x$.py"
        self.write({name: "exit('```\\n````\\n<b>')", "summary.md": "Earlier"})
        self.diff("--cases=c", "--source", name, "--markdown=summary.md", status=1)
        before, code, after = self.read("summary.md").split("\n`````")
        self.assertRegex(
            before,
            r"^Earlier\n\*\*Failed:\*\* 0 passed, 3 failed\n\n\*\*RE b \([\w &#;.()+]*\)\*\*\n$",
        )
        self.assertIn("  ````\n  <b>", code)
        [(cell, _)] = re.findall(r"(?m)^\| ([\w &#;.()+]*) \| - \| 3 \| (.*) s \|$", after)
        self.assertEqual(html.unescape(cell), name)
        self.diff("--cases=c", "--cmd=awk '{print $1 + $2}'", "--markdown=good.md", status=0)
        self.assertTrue(self.read("good.md").startswith("\n**Passed:** 3 passed, 0 failed\n"))
