"""Finding and shrinking a failing input."""

from localjudge.stress import shrink
from puzzles import ROOT

from .harness import ScriptTest

DATA = ROOT / "judge-data"


class Stress(ScriptTest):
    def stress(self, problem, *arguments, status):
        return self.script("stress.py", problem, *arguments, "--save=found", status=status)

    def smallest(self, problem, wrong):
        source = DATA / problem / "submissions" / "wrong_answer" / wrong
        output = self.stress(problem, "--source", source, status=1)
        # What was saved is a case that ours passes and theirs fails.
        self.diff(problem, "--cases=found", status=0)
        self.diff(problem, "--cases=found", "--source", source, status=1)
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
        self.assertEqual(output, "No disagreement in 30 runs with seed 7.\n")
        self.assertFalse((self.folder / "found").exists())

    def test_a_compile_error_saves_nothing(self):
        self.write({"bad.py": "?"})
        self.assertIn("CE bad.py", self.stress("dancing-queens", "--source=bad.py", status=1))
        self.assertFalse((self.folder / "found").exists())

    def test_a_failure_that_does_not_repeat_is_still_reported(self):
        port = DATA / "pawn-brotherhood/submissions/accepted/pawn-brotherhood.py"
        self.write({"once.sh": 'test -e ran && exec python3 "$1"; touch ran; exit 9'})
        output = self.stress("pawn-brotherhood", "--cmd", f"sh once.sh '{port}'", status=1)
        self.assertRegex(output, "(?s)gave RE.*passed when run again")

    def test_shrinking_keeps_only_what_the_failure_needs(self):
        items = [str(number) for number in range(999)]
        self.assertEqual(shrink(items, {"3", "500", "998"}.issubset), ["3", "500", "998"])
        self.assertEqual(len(shrink(items, lambda rest: len(rest) > 100)), 101)
        self.assertEqual(len(shrink(items, lambda rest: True)), 1)
