"""A run's time: the wall clock less what it waited for a core, and never less than its CPU time."""

import io
import os
import subprocess
import sys
import unittest
from contextlib import contextmanager
from unittest.mock import Mock, patch

from localjudge.running import stopwatch, watcher
from localjudge.running.family import Family
from localjudge.running.limits import Limits, Run
from localjudge.running.proc import ThreadTimes
from localjudge.solutions.compiling import _COMPILE_LIMITS

from .harness import ScriptTest, linux_only, python

needs_schedstat = unittest.skipUnless(os.path.exists("/proc/self/schedstat"), "needs schedstat")
BURN = "import os, time\ndef burn(seconds):\n    while time.process_time() < seconds: pass\n"


class Figures(unittest.TestCase):
    """The kernel's figures are made up, so every result is exact."""

    def setUp(self):
        self.now, self.threads, self.runnable, self.watchers_wait = 0, {}, False, 0
        for name, stand_in in {
            "time.perf_counter": lambda: self.now,
            "times_of": lambda thread: self.threads[thread],
            "wants_a_core": lambda _: self.runnable,
            "own_wait": lambda: self.watchers_wait,
        }.items():
            patcher = patch(f"{stopwatch.__name__}.{name}", stand_in)
            patcher.start()
            self.addCleanup(patcher.stop)
        self.stopwatch = stopwatch.Stopwatch(adds_up_cores=True)

    def seconds_at(self, now, **threads):
        self.now = now
        self.threads = {name: times and ThreadTimes(*times) for name, times in threads.items()}
        self.stopwatch.read(list(threads))
        return self.stopwatch.seconds

    def test_a_wait_is_taken_off_even_after_its_thread_has_ended(self):
        self.assertEqual(self.seconds_at(10, main=(0, 0), worker=(1, 7)), 3)
        self.assertEqual(self.seconds_at(12, main=(0, 1)), 4)

    def test_where_the_kernel_gives_no_figures_nothing_is_taken_off(self):
        self.assertEqual(self.seconds_at(10, main=None), 10)
        self.stopwatch.stop(cpu_seconds=15)
        self.assertEqual(self.stopwatch.seconds, 15)

    def test_threads_count_together_but_not_a_compilers(self):
        self.assertEqual(self.seconds_at(10, a=(9, 0), b=(8, 0)), 17)
        self.stopwatch = stopwatch.Stopwatch(_COMPILE_LIMITS.adds_up_cores)
        self.assertEqual(self.seconds_at(20, a=(9, 0), b=(8, 0)), 10)

    def test_waiting_side_by_side_does_not_pay_for_a_later_sleep(self):
        self.assertEqual(self.seconds_at(10, a=(1, 9), b=(1, 9), c=(1, 9)), 3)
        self.assertEqual(self.seconds_at(15, a=(1, 9)), 5)

    def test_a_wait_that_may_not_be_over_stops_no_program(self):
        self.seconds_at(3.5, main=(2, 1))
        self.assertEqual(self.stopwatch.sure_seconds, 2.5)
        self.runnable = True
        self.assertEqual(self.stopwatch.sure_seconds, 2)

    def test_the_watchers_wait_counts_only_if_it_held_the_program_up(self):
        for self.watchers_wait, is_awaited in ((4, False), (5, True)):
            self.stopwatch.watcher_woke(is_awaited)
        self.assertEqual(self.seconds_at(10, main=(1, 0)), 9)

    def test_a_tle_says_where_the_time_went_if_that_may_surprise(self):
        for wall, cpu, remark in [
            (0.7, 1.3, ", with 1.300 s of CPU time in 0.700 s: threads and children add up"),
            (1.1, 2.2, ""),
            (1.1, 1.1, ""),
            (1.1, 0.2, ", with only 0.200 s of CPU time"),
        ]:
            run = Run(Limits(seconds=1))
            run.seconds, run.wall_seconds, run.cpu_seconds = max(wall, cpu), wall, cpu
            self.assertEqual(run.ending, f"ran past the time limit of 1 s{remark}")


class Watching(unittest.TestCase):
    def wake_up_to(self, output, its_stopwatch):
        """The watcher's first look ends the run, since no output at all is allowed."""
        read_end, write_end = os.pipe()
        self.addCleanup(os.close, read_end)
        with open(write_end, "wb") as pipe:
            pipe.write(output)
        streams = watcher._Streams(stdout=read_end, stderr=None, sink=io.BytesIO())
        its_watcher = Mock(least_true_peak=2**40, _ready=lambda *_: [read_end])
        with subprocess.Popen(["sleep", "99"], start_new_session=True) as child:
            run = Run(Limits(output_mb=0))
            watcher.Watcher._watch(its_watcher, Family(child.pid), run, its_stopwatch, streams)
        return run

    @linux_only
    def test_a_program_whose_pipe_is_full_is_waiting_for_the_watcher(self):
        for output, is_awaited in ((bytes(2**15), True), (b"little", False)):
            its_stopwatch = Mock(seconds=0, elapsed=lambda: 0)
            self.wake_up_to(output, its_stopwatch)
            its_stopwatch.watcher_woke.assert_called_once_with(is_awaited=is_awaited)

    def test_a_run_keeps_the_wall_clock_apart_from_its_time(self):
        run = self.wake_up_to(b"little", Mock(seconds=3, cpu_seconds=2, elapsed=lambda: 0.001))
        self.assertEqual((run.seconds, run.cpu_seconds, run.wall_seconds), (3, 2, 0.001))


@contextmanager
def on_a_busy_core():
    """Gives what a new process must call to join five others on one core."""

    def join():
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    spin = [sys.executable, "-S", "-c", "while True: pass"]
    others = [subprocess.Popen(spin, preexec_fn=join, start_new_session=True) for _ in range(5)]
    try:
        yield join
    finally:
        for other in others:
            other.kill()
            other.wait()


class Programs(ScriptTest):
    forks_watchers = False

    def setUp(self):
        super().setUp()
        self.write({"c/1.in": "", "c/1.ans": ""})

    @needs_schedstat
    def test_a_busy_machine_changes_no_verdict(self):
        commands = [python(f"{BURN}burn({seconds})") for seconds in (0.15, 0.35)]
        arguments = ["--cases=c", "--time-limit=.3", "--json=report.json"]
        arguments += [f"--cmd={command}" for command in (*commands, "sleep .6")]
        with on_a_busy_core() as join, self.start("diff.py", *arguments, preexec_fn=join) as judge:
            judge.communicate(timeout=300)
        self.assertEqual([result["verdict"] for result in self.results()], ["AC", "TLE", "TLE"])

    def test_children_count_together_and_the_report_has_that_time(self):
        both = python(f"{BURN}child = os.fork()\nburn(.2)\nif child: os.wait()")
        verdicts = self.verdicts("--cases=c", "--cmd", both, "--time-limit=.35", status=1)
        self.assertEqual(verdicts, [("1", "TLE")])
        self.verdicts("--cases=c", "--cmd", both, "--time-limit=60", status=0)
        self.assertGreaterEqual(self.results()[0]["seconds"], 0.4)

    def test_a_tle_that_came_from_waiting_says_how_little_cpu_was_used(self):
        arguments = "--cases=c", "--time-limit=.3", "--cmd"
        output = self.diff(*arguments, "sleep 99", status=1)
        self.assertRegex(output, r"limit of 0.3 s, with only 0\.\d{3} s of CPU time\n")
        self.assertIn("limit of 0.3 s\n", self.diff(*arguments, python("while 1: pass"), status=1))

    def test_a_numeric_library_gets_one_thread_unless_the_command_says_otherwise(self):
        names = "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS"
        shows = python(f"import os; print(*map(os.getenv, {names}))")
        for command, shown in ((shows, "1 1 1\n"), (f"env MKL_NUM_THREADS=4 {shows}", "1 4 1\n")):
            self.write({"c/1.ans": shown})
            self.diff("--cases=c", "--cmd", command, status=0, env={"OMP_NUM_THREADS": "16"})
