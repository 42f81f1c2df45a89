"""The stored cases catch the classic mistakes."""

from ..harness import PROBLEMS, ScriptTest


class WrongAnswers(ScriptTest):
    def test_the_secret_cases_catch_every_wrong_answer(self):
        for problem in PROBLEMS.values():
            wrong = {str(path) for path in problem.folder.glob("submissions/wrong_answer/*.*")}
            sources = [f"--source={path}" for path in wrong]
            secret = problem.folder / "data" / "secret"
            self.diff("--cases", secret, *sources, "-j2", "--json=report.json", status=1)
            # Each also gets some case right, so it fails for its mistake and not for being broken.
            verdicts = {(result["solution"], result["verdict"]) for result in self.results()}
            self.assertEqual(verdicts, {(path, v) for path in wrong for v in ("AC", "WA")})
            self.assertGreaterEqual(len(wrong), 2)
