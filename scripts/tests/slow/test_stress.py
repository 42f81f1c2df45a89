"""Finding and shrinking a failing input."""

import os
import re
import signal
import subprocess
import sys

from localjudge.stressing import shrink
from puzzles import ROOT

from ..harness import ADD, PROBLEMS, ScriptTest, eventually

DATA = ROOT / "judge-data"


def judged_again(test, output, shell="sh", env=None):
    """What a shell prints for the command that a stress test gave."""
    _, command = output.split("Judge it again:\n")
    options = {"cwd": test.folder, "env": test.environment(env), "text": True}
    ran = subprocess.run([shell, "-c", command], capture_output=True, **options)
    return ran.stdout + ran.stderr


class Stress(ScriptTest):
    def stress(self, problem, *arguments, status):
        return self.script("stress.py", problem, *arguments, "--save=found", status=status)

    def smallest(self, problem, wrong):
        source = DATA / problem / "submissions" / "wrong_answer" / wrong
        output = self.stress(problem, "--source", source, status=1)
        # What was saved is a case that ours passes and theirs fails.
        self.diff(problem, "--cases=found", status=0)
        self.assertRegex(judged_again(self, output), f"(?s)^WA {problem} .*0 passed, 1 failed")
        self.assertIn("  a b c d e f g h", output)
        [saved] = self.folder.glob("found/*.in")
        return saved.read_text()

    def test_the_wrap_comes_down_to_two_pawns(self):
        smallest = self.smallest("pawn-brotherhood", "wraps_from_h_to_a.py")
        self.assertRegex(smallest, r'^\{"(a\d", "h|h\d", "a)\d"\}\n$')

    def test_capturing_comes_down_to_two_queens(self):
        self.assertEqual(self.smallest("dancing-queens", "captures.py").count("Q"), 2)

    def test_a_missed_diagonal_comes_down_to_one_case(self):
        self.assertEqual(self.smallest("back-to-8-queens", "misses_a_diagonal.c").count("\n"), 1)

    def test_a_right_solution_saves_nothing(self):
        port = DATA / "back-to-8-queens/submissions/accepted/back-to-8-queens.c"
        output = self.stress(
            "back-to-8-queens", "--source", port, "--runs=30", "--seed=7", status=0
        )
        reference = "The reference is the crate back-to-8-queens.\n"
        self.assertEqual(output, reference + "No disagreement in 30 runs with seed 7.\n")
        self.assertFalse((self.folder / "found").exists())

    def test_loose_input_never_reaches_the_port(self):
        output = self.stress("back-to-8-queens", "--generator=echo 1,2,3,4,5,6,7,", status=2)
        self.assertRegex(output, "(?s)seed 1 fails --strict\n.*column 2.*\n    1,2,3,4,5,6,7, 1\n")
        self.assertEqual([file.suffix for file in self.folder.glob("found/*")], [".txt"])

    def test_a_compile_error_saves_nothing(self):
        self.write({"bad.py": "?"})
        self.assertIn("CE bad.py", self.stress("dancing-queens", "--source=bad.py", status=1))
        self.assertFalse((self.folder / "found").exists())

    def test_a_failure_that_does_not_repeat_is_still_reported(self):
        port = DATA / "pawn-brotherhood/submissions/accepted/pawn-brotherhood.py"
        self.write({"once.sh": 'test -e ran && exec python3 "$1"; touch ran; echo 99'})
        output = self.stress("pawn-brotherhood", "--cmd", f"sh once.sh '{port}'", status=1)
        self.assertRegex(output, r'(?s)gave WA.*actual:   "99\\n".*passed when run again')

    def test_the_input_shown_is_the_whole_input(self):
        binary = PROBLEMS["back-to-8-queens"].solution().command[0]
        output = self.stress(
            "back-to-8-queens",
            "--cmd",
            f"sh -c '\"$0\" | head -12' '{binary}'",
            "--seed=2",
            status=1,
        )
        [saved] = self.folder.glob("found/*.in")
        shown = re.search(r"input: .*\n((?:    .*\n)*)", output)[1]
        self.assertEqual((shown.replace("    ", ""), shown.count("\n")), (saved.read_text(), 13))

    def test_ctrl_c_while_shrinking_keeps_the_find(self):
        self.write({"stalls.sh": "test -e ran && touch stalled && sleep 99; touch ran"})
        arguments = "dancing-queens", "--cmd=sh stalls.sh", "--save=found", "--time-limit=99"
        with self.start("stress.py", *arguments, "--seed=3") as process:
            self.assertTrue(eventually((self.folder / "stalled").exists))
            process.send_signal(signal.SIGINT)
            self.assertRegex(process.communicate(timeout=30)[0], "(?s)gave WA.*Saved found/")
        self.assertEqual(process.returncode, 130)
        self.diff("dancing-queens", "--cases=found", status=0)

    def test_shrinking_says_how_it_goes_and_stops_when_its_time_is_up(self):
        hurried = "import localjudge.stressing as s; s.SHRINKING_SECONDS = 1; import stress"
        self.write({"hurried.py": f"{hurried}; stress.stress.command(stress.WORKSPACE)"})
        env = {"PYTHONPATH": str(ROOT / "scripts")}
        arguments = (
            "back-to-8-queens",
            "--cmd=sleep 99",
            "--time-limit=1.1",
            "--seed=5",
            "--save=found",
        )
        output = self.script(self.folder / "hurried.py", *arguments, status=1, env=env)
        self.assertRegex(
            output, r"\nShrinking: \d+ cases left\n.*in the 1 s that shrinking may take"
        )

    def test_shrinking_keeps_only_what_the_failure_needs(self):
        items = [str(number) for number in range(999)]
        self.assertEqual(shrink(items, {"3", "500", "998"}.issubset), ["3", "500", "998"])
        self.assertEqual(len(shrink(items, lambda rest: len(rest) > 100)), 101)
        self.assertEqual(len(shrink(items, lambda rest: True)), 1)


class AnyProblem(ScriptTest):
    def stress(self, *arguments, status):
        self.write({"gen.py": "import sys; print(sys.argv[1], '\\t1')", "add.py": ADD})
        self.write({"capped.py": "print(min(7, sum(map(int, input().split()))))"})
        programs = "--generator=gen.py", "--reference=add.py"
        return self.script("stress.py", *programs, *arguments, status=status)

    def test_each_run_has_the_next_seed_and_the_input_is_saved_as_it_is(self):
        self.stress("--source=capped.py", "--seed=4", "--runs=3", status=0)
        self.assertIn("Seed 7 gave WA.", self.stress("--source=capped.py", "--seed=6", status=1))
        saved = sorted(self.folder.glob("stress-cases/*"))
        self.assertEqual([file.read_text() for file in saved], ["8\n", "7 \t1\n"])

    def test_the_rules_apply(self):
        self.stress("--source=capped.py", "--seed=7", "--runs=2", "--tolerance=.25", status=0)

    def test_a_difference_in_white_space_names_the_looser_comparisons(self):
        self.assertIn("--compare trimmed", self.stress("--cmd=printf 2", status=1))
        self.assertNotIn("trimmed", self.stress("--cmd=printf 2", "--compare=exact", status=1))

    def test_a_find_that_cannot_be_saved_as_asked_goes_to_the_usual_folder(self):
        output = self.stress("--source=capped.py", "--seed=7", "--save=add.py/found", status=2)
        self.assertRegex(output, "(?s)cannot save the case: add.py/found.*Saved stress-cases/")
        self.diff("--cases=stress-cases", "--source=capped.py", status=1)

    def test_a_generator_gets_its_arguments_and_then_the_seed(self):
        self.write({"my gen.py": "import sys; print(sys.argv[1:])"})
        for generator, printed in [
            ("my gen.py", "['3']"),
            ("my gen.py 5 'a b'", "['5', 'a b', '3']"),
            ("'my gen.py' -n", "['-n', '3']"),
        ]:
            programs = "--generator", generator, "--reference=cat", "--cmd=true"
            self.assertIn(printed, self.script("stress.py", *programs, "--seed=3", status=1))

    def test_a_generator_that_ignores_its_seed_is_pointed_out(self):
        for generator, runs, ending in [
            ("true", 2, "But every run had the same input.*"),
            ("sh -c 'echo $(($0 % 2))'", 41, "But there were only 2 different inputs.*"),
            ("true", 1, "No disagreement in 1 run with seed 1."),
            ("echo", 2, "No disagreement in 2 runs with seed 1."),
        ]:
            programs = "--generator", generator, "--reference=cat", "--cmd=cat"
            output = self.script("stress.py", *programs, f"--runs={runs}", status=0)
            self.assertRegex(output, f"{ending}\n$")

    def test_an_input_that_the_reference_fails_on_is_shown_and_saved_but_is_no_case(self):
        self.stress("--cmd=true", status=1)
        programs = "--generator=echo 98", "--reference=false", "--cmd=cat"
        output = self.script("stress.py", *programs, status=2)
        saved = re.search(r"  input: (stress-cases/.*)\n    98 1\n", output)[1]
        self.assertEqual(self.read(saved), "98 1\n")
        self.assertRegex(self.diff("--cases=stress-cases", "--source=add.py", status=0), "^add.py")

    def test_so_is_one_that_a_checker_or_validator_fails_on(self):
        self.write({"checker.py": "import sys; assert open(sys.argv[2]).read() < '7'"})
        self.write({"validator.py": "assert input() < '7'; exit(42)"})
        for role in ("checker", "validator"):
            output = self.stress("--source=capped.py", f"--{role}={role}.py", status=2)
            self.assertIn(f"{role}.py failed on an input from seed 6: ", output)
            [saved] = self.folder.glob(f"stress-cases/{role}-failed-*.txt")
            shown = f'of capped.py: "7\\n"\n  input: stress-cases/{saved.name}\n    6 \\t1\n'
            self.assertIn(shown, output)
            self.assertEqual(saved.read_text(), "6 \t1\n")

    def test_what_is_missing_or_broken_is_named(self):
        for arguments, message in [
            (["--generator=echo"], "give both --generator and --reference"),
            (["--generator=false", "--reference=cat"], "false failed on seed 1"),
            (["--generator=echo", "--reference=false"], "false failed on an input from seed 1"),
        ]:
            self.assertIn(message, self.script("stress.py", "--cmd=cat", *arguments, status=2))
        output = self.script("stress.py", "--generator=echo", "--reference=cat", status=2)
        self.assertIn("give a solution as --source or --cmd", output)


class JudgingAgain(ScriptTest):
    LOOSE = "output_validator_flags: float_tolerance 1e-3"

    def find(self, *arguments, status=1):
        self.write({"mine.py": "print(0.6)"})
        return self.script("stress.py", "--generator=echo", *arguments, status=status)

    def test_a_find_has_the_same_rules_wherever_they_came_from(self):
        self.write({"jury.py": "print(0.5)", "p/jury.py": "print(0.5)", "strict/.timelimit": "9"})
        self.write({"p/problem.yaml": self.LOOSE, "q/problem.yaml": ""})
        self.write({"q/data/sample/testdata.yaml": self.LOOSE})
        for rules, status in [
            (["--reference=p/jury.py"], 0),
            (["--reference=jury.py", "--tolerance", "1e-3", "--seed", "-5"], 0),
            (["--reference=jury.py", "--save=p/new"], 0),
            (["--reference=jury.py", "--save=q/data/sample"], 0),
            (["--reference=jury.py", "--save=q/data/secret"], 1),
            (["--reference=p/jury.py", "--save=strict/new"], 1),
        ]:
            output = self.find("--source=mine.py", *rules)
            self.write({"mine.py": "print(0.5001)"})
            totals = f"{1 - status} passed, {status} failed\n"
            self.assertIn(totals, judged_again(self, output), rules)
            stress = "stress.py", "--generator=echo", "--source=mine.py", "--runs=1"
            self.script(*stress, *rules, status=status)

    def test_the_command_runs_whatever_the_names_and_is_safe_to_print(self):
        for name in ("-a b'\"$x`*", "\x1b[1m\\n%s!\u00a0\n", os.fsdecode(b"\xff\t1")):
            self.write({f"{name}.py": "print(0.5)"})
            names = f"--reference={name}.py", f"--save={name}", "--cmd=printf '%s\n' 'no  way'\n"
            output = self.find(*names)
            self.assertTrue(output.replace("\n", "").isprintable(), output)
            for shell in ("sh", "bash"):
                again = judged_again(self, output, shell)
                self.assertRegex(again, r'(?s)^WA .*"0.5\\n".*"no  way\\n".*0 passed, 1 failed')

    def test_the_command_drops_a_double_dash_since_more_flags_follow(self):
        programs = "--reference=cat", "--source=mine.py", "--save=found"
        output = self.find(*programs, "--", "dancing-queens")
        self.assertIn(" --source=mine.py dancing-queens --cases found ", output)
        self.assertIn("0 passed, 1 failed", judged_again(self, output))

    def test_the_installed_judge_names_itself_by_a_path_unless_it_is_on_the_path(self):
        script = f"#!{sys.executable}\nfrom localjudge.commands.%s import command\ncommand()"
        on_the_path = self.on_the_path({f"judge-{n}": script % n for n in ("diff", "stress")})
        stress = self.folder / "bin/judge-stress"
        programs = "--generator=echo", "--reference=cat", "--cmd=true"
        for path, judge in ((on_the_path, "judge-diff"), ({}, stress.with_name("judge-diff"))):
            env = {**path, "PYTHONPATH": str(ROOT / "scripts")}
            output = self.script(stress, *programs, status=1, env=env)
            self.assertIn(f"again:\n  {judge} --reference=cat --cmd=true --cases", output)
            self.assertIn("0 passed, 1 failed", judged_again(self, output, env=env))

    def test_a_find_that_cannot_be_saved_in_its_package_may_lose_its_rules(self):
        self.write({"p/problem.yaml": self.LOOSE, "p/file": ""})
        output = self.find("--source=mine.py", "--reference=cat", "--save=p/file/a", status=2)
        self.assertRegex(output, "--cases stress-cases .*\n.*a package's rules may differ")
