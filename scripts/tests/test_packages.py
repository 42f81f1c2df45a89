"""The limits and the comparison of a problem package."""

from localjudge.problem_yaml import package_limits

from .harness import ScriptTest, python


class Limits(ScriptTest):
    def test_just_two_plain_numbers_are_read(self):
        for text, seconds, memory_mb, unread in [
            ("name: A", 2, 1024, ""),
            ("limits:\n  time_limit: 0.5\n  memory: 64", 0.5, 64, ""),
            ("\ufefflimits: # A\r\n\r\n# B\r\n    memory : 64 # MB\r\nname: A\r\n", 2, 64, ""),
            ("limits:\n  # time_limit: 9\n  validation_memory: 1\n", 2, 1024, ""),
            ("limits:\n  time_multipliers:\n    ac_to_time_limit: 9\n  memory: 8", 2, 8, ""),
            ("constants:\n  memory: 1\nlimits:\n  memory: 8", 2, 8, ""),
            ("limits: {time_limit: 1, 'memory': 8}", 2, 1024, "time_limit and memory"),
            ("limits:\n  time_limit: 1s\n  memory: 8", 2, 8, "time_limit"),
            ("limits:\n  time_limit: 0\n  memory: nan", 2, 1024, "time_limit and memory"),
            ("limits:\n  time_limit:\n    1", 2, 1024, "time_limit"),
            ("limits:\ntime_limit: 1", 2, 1024, "time_limit"),
        ]:
            self.write({"problem.yaml": text})
            limits, notes = package_limits(self.folder / "problem.yaml")
            found = limits.seconds, limits.memory_mb, "".join(note.reason for note in notes)
            self.assertEqual(found, (seconds, memory_mb, unread), text)


class Packages(ScriptTest):
    def setUp(self):
        super().setUp()
        self.write({"p/data/secret/1.in": "", "p/data/secret/1.ans": ""})

    def test_its_limits_hold_wherever_in_it_the_cases_are_unless_a_flag_is_given(self):
        self.write({"p/problem.yaml": "limits:\n  time_limit: .01\n  memory: 30"})
        (self.folder / "link").symlink_to("p/data/secret")
        for cases in ("p", "p/data/secret", "link"):
            self.assertIn("limit of 0.01 s", self.diff("--cases", cases, "--cmd=sleep 9", status=1))
        greedy = "--cases=p", "--time-limit=60", "--cmd", python("b'x' * 50 * 2**20")
        self.assertIn("limit of 30 MB", self.diff(*greedy, status=1))
        self.diff(*greedy, "--memory-limit=99", status=0)
        self.assertIn("which the run reads", self.diff(*greedy, "--json=p/problem.yaml", status=2))

    def test_a_limit_that_is_not_applied_gets_a_note(self):
        for limit, arguments, kind in [
            ("9s", ["--cases=p"], "unreadable_limit"),
            ("9", ["--cases=."], "other_limits"),
            ("9", ["--cases=p", "dancing-queens"], "other_limits"),
        ]:
            self.write({"p/problem.yaml": f"limits:\n  time_limit: {limit}"})
            self.verdicts(*arguments, "--cmd=true", "--time-limit=5", status=0)
            self.assertNotIn(kind, self.notes())
            self.verdicts(*arguments, "--cmd=true", status=0)
            self.assertEqual(self.notes()[kind], ["p/problem.yaml"])

    def test_its_comparison_is_mentioned_only_where_none_was_chosen_and_an_output_differs(self):
        self.write({"p/problem.yaml": ""})
        for arguments, kinds in [
            (["--cmd=echo 1"], ["package_rules"]),
            (["--cmd=echo 1", "--time-limit=5", "--memory-limit=99"], ["package_rules"]),
            (["--cmd=echo 1", "--output-limit=9"], ["package_rules"]),
            (["--cmd=echo"], ["package_rules", "white_space"]),
            (["--cmd=echo", "--compare=lines"], []),
            (["--cmd=echo 1", "--ignore-case"], []),
            (["--cmd=echo 1", "--tolerance=0"], []),
            (["--cmd=echo 1", "--checker=false"], []),
            (["--cmd=false"], []),
        ]:
            self.verdicts("--cases=p", *arguments, status=1)
            self.assertEqual(list(self.notes()), kinds, arguments)
        self.assertNotIn("yaml", self.diff("pawn-brotherhood", "--cmd=true", status=1))
