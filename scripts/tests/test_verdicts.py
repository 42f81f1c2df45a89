"""Real programs that misbehave, and the verdict that each must get in every report."""

import signal
import sys
from xml.etree import ElementTree

from localjudge.comparing.checkers import Checker
from localjudge.running.limits import UNLIMITED, Limits
from localjudge.running.programs import NO_INPUT, Program, run
from localjudge.support.faults import Fault

from .harness import ScriptTest, eventually, is_running, linux_only, python, two_cores


class VerdictTest(ScriptTest):
    forks_watchers = False

    def setUp(self):
        super().setUp()
        self.write({"cases/one.in": "6 7\n", "cases/one.ans": "42\n"})

    def judged(self, verdict, *arguments):
        reports = ["--json", "report.json", "--junit", "report.xml"]
        output = self.diff("--cases", "cases", *arguments, *reports, status=int(verdict != "AC"))
        failures = ElementTree.parse(self.folder / "report.xml").iter("failure")
        self.assertEqual([result["verdict"] for result in self.results()], [verdict])
        self.assertEqual([failure.get("type") for failure in failures] or ["AC"], [verdict])
        self.assertTrue(verdict == "AC" or output.startswith(f"{verdict} "), output)
        return output

    def assert_ended(self, pid_file):
        pids = (self.folder / pid_file).read_text().split()
        self.assertTrue(pids and eventually(lambda: not any(map(is_running, pids))))


class EachVerdict(VerdictTest):
    """CI also runs this on the oldest and the newest Python."""

    def test_one_case_of_each(self):
        self.write({"right.py": "print(42)", "broken.py": "?"})
        self.judged("AC", "--source=right.py")
        self.judged("CE", "--source=broken.py")
        self.judged("WA", "--cmd=echo 41")
        self.judged("PE", "--cmd=printf 42")
        self.judged("RE", "--cmd=false")
        self.judged("TLE", "--cmd=sleep 99", "--time-limit=.1")
        self.judged("OLE", "--cmd=yes", "--output-limit=1")
        self.judged("MLE", "--cmd", python("b'x' * 55 * 2**20; print(42)"), "--memory-limit=50")


class Verdicts(VerdictTest):
    def test_output_decides_when_the_program_ends_well(self):
        self.judged("AC", "--cmd", "sh -c 'read a b; echo $((a * b)); echo debugging >&2'")
        self.judged("WA", "--cmd", "true")

    def test_no_shell_is_run(self):
        self.assertIn('"42 > made $HOME\\n"', self.judged("WA", "--cmd", "echo 42 > made $HOME"))
        self.assertFalse((self.folder / "made").exists())

    def test_pythons_settings_for_buffering_and_checks_do_not_reach_a_solution(self):
        self.write({"lib/answer.py": "ANSWER = 42"})
        checks = "sys.stdout.write_through, sys.flags.optimize, sys.flags.dev_mode, sys.warnoptions"
        self.write({"a.py": f"import sys, answer; print(any([{checks}]) or answer.ANSWER)"})
        env = dict.fromkeys(["PYTHONUNBUFFERED", "PYTHONOPTIMIZE", "PYTHONDEVMODE"], "1")
        env |= {"PYTHONWARNINGS": "error", "PYTHONPATH": "lib"}
        self.diff("--cases=cases", "--source=a.py", status=0, env=env)

    def test_a_bad_ending_outranks_the_output_right_or_wrong(self):
        for answer in (42, 41):
            output = self.judged("RE", "--cmd", f"sh -c 'echo {answer}; exit 3'")
            self.assertIn("exited with status 3", output)
            output = self.judged("RE", "--cmd", f"sh -c 'echo {answer}; kill -SEGV $$'")
            self.assertIn("killed by SIGSEGV", output)
            self.judged("TLE", "--time-limit=.1", "--cmd", f"sh -c 'echo {answer}; sleep 99'")

    def test_an_endless_loop_is_stopped_by_default(self):
        self.assertIn("limit of 2 s", self.judged("TLE", "--cmd=sleep 99"))
        self.judged("TLE", "--time-limit=.1", "--cmd", python("while True: pass"))

    def test_closing_its_output_does_not_hide_a_program(self):
        self.judged("TLE", "--time-limit=.1", "--cmd", "sh -c 'echo 42; exec sleep 99 >&- 2>&-'")

    @linux_only
    def test_a_program_that_ignores_sigterm_is_ended_with_its_child(self):
        stubborn = "sh -c 'trap \"\" TERM; sleep 99 & echo $$ $! > pids; wait'"
        self.judged("TLE", "--time-limit=.5", "--cmd", stubborn)
        self.assert_ended("pids")

    @linux_only
    def test_a_child_left_running_is_ended_even_in_a_group_of_its_own(self):
        for job_control in ("+m", "-m"):
            leaves = f"bash -c 'set {job_control}; sleep 99 & echo $! > pids; echo 42'"
            self.judged("AC", "--cmd", leaves)
            self.assert_ended("pids")

    def test_500_mb_of_output_is_cut_off_at_the_limit(self):
        self.judged("OLE", "--cmd", "sh -c 'head -c 500000000 /dev/zero; touch finished'")
        self.assertFalse((self.folder / "finished").exists())
        self.judged("WA", "--output-limit=1", "--cmd", "head -c 1048576 /dev/zero")
        self.judged("OLE", "--output-limit=1", "--cmd", "head -c 1048577 /dev/zero")

    def test_a_saved_output_has_the_same_limit_but_two_files_have_none(self):
        self.write({"saved/one.out": "x" * 2000, "copy": "x" * 2000})
        self.judged("OLE", "--output-limit=.001", "--outputs=saved")
        self.diff("--output-limit=.001", "--files", "copy", "saved/one.out", status=0)

    def test_only_the_tail_of_100_mb_on_stderr_is_kept(self):
        noisy = "sh -c 'head -c 100000000 /dev/zero >&2; echo last words >&2; exit 1'"
        output = self.judged("RE", "--time-limit=60", "--cmd", noisy)
        self.assertRegex(output, "stderr ends with:\n.*last words\n")
        self.assertLess(len(output), 2000)

    @linux_only
    def test_a_runaway_allocation_is_stopped_even_in_a_child(self):
        greedy = python("held = [b'x' * 2**20 for _ in range(2000)]; open('finished', 'w')")
        self.write({"wrapper.sh": f"{greedy}\necho 42\n"})
        for command in (greedy, "sh wrapper.sh"):
            self.judged("MLE", "--memory-limit=50", "--time-limit=60", "--cmd", command)
            self.assertFalse((self.folder / "finished").exists())

    def test_a_checker_too_has_its_runtimes_spare_memory(self):
        greedy = Program("greedy", [sys.executable, "-S", "-c", "b'x' * 50 * 2**20"])
        limits, files = Limits(seconds=60, memory_mb=30), [NO_INPUT] * 3
        roomy = Checker("checker", greedy._replace(spare_mb=99), limits)
        self.assertEqual(roomy.rule(*files, "mine").verdict, "AC")
        with self.assertRaisesRegex(Fault, "went past the memory limit"):
            Checker("checker", greedy, limits).rule(*files, "mine")

    def test_the_runners_own_memory_does_not_count(self):
        self.judged("AC", "--memory-limit=8", "--cmd", "echo 42")

    def test_invalid_utf8_is_not_the_replacement_character(self):
        self.write({"cases/one.ans": "\ufffd\n"})
        self.assertIn('actual:   "\\xff\\n"', self.judged("WA", "--cmd", "printf '\\377\\n'"))

    def test_no_byte_reaches_a_report_unescaped(self):
        nasty = b"\x1b[2J\xc2\x9b\xe2\x80\xae\xef\xbf\xbf]]><&" + bytes(range(256))
        for path in (self.folder / "cases").iterdir():
            path.unlink()
        self.write({"cases/\x1b[1m.in": nasty, "cases/\x1b[1m.ans": "42\n"})
        output = self.judged("WA", "--cmd", "sh -c 'tee /dev/stderr' \x1b")
        xml = (self.folder / "report.xml").read_text(encoding="utf-8")
        for report in (output, xml, "".join(map(str, self.results()[0].values()))):
            self.assertIn("\\x1b[2J\\u009b\\u202e\\uffff", report)
            self.assertTrue(report.replace("\n", "").isprintable())

    def test_recursion_is_bounded_by_the_memory_limit_alone(self):
        deep = """int depth(long n) {
            volatile char frame[99]; *frame = 0; return n ? depth(n - 1) + *frame : 42; }
            int printf(const char *, ...); int main(void) { printf("%d\\n", depth(DEPTH)); }"""
        self.write(
            {"deep.c": deep.replace("DEPTH", "500000"), "endless.c": deep.replace("DEPTH", "-1")}
        )
        self.judged("AC", "--source=deep.c", "--time-limit=60")
        self.judged("MLE", "--source=endless.c", "--time-limit=60", "--memory-limit=32")

    def test_threads_start_under_any_memory_limit(self):
        threaded = python("import threading; threading.Thread(target=print, args=[42]).start()")
        self.judged("AC", "--cmd", threaded, "--memory-limit=1e9", "--time-limit=60")

    @linux_only
    def test_processes_count_what_they_hold_together(self):
        start = "import os, time\nhold = lambda: b'x' * 60 * 2**20\n"
        for verdict, code in [
            ("AC", "held = hold()\nif not os.fork(): time.sleep(.3); os._exit(0)\nos.wait()"),
            ("AC", "held = hold()\nfor _ in range(200): os.system('true')"),
            (
                "AC",
                "hold()\nif not os.fork(): held = hold(); time.sleep(.3); os._exit(0)\nos.wait()",
            ),
            ("MLE", "os.fork()\nheld = hold()\ntime.sleep(60)"),
        ]:
            program = python(f"{start}{code}\nprint(42)")
            self.judged(verdict, "--cmd", program, "--memory-limit=100", "--time-limit=30")

    def test_a_peak_is_seen_however_large_the_judge_has_grown(self):
        ballast = b"x" * 200 * 2**20
        command = [sys.executable, "-S", "-c", "import os; b'x' * 60 * 2**20; os._exit(0)"]
        peaks = [
            run(words, NO_INPUT, NO_INPUT, UNLIMITED).memory_bytes for words in (command, ["true"])
        ]
        self.assertTrue(len(ballast) > peaks[0] > 60 * 2**20 > peaks[1], peaks)

    @two_cores
    def test_a_case_that_others_slowed_is_run_again_alone(self):
        # Each waits for the other to start, and then stalls for as long as the other is there.
        stalls = "echo $$ > {}; until [ -s {other} ]; do sleep .05; done\n"
        stalls += "while kill -0 $(cat {other}); do sleep .05; done"
        self.write({"cases/one.in": stalls.format("a", other="b"), "cases/one.ans": ""})
        self.write({"cases/two.in": stalls.format("b", other="a"), "cases/two.ans": ""})
        self.write({"cases/zzz.in": "sleep 99", "cases/zzz.ans": ""})
        verdicts = self.verdicts("--cases=cases", "--cmd=sh", "-j9", "--time-limit=1", status=1)
        self.assertEqual(verdicts, [("one", "AC"), ("two", "AC"), ("zzz", "TLE")])

    @linux_only
    def test_a_judge_that_is_killed_outright_leaves_no_process(self):
        pids, waits = self.folder / "pids", "sh -c 'sleep 99 & echo $$ $! > pids; wait'"
        arguments = ["--cases=cases", "--cmd", waits, "--time-limit=99"]
        with self.start("diff.py", *arguments, env={"TMPDIR": str(self.folder)}) as process:
            self.assertTrue(eventually(lambda: pids.exists() and pids.read_text()))
            process.kill()
        self.assert_ended("pids")

    @linux_only
    @two_cores
    def test_an_interrupt_leaves_no_process_or_temporary_file(self):
        self.write({"cases/two.in": "", "cases/two.ans": ""})
        pids = self.folder / "pids"
        waits = "sh -c 'mktemp; sleep 99 & echo $$ $! >> pids; wait'"
        for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGTERM):
            pids.write_text("")
            arguments = ["--cases", "cases", "--cmd", waits, "-j2", "--time-limit=99"]
            with self.start("diff.py", *arguments) as process:
                self.assertTrue(eventually(lambda: len(pids.read_text().split()) == 4))
                process.send_signal(number)
                self.assertEqual(process.communicate(timeout=30)[0], "")
            self.assertEqual(process.returncode, 128 + number)
            self.assert_ended("pids")
