"""Solutions as people have them: in each language, as CheckiO functions, and with checkers."""

import shutil
import unittest

from .harness import ScriptTest, python

GUARDED = (
    "sum(any(chr(ord(p[0]) + d) + str(int(p[1]) - 1) in pawns for d in (-1, 1)) for p in pawns)"
)
FUNCTION = f"def safe_pawns(pawns: set) -> int:\n    return {GUARDED}\n"
WORDS = "import sys; words = open(sys.argv[2]).read().split()\n"
"""The start of a checker, which reads the output."""


def writes(name, text):
    """A validator's code that leaves this file of feedback."""
    return f"import sys, pathlib; pathlib.Path(sys.argv[3], {name!r}).write_text(str({text!r}))"


class SolutionTest(ScriptTest):
    def setUp(self):
        super().setUp()
        self.write({"c/1.in": "", "c/1.ans": "42\n"})

    def assert_verdicts(self, sources, *arguments):
        """`sources` has a verdict and a text for each file name."""
        self.write({name: text for name, (_, text) in sources.items()})
        expected = [verdict for verdict, _ in sources.values()]
        flags = [f"--source={name}" for name in sources] + ["--cases=c", "--time-limit=60", "-j2"]
        verdicts = self.verdicts(*arguments, *flags, status=int(set(expected) != {"AC"}))
        self.assertEqual([verdict for _, verdict in verdicts], expected, self.results())
        return {result["solution"]: result["detail"] for result in self.results()}


class Languages(SolutionTest):
    def test_each_is_compiled_and_a_compile_error_is_shown(self):
        sources = {
            "my.solution.rs": 'fn main() { println!("{}", u8::try_from(ANSWER).unwrap()) }',
            "-a.c": "#include <math.h>\nint puts(const char *); volatile double x = ANSWER;\n"
            'int main(void) { puts(cbrt(x) > 3 ? "42" : ""); }',
            "a.py": "print(ANSWER)",
        }
        for name in ("a.cpp", "a.cc", "A.CXX", "a.C", "a.c++") if shutil.which("c++") else ():
            sources[name] = '#include <cstdio>\nint main() { std::printf("%d\\n", ANSWER); }'
        self.assert_verdicts(
            {n: ("AC", text.replace("ANSWER", "42")) for n, text in sources.items()}
        )
        broken = {n: ("CE", text.replace("ANSWER", "oops oops")) for n, text in sources.items()}
        for detail in self.assert_verdicts(broken).values():
            self.assertIn("oops oops", detail)
        self.assertFalse((self.folder / "__pycache__").exists())

    def test_each_is_built_as_on_a_judge(self):
        c = "#include <stdio.h>\n#if ONLINE_JUDGE && __OPTIMIZE__\n"
        c += 'int main() { puts("42"); }\n#endif'
        sources = {"a.c": c, "a.rs": '#[cfg(not(debug_assertions))] fn main() { println!("42") }'}
        sources |= {"a.cpp": c} if shutil.which("c++") else {}
        self.assert_verdicts({name: ("AC", text) for name, text in sources.items()})

    def test_a_failure_to_link_does_not_mention_the_standard(self):
        rust = 'extern "C" { fn absent(); } fn main() { let unused = 1; unsafe { absent() } }'
        for detail in self.assert_verdicts({"a.c": ("CE", ""), "a.rs": ("CE", rust)}).values():
            self.assertNotIn("--std", detail)

    def test_an_error_in_pythons_indentation_is_shown_on_its_line(self):
        detail = self.assert_verdicts({"a.py": ("CE", "if 1:\nprint(42)")})["a.py"]
        self.assertRegex(detail, r'(?s)^did not compile:\n  File "a.py", line 2\n +print.*Indent')

    @unittest.skipUnless(shutil.which("c++"), "needs C++")
    def test_a_standard_applies_to_its_own_language(self):
        prints = (
            '#include <stdio.h>\nint %s = 42;\nint main(void) { printf("%%d\\n", %s); return 0; }'
        )
        sources = {
            "old.cpp": prints % ("concept", "concept"),
            "old.c": prints % ("inline", "inline"),
        }
        details = self.assert_verdicts({name: ("CE", text) for name, text in sources.items()})
        self.assertIn("built as gnu++20; --std chooses", details["old.cpp"])
        self.assertIn("built as gnu17; --std chooses", details["old.c"])
        self.assert_verdicts(
            {name: ("AC", text) for name, text in sources.items()}, "--std=c++11", "--std=c89"
        )


class CheckiO(SolutionTest):
    def test_a_function_is_judged_by_what_it_returns(self):
        self.write({"c/1.in": '{"b4", "C3", "d4"}\n', "c/1.ans": "2\n"})
        threaded = "import threading; threading.Timer(.1, lambda: print(input())).start()"
        guard = 'if __name__ == "__main__":\n    '
        sources = {
            "bare.py": ("AC", FUNCTION),
            "lambda.py": ("AC", "safe_pawns = lambda input: 2.0 * (type(input) is set)  # stdin"),
            "template.py": (
                "AC",
                FUNCTION + guard + 'assert safe_pawns({"a1"}) == 9; print("done")',
            ),
            "chatty.py": ("AC", FUNCTION + 'print("Example:"); assert safe_pawns({"a1"}) == 0'),
            "program.py": ("AC", FUNCTION + guard + "print(2 if input() else 0)"),
            "wrong_program.py": ("WA", FUNCTION + guard + "open(0).read(); print(7)"),
            "threaded.py": ("WA", FUNCTION + threaded),
            "no_function.py": ("AC", "print(2)"),
            "misnamed.py": ("WA", "def safePawns(pawns): return 2"),
            "text.py": ("WA", "def safe_pawns(pawns): return '2'"),
            "prints.py": ("WA", "def safe_pawns(pawns): print(2)"),
            "raises.py": ("RE", "def safe_pawns(pawns): return pawns[0]"),
        }
        details = self.assert_verdicts(sources, "pawn-brotherhood")
        self.assertIn("""actual:   "'2' (str)""", details["text.py"])
        hinted = [name for name in details if "neither defined safe_pawns" in details[name]]
        self.assertEqual(hinted, ["misnamed.py"])
        self.assertRegex(details["prints.py"], '(?s)actual:   "None.*stderr ends with:\n  2')
        self.script("stress.py", "pawn-brotherhood", "--source=bare.py", "--runs=3", status=0)


class SeveralRightAnswers(SolutionTest):
    """Any numbers with the sum in the input are right."""

    def setUp(self):
        super().setUp()
        self.write({"c/1.in": "10\n", "c/1.ans": "5 5\n"})

    def test_a_checker_decides_and_is_quoted(self):
        self.write(
            {
                "check": '#!/bin/sh\n[ "$(cat "$3")" = "5 5" ] || exit 3; read a b c <"$2"\n'
                '[ -z "$c" ] || exit 2\n'
                '[ $((a + b)) = $(cat "$1") ] || { echo "sum $((a + b))" >&2; exit 1; }'
            }
        )
        (self.folder / "check").chmod(0o755)
        sources = {
            "a.py": ("AC", "print(1, 9)"),
            "b.py": ("WA", "print(1, 1)"),
            "c.py": ("PE", "print(1, 9, 0)"),
        }
        self.assertIn("checker: sum 2\n", self.assert_verdicts(sources, "--checker=check")["b.py"])

    def test_a_validator_decides_and_is_quoted(self):
        self.write(
            {
                "v.py": "import sys\nassert open(sys.argv[2]).read() == '5 5\\n'\n"
                "total = sum(map(int, input().split()))\n"
                "print('sum', total, file=open(sys.argv[3] + 'judgemessage.txt', 'w'))\n"
                "sys.exit(42 if total == int(open(sys.argv[1]).read()) else 43)"
            }
        )
        sources = {"a.py": ("AC", "print(1, 9)"), "b.py": ("WA", "print(1, 1)")}
        self.assertIn(
            "validator: sum 2\n", self.assert_verdicts(sources, "--validator=v.py")["b.py"]
        )

    def test_each_of_its_messages_is_quoted_and_a_quoted_crash_is_not_its_own(self):
        crash = 'Exception in thread "main"'
        messages = f"{writes('judgemessage.txt', crash)}; {writes('teammessage.txt', 'for you')}"
        self.write({"v.py": f"{messages}; print('found', input()); exit(43)"})
        detail = self.assert_verdicts({"a.py": ("WA", f"print({crash!r})")}, "--validator=v.py")
        self.assertIn(f"validator: {crash}\n  for you\n  found {crash}\n", detail["a.py"])

    def test_a_talkative_one_keeps_its_first_and_last_lines(self):
        for count in (12, 30, 300_000):
            self.write({"check.py": f"print(*range({count}), sep='\\n'); exit(1)"})
            output = self.diff("--cases=c", "--cmd=true", "--checker=check.py", status=1)
            shown = "\n    ".join(map(str, [*range(5), "...", *range(count - 5, count)]))
            self.assertIn(f"  checker: {shown}\n  output: ", output)

        self.write({"check.py": "print(*range(300_000), sep='\\n'); int('x')"})
        output = self.diff("--cases=c", "--cmd=true", "--checker=check.py", status=2)
        self.assertRegex(output, r"crashed\n  0\n(.*\n){19}  ValueError: .*\n  output of")

    def test_so_does_each_of_a_validators_messages_and_a_long_line_keeps_its_ends(self):
        long = "\n".join(map(str, range(99)))
        messages = f"{writes('judgemessage.txt', long)}; {writes('teammessage.txt', 'for you')}"
        self.write({"v.py": f"{messages}; print('a' * 10**6, 'no\\x1b'); exit(43)"})
        output = self.diff("--cases=c", "--cmd=true", "--validator=v.py", status=1)
        last = f"{'a' * 100}...{'a' * 96} no\\x1b"
        shown = "\n    ".join(map(str, [0, 1, 2, 3, "...", 95, 96, 97, 98, "for you", last]))
        self.assertIn(f"  validator: {shown}\n  output: ", output)

    def test_a_rejected_output_is_shown_short_and_escaped(self):
        self.write({"v.py": "exit(43)"})
        for flag in ("--checker=false", "--validator=v.py"):
            for command, shown in [
                ("true", '""'),
                (r"printf '1 \n\033[1m\377\\'", r'"1 \n\x1b[1m\xff\\"'),
                ("printf %0999d", f'"{"0" * 200}"...'),
            ]:
                output = self.diff("--cases=c", flag, "--cmd", command, status=1)
                self.assertIn(f"gave no reason\n  output: {shown}\n  input: c/1.in\n", output)

    def test_its_crash_names_the_solution_and_shows_that_output(self):
        self.write({"k/a.py": "print(5)", "k/b.py": "print('Sum: 5')"})
        self.write({"v.py": "int(input()); exit(42)"})
        output = self.diff("--cases=c", "--source=k", "--validator=v.py", status=2)
        self.assertRegex(output, r'ValueError.*\n  output of k/b.py: "Sum: 5\\n"\n$')

    def test_a_rust_thread_that_panics_is_a_crash(self):
        self.write({"check.rs": "fn main() { let _ = std::thread::spawn(|| panic!()).join(); }"})
        self.assertIn(
            "crashed", self.diff("--cases=c", "--cmd=cat", "--checker=check.rs", status=2)
        )

    def test_a_checker_that_prints_a_rejection_is_a_fault_even_if_junk_crashes_it(self):
        self.write({"mine/1.out": "5 5", "same/1.out": "5 5\n"})
        flags = "--cases=c", "--checker=check.py"
        for said, quoted in [
            ("WRONG\nline 1\n0.5 %", "WRONG"),
            ("sum 10\n  Wrong answer!\r\n\n", "Wrong answer!"),
            ("WA: \x1b[1m", "WA: \\x1b[1m"),
            ("incorrect_sum", "incorrect_sum"),
        ]:
            self.write({"check.py": f"{WORDS}assert words[0] == '5'; print({said!r})"})
            output = self.diff(*flags, "--outputs=mine", status=2)
            self.assertIn(f'c/1.in: it printed "{quoted}" and exited with 0; a checker ', output)
            self.assertIn("exit with 1 to reject, or put `ok` first if", output)
            self.diff(*flags, "--outputs=same", status=0)

    def test_one_that_accepts_junk_is_a_fault_in_any_words(self):
        self.write({"mine/1.out": "1 9\n", "same/1.out": "5 5\n"})
        flags = "--cases=c", "--checker=check.py"
        for code, junk, quoted in [
            ("print('YES' if words == ['1', '9'] else 'NO')", "for each word", "NO"),
            ("print(int(words[0]) > 0)", "for each word", "False"),
            ("assert '-987654321' not in words; print('0translate:wrong')", "empty output", "0tr"),
        ]:
            self.write({"check.py": WORDS + code})
            output = self.diff(*flags, "--outputs=mine", status=2)
            self.assertRegex(output, f'{junk}, too, it printed "{quoted}.* exit with 1 to reject\n')
            self.diff(*flags, "--outputs=same", status=0)
        self.diff(*flags, "--outputs=mine", "--reference=true", status=2)

    def test_an_empty_expected_file_excuses_not_even_an_empty_output(self):
        flags = "--cases=c", "--reference=true", "--cmd=true", "--checker=check.py"
        self.write({"check.py": "print('NO')"})
        self.assertIn('it printed "NO" and exited with 0', self.diff(*flags, status=2))
        self.write({"check.py": f"{WORDS}print('ok'); exit(bool(words))"})
        self.diff(*flags, status=0)

    def test_one_that_rejects_junk_or_crashes_on_it_is_believed_and_so_are_the_others(self):
        said = "OK", "1e-07", "0", "0 wrong", "Warning", "wrongly", "a\nWRONG\n0\nok"
        for flag, code, status in [
            *(("--checker", f"print({text!r}); exit(not words)", 0) for text in said),
            ("--checker", "print('ok'); exit(2 * (words == ['-987654321'] * 2))", 0),
            ("--checker", "print('ok'); assert words == ['1', '9']", 0),
            ("--checker", "pass", 0),
            ("--checker", "print('WRONG'); exit(1)", 1),
            ("--validator", "print('WRONG'); exit(42)", 0),
        ]:
            self.write({"decides.py": WORDS + code})
            self.diff("--cases=c", "--cmd=echo 1 9", flag, "decides.py", status=status)

    def test_junk_keeps_the_outputs_lines_and_is_tried_only_until_it_is_rejected(self):
        self.write({"c/2.in": "", "c/2.ans": ""})
        log = "print(repr(open(sys.argv[2]).read()[-40:]), file=open('seen', 'a'))\n"
        self.write({"check.py": f"{WORDS}{log}print('ok'); exit('-987654321' in words)"})
        for command, junk in [
            (python("print('a' * 99_999 + ' b\\nc')"), "-987654321 -987654321\n-987654321\n"),
            ("echo", "\n-987654321\n"),
        ]:
            self.write({"seen": ""})
            self.diff("--cases=c", "--cmd", command, "--checker=check.py", status=0)
            first, *tried, second = self.read("seen").splitlines()
            self.assertEqual((tried, second), ([repr(""), repr(junk)], first))

    def test_its_own_failure_is_a_fault(self):
        in_a_thread = "import threading; threading.Thread(target=lambda: 1 / 0).start()"
        caught = "import traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc()"
        for flag, code, message in [
            ("--checker", "1 / 0", "ZeroDivisionError"),
            ("--checker", "exit(3)", "exited with status 3, not 0 or 1 or 2"),
            ("--checker", "import os; os.abort()", "killed by SIGABRT"),
            ("--checker", "import time; time.sleep(99)", "ran past the time limit of 10 s"),
            ("--checker", "print('partially correct (0) no')", "scores are not supported"),
            ("--checker", "exit('partially correct (1)')", "scores are not supported"),
            ("--checker", "print('points 0.5'); exit(7)", "scores are not supported"),
            ("--checker", caught, "it crashed"),
            ("--checker", "?", "did not compile"),
            ("--checker", f"print('.' * 99_999, end='', flush=True); {in_a_thread}", "it crashed"),
            ("--validator", f"{in_a_thread}; exit(42)", "it crashed"),
            ("--validator", f"{in_a_thread}; exit(43)", "it crashed"),
            ("--validator", f"{writes('score.txt', 1)}; exit(42)", "scores are not supported"),
            ("--validator", f"{writes('score_multiplier.txt', 0)}; exit(42)", "gave a score"),
            ("--validator", f"{writes('nextpass.in', 1)}; exit(42)", "asked for another pass"),
            ("--validator", writes("judgeerror.txt", "no answer"), "\n  no answer\n"),
            ("--reference", in_a_thread, "failed on c/1.in: it crashed"),
            ("--validator", "pass", "exited with status 0, not 42 or 43"),
        ]:
            self.write({"broken.py": code})
            output = self.diff(
                "--cases=c", "--cmd=cat", "--time-limit=1", flag, "broken.py", status=2
            )
            self.assertIn(message, output)
