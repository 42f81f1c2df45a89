"""What a person reads."""

import os
import pty
import re
import subprocess
import sys
from contextlib import suppress

from puzzles import ROOT

from .harness import ScriptTest


class Report(ScriptTest):
    def explained(self, report):
        """The output of the report's `explain:` command, pasted into a shell."""
        command = re.search("explain: (.*)", report)[1]
        return subprocess.check_output(["bash", "-c", command], cwd=self.folder, text=True)

    def on_a_terminal(self, *arguments, **env):
        screen, terminal = pty.openpty()
        shown = b""
        with self.start("diff.py", *arguments, stdout=terminal, env=env), suppress(OSError):
            os.close(terminal)
            while chunk := os.read(screen, 4096):
                shown += chunk
        os.close(screen)
        return shown.decode()

    def test_several_solutions_make_a_table(self):
        self.write({"c/a.in": "1\n", "c/a.ans": "1\n", "c/b.in": "x\ty\n", "c/b.ans": "1 \n"})
        self.write({"o/a.out": "1\n", "o/b.out": "1 \n", "bad.py": "?"})
        output = self.diff("--cases=c", "--cmd=echo 1", "--source=bad.py", "--outputs=o", status=1)
        self.assertEqual(output.count("did not compile"), 1)
        self.assertEqual(
            re.sub(r"\d\.\d{3} s", "#.### s", output[output.index("PE b") :]),
            """\
PE b (echo 1)
  first difference at line 1, column 2; 1 line differs, only in white space
  expected: "1 \\n"
  actual:   "1\\n"
              ^
  input: c/b.in
    x\\ty

case      echo 1       bad.py       o
a         AC  #.### s  CE  #.### s  AC  #.### s
b         PE  #.### s  CE  #.### s  AC  #.### s
accepted  1 of 2       0 of 2       2 of 2
time      #.### s      #.### s      #.### s
PE means that only white space differs. --compare trimmed ignores it at the ends of lines and of \
the file, and --compare tokens everywhere.
3 passed, 3 failed
""",
        )

    def test_the_slowest_case_is_named_unless_no_program_ran(self):
        for name, script in (("a", ""), ("x/b\x1b", "sleep .1"), ("z", "")):
            self.write({f"c/{name}.in": script, f"c/{name}.ans": "", f"o/{name}.out": ""})

        def report_and_slowest(*flags):
            output = self.diff("--cases=c", "--cmd=sh", "--json=report.json", *flags, status=0)
            timed = [result for result in self.results() if result["solution"] == "sh"]
            return output, max(timed, key=lambda result: result["seconds"])

        output, slowest = report_and_slowest()
        line = r"sh: 3 of 3 accepted in \S+ s; slowest (\S+) s \((.*)\)\n3 passed, 0 failed\n"
        seconds, case = re.fullmatch(line, output).groups()
        self.assertEqual(case, slowest["case"])
        self.assertAlmostEqual(float(seconds), slowest["seconds"], delta=0.001)

        output, slowest = report_and_slowest("--outputs=o", "--brief")
        [seconds] = re.findall(r"time  slowest\no .* s +-\nsh .* s  (\S+) s\n", output)
        self.assertAlmostEqual(float(seconds), slowest["seconds"], delta=0.001)

        for flags in ([], ["--brief"]):
            self.assertNotIn("slowest", self.diff("--cases=c", "--outputs=o", *flags, status=0))

    def test_a_uva_failure_shows_its_one_case(self):
        cases = "\ufeff1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2\r\n\r\n1,5,8,6,3,7,2,4\r\n"
        right = "Case 1: 7\nCase 2: 7\n"
        self.write({"c/a.in": cases, "c/a.ans": right + "Case 3: 0\n", "o/a.out": right})
        output = self.diff("back-to-8-queens", "--cases=c", "--outputs=o", status=1)
        self.assertIn("actual:   (end of output)\n", output)
        self.assertIn("input: c/a.in, case 3 (has CRLF line ends)\n    1,5,8,6,3,7,2,4\n", output)
        self.assertRegex(self.explained(output), "(?s)^Placement.*Case 1: 0\n$")

    def test_it_is_shown_on_the_lines_that_it_was_typed_on(self):
        self.write({"c/a.ans": "Case 1: 7\nCase 2: 7\n", "o/a.out": "Case 1: 7\n"})
        for given, shown in [
            ("11111111 1234\n5678\n88888888", "a.in, case 2\n    11111111 1234\n    5678\n  ex"),
            ("11111111\n1\t2", "a.in\n    11111111\n    1\\t2\n  explain"),
        ]:
            self.write({"c/a.in": given})
            self.assertIn(
                shown, self.diff("back-to-8-queens", "--cases=c", "--outputs=o", status=1)
            )

    def test_an_input_that_is_not_as_clean_as_it_looks_says_so(self):
        for ends, note in (
            ("\n", ""),
            ("\r\n", " (has CRLF line ends)"),
            ("\r", " (has CR line ends)"),
        ):
            self.write({"c/a.in": "x" * 9999 + ends, "c/a.ans": ""})
            self.assertIn(f"input: c/a.in{note}\n", self.diff("--cases=c", "--cmd=false", status=1))

    def test_the_explain_command_survives_any_file_name(self):
        for folder, name in (("-a", "b"), ("c", "it's $(touch made)"), ("d", "é'\\\n\x1b")):
            self.write({f"{folder}/{name}.in": "b2 c3", f"{folder}/{name}.ans": "1\n"})
            output = self.diff("pawn-brotherhood", f"--cases={folder}", "--cmd=true", status=1)
            self.assertIn("c3 is safe, guarded by b2", self.explained(output))

    def test_the_brief_report_has_no_part_of_a_command(self):
        self.write({f"c/{'long' * 20}.in": "b2 c3", f"c/{'long' * 20}.ans": "1\n"})
        arguments = "pawn-brotherhood", "--cases=c", "--cmd=true"
        self.assertIn("explain:", self.diff(*arguments, status=1))
        self.assertNotIn("explain:", self.diff(*arguments, "--brief", status=1))

    def test_colour_and_progress_only_on_a_terminal(self):
        self.write({"c/a.in": "sleep .6", "c/a.ans": "", "c/b.in": "", "c/b.ans": "1"})
        arguments = "--cases=c", "--cmd=sh"
        self.assertRegex(self.on_a_terminal(*arguments), "(?s)1 of 2\r.*\x1b\\[31mWA b")
        self.assertNotIn("\x1b", self.on_a_terminal(*arguments, "--case=b", NO_COLOR="1"))
        self.assertRegex(self.diff(*arguments, status=1), "^WA b[^\x1b]*$")

    def test_a_closed_pipe_is_quiet_but_no_pass(self):
        self.write({"a": "", "b": ""})
        with self.start("diff.py", "--files", "a", "b", stderr=subprocess.PIPE) as process:
            process.stdout.close()
            self.assertEqual((process.stderr.read(), process.wait()), ("", 141))

    def test_a_closed_standard_stream_changes_no_verdict(self):
        self.write({"c/a.in": "1", "c/a.ans": "1"})
        for closing in (">&-", "<&- 2>&-", "<&- >&- 2>&-"):
            for program, status in (("cat", 0), ("true", 1)):
                judge = [sys.executable, ROOT / "scripts/diff.py", "--cases=c", f"--cmd={program}"]
                command = ["sh", "-c", f'"$@" {closing}', "sh", *judge]
                ran = subprocess.run(command, cwd=self.folder, capture_output=True, check=False)
                self.assertEqual((ran.returncode, ran.stderr), (status, b""))

    def test_an_old_python_or_windows_is_told_in_one_line(self):
        for pretence in ("sys.version_info = (3, 9)", "sys.platform = 'win32'"):
            for script in (ROOT / "scripts").glob("*.py"):
                code = f"import pathlib, runpy, shutil, sys; {pretence}; runpy.run_path('{script}')"
                ran = subprocess.run(
                    [sys.executable, "-c", code],
                    cwd=script.parent,
                    capture_output=True,
                    text=True,
                    check=False,
                )
                message = "This needs Python 3.10 or later, on Linux, macOS or WSL.\n"
                self.assertEqual((ran.returncode, ran.stderr), (2, message), script)
