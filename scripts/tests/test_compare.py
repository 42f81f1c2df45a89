"""The comparison, against the obvious one that holds both files in memory."""

import codecs
import os
import re
import signal
import sys
from contextlib import suppress
from decimal import Decimal
from itertools import zip_longest
from pathlib import Path
from random import Random
from unittest.mock import patch

from localjudge.comparing.comparison import Comparison
from localjudge.comparing.tolerance import Tolerance
from localjudge.running.limits import MB, UNLIMITED
from localjudge.running.programs import NO_INPUT, run
from puzzles import ROOT

from .harness import ScriptTest, eventually, linux_only

PIECES = [
    b"1",
    b"a",
    b"A",
    b" ",
    b" ",
    b"\t",
    b"\n",
    b"\n",
    b"\r",
    b"\r\n",
    b"\xff",
    b"\x1c",
    codecs.BOM_UTF8,
]


def place(data, offset):
    *earlier, line = data[:offset].decode("utf-8", "surrogateescape").split("\n")
    return len(earlier) + 1, len(line) + 1


def plain_text(data, mode, ignore_case):
    if mode != "exact":
        data = data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
    if mode == "trimmed":
        data = b"".join(
            line.rstrip() + b"\n" for line in data.rstrip().split(b"\n") if data.strip()
        )
    return data.lower() if ignore_case else data


def lines_of(data, mode):
    """Each as a list of its words or bytes."""
    units = bytes.split if mode == "tokens" else list
    return [units(line) for line in re.findall(rb".*\n|.+", data)]


def plainly(expected, actual, mode):
    """The verdict, the place in `actual`, and the lines that differ."""
    units = bytes.split if mode == "tokens" else list
    unequal = [i for i, (a, b) in enumerate(zip_longest(units(expected), units(actual))) if a != b]
    if not unequal:
        return "AC", None, None
    offset = unequal[0]
    if mode == "tokens":
        offset = [*(word.start() for word in re.finditer(rb"\S+", actual)), None][offset]
    lines = (lines_of(data, mode) for data in (expected, actual))
    differing = [n for n, (a, b) in enumerate(zip_longest(*lines, fillvalue=[]), 1) if a != b]
    return "PE" if expected.split() == actual.split() else "WA", place(actual, offset), differing


class TwoFiles(ScriptTest):
    def files(self, expected, actual, *arguments, status):
        self.write({"expected": expected, "actual": actual})
        return self.diff("--files", "expected", "actual", *arguments, status=status)

    def ruling(self, expected, actual, *rule):
        self.write({"expected": expected, "actual": actual})
        return self.ruling_again(*rule)

    def ruling_again(self, *rule):
        files = NO_INPUT, self.folder / "expected", self.folder / "actual"
        return Comparison(*rule).rule(*files, "mine")

    def check_summary(self, summary, line, differing, texts, mode):
        """Lines are extra or missing only if, without that many, the next ones agree."""
        count, kind = re.match(r"(\d+) (line|extra|missing)", summary).groups()
        if kind == "line":
            numbers = [int(number) for number in re.findall(r"\d+", summary)[1:]] or [line]
            return self.assertEqual((int(count), numbers), (len(differing), differing[:5]), texts)
        expected, actual = (lines_of(text, mode) for text in texts)
        longer, other = (actual, expected) if kind == "extra" else (expected, actual)
        at = next(n for n, (a, b) in enumerate(zip_longest(longer, other, fillvalue=[])) if a != b)
        self.assertLessEqual(at + int(count), len(longer), (summary, texts, mode))
        resumed, wanted = (next(iter(rest), []) for rest in (longer[at + int(count) :], other[at:]))
        self.assertEqual(resumed, wanted, (summary, texts, mode))

    @patch("localjudge.comparing.streams.BLOCK", 2)
    def test_seeded_files_in_every_mode(self):
        random = Random(1)
        for _ in range(1500):
            pieces = random.choices(PIECES, k=random.randint(0, 12))
            expected, at = b"".join(pieces), random.randint(0, len(pieces))
            pieces[at : at + random.randint(0, 1)] = random.choices(PIECES, k=random.randint(0, 2))
            texts = expected, b"".join(pieces)
            self.write({"expected": texts[0], "actual": texts[1]})
            for mode in ("lines", "exact", "trimmed", "tokens"):
                rule = mode, random.random() < 0.3
                verdict, where, lines = plainly(*(plain_text(text, *rule) for text in texts), mode)
                ruling = self.ruling_again(*rule)
                self.assertEqual(ruling.verdict, verdict, (texts, rule))
                if where:
                    start, _, summary = ruling.reason[0].partition("; ")
                    self.assertEqual(start, "first difference at line {}, column {}".format(*where))
                    plain = [plain_text(text, *rule) for text in texts]
                    self.check_summary(summary, where[0], lines, plain, mode)
                if mode == "tokens":
                    self.assertEqual(self.ruling_again(*rule, Tolerance()).verdict, verdict, texts)

    def test_lines_and_words_longer_than_a_block(self):
        long = "x" * 400_000
        for rule in [("lines",), ("trimmed",), ("tokens",)]:
            ruling = self.ruling(
                f"1\n{long}\na{long}\n{long}a\n", f"22\n{long}\nb{long}\n{long}b\n", *rule
            )
            self.assertIn("; 3 lines differ (1, 3, 4)", ruling.reason[0])
        for word, verdict in ((long, "AC"), ("y" + long[1:], "WA")):
            self.assertEqual(
                self.ruling(f"1 {long}", f"1.00 {word}", "tokens", False, Tolerance()).verdict,
                verdict,
            )

    def test_an_extra_or_missing_line_is_called_that(self):
        numbers, same = [f"Case {n}\n" for n in range(1000)], ["YES\n"] * 1000
        for expected, actual, summary in [
            (numbers, [*numbers[:4], "debug\n", *numbers[4:]], "1 extra line here"),
            (numbers, numbers[:4] + numbers[7:], "3 missing lines here"),
            (numbers, numbers[:4], "996 missing lines here"),
            (numbers, [*numbers, "\n"], "1 extra line here, only in white space"),
            (numbers, ["debug\n" + line for line in numbers], "1 extra line here"),
            (numbers, ["debug\n", *numbers[:-1]], "1 extra line here"),
            (same, ["debug\n", *same], "1 extra line here"),
            (same, ["NO\n", *same[1:]], "1 line differs"),
            (["NO\n", *same], ["YES\n", *same], "1 line differs"),
            (["1\n"], ["1\n2\n\n3\n"], "3 extra lines here"),
            (["1\n\n2\n"], ["1\nx\n2\n"], "1 line differs"),
            (["1\n2\n3\n"], ["2\n1\n3\n"], "2 lines differ (1, 2)"),
        ]:
            for mode in ["lines"] if "white" in summary else ["lines", "trimmed", "tokens"]:
                reason = self.ruling("".join(expected), "".join(actual), mode).reason
                self.assertEqual(reason[0].partition("; ")[2], summary, mode)

    def test_the_first_five_lines_that_differ_are_named(self):
        for wrong, summary in [
            ([120, 345, 1678], "3 lines differ (120, 345, 1678)"),
            ([2, 4, 6, 8, 9999], "5 lines differ (2, 4, 6, 8, 9999)"),
            (range(7000, 9000), "2,000 lines differ (7000, 7001, 7002, 7003, 7004, ...)"),
        ]:
            expected = "".join(f"Case {n}: 1\n" for n in range(1, 10_000))
            actual = "".join(f"Case {n}: {1 + (n in wrong)}\n" for n in range(1, 10_000))
            for mode in ("lines", "exact", "trimmed", "tokens"):
                reason = self.ruling(expected, actual, mode).reason
                self.assertEqual(reason[0].partition("; ")[2], summary, mode)

    def test_letter_case_is_ignored_in_any_alphabet_and_shown_as_written(self):
        self.files(
            "YES \u0414\u0410 \u03a3\u03a3\n",
            "Yes \u0434\u0430 \u03c3\u03c2\n",
            "--ignore-case",
            status=0,
        )
        self.assertIn('"YES 2\\n"', self.files("yes 1\n", "YES 2\n", "--ignore-case", status=1))

    def test_tolerance_is_absolute_or_relative_and_only_for_decimal_numbers(self):
        close = [("0.5", "0.500001"), ("1e6", "+1000001."), ("-0", ".0000001"), ("nan", "nan")]
        far = [("0.5", "0.5000011"), ("1e6", "1000001.1"), ("1e999", "2e999"), ("1", "1 1")]
        close += [("-1e6", "-1000001"), ("-1e6", "-999999")]
        far += [("-1e6", "-1000001.1"), ("-1e6", "1e6")]
        words = ["nan", "inf", "1_0", "0xa", "\u0661\u0660", "10,0", "1e" + "9" * 30, ""]
        far += [("10", word) for word in words] + [("inf", "Infinity")]
        both = Tolerance(Decimal("1e-6"), Decimal("1e-6"))
        for pair in close + far:
            verdict = self.ruling(*pair, "tokens", False, both).verdict
            self.assertEqual(verdict, "AC" if pair in close else "WA", pair)
        output = self.files("x\n1.0 200\n", "x 1 200.5", "--tolerance=.001", status=1)
        self.assertIn("line 1, column 5\n", output)
        self.assertIn(
            "expected 200, found 200.5: error 0.5, relative 0.0025; tolerance 0.001", output
        )

    def test_memory_does_not_depend_on_where_lines_or_words_end(self):
        def differ_after(body):
            self.write({"expected": body + "1", "actual": body + "2"})

        def peak(mode):
            files = ["--files", self.folder / "expected", self.folder / "actual"]
            command = [sys.executable, ROOT / "scripts/diff.py", mode, "--ignore-case", *files]
            ended = run(command, NO_INPUT, NO_INPUT, UNLIMITED)
            self.assertEqual((ended.status, ended.stderr_tail), (1, b""))
            return ended.memory_bytes

        # One word, one run of spaces and one line of words, each too large to hold in the margin.
        differ_after("x" * MB)
        bound = min(peak("--tolerance=0") + 5 * MB, 48 * MB)
        modes = ["--compare=lines", "--compare=trimmed", "--compare=tokens", "--tolerance=0"]
        for unit in ("x", " \t", "x" * 99 + " "):
            differ_after(unit * (8 * MB // len(unit)))
            for mode in modes:
                self.assertLess(peak(mode), bound, (unit, mode))

    @linux_only
    def test_ctrl_c_stops_a_comparison_in_any_thread(self):
        def is_comparing():
            with suppress(FileNotFoundError):  # A file may close as we look.
                open_files = map(os.readlink, Path(f"/proc/{process.pid}/fd").iterdir())
                return any(name.endswith("actual") for name in open_files)

        for name in ("expected", "actual"):
            with (self.folder / name).open("wb") as file:
                file.truncate(2**40)  # Sparse, and far too long to finish.
        with self.start("diff.py", "--files", "expected", "actual", "-j2") as process:
            self.assertTrue(eventually(is_comparing))
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(timeout=30), 130)

    def test_crlf_and_a_byte_order_mark_matter_only_to_exact(self):
        self.files("\ufeff1\n2\n", "1\r\n2\r\n", status=0)
        output = self.files("\ufeff1\n", "1\n", "--compare=exact", status=1)
        self.assertIn('expected: "\\ufeff1\\n"', output)

    def test_tokens_ignore_white_space_but_not_where_words_end(self):
        self.files("1 2\n", "\n1\t\n2", "--compare=tokens", status=0)
        self.files("1 2\n", "12\n", "--compare=tokens", status=1)

    def test_one_line_in_a_million(self):
        lines = "Case: 4\n" * 999_999
        output = self.files(lines + "Case: 4\n", lines + "Case: 5\n", status=1)
        self.assertIn("line 1000000, column 7; 1 line differs\n", output)

    def test_a_long_line_is_cut_to_the_difference(self):
        output = self.files("x" * 9999 + "a" + "y" * 99, "x" * 9999 + "b" + "y" * 99, status=1)
        self.assertIn(f'actual:   ..."{"x" * 40}b{"y" * 39}"...\n', output)

    def test_utf16_is_named_on_either_side(self):
        self.assertIn("expected is UTF-16", self.files("1".encode("utf-16"), "1", status=2))
        self.assertIn("the output is UTF-16", self.files("1", "1".encode("utf-16"), status=1))

    def test_a_pipe_can_be_compared(self):
        self.write({"expected": "1 2\n"})
        output = self.diff("--files", "expected", "/dev/stdin", stdin="1  2\n", status=1)
        self.assertIn("only in white space", output)

    def test_a_dash_is_standard_input_on_either_side(self):
        self.write({"file": "1\n"})
        self.diff("--files", "file", "-", stdin="1\r\n", status=0)
        self.assertIn('expected: "2', self.diff("--files", "-", "file", stdin="2\n", status=1))
        self.assertIn("expected file itself", self.diff("--files", "-", "-", status=2))


class TwoFolders(ScriptTest):
    def test_files_are_paired_by_path_and_one_without_a_partner_fails(self):
        self.write({"a/x/1.txt": "1\n", "b/x/1.txt": "1\r\n", "a/2": "2", "b/2": "3"})
        self.write({"a/left": "", "b/right": "", "b/.DS_Store": ""})
        expected = [("2", "WA"), ("left", "WA"), ("right", "WA"), ("x/1.txt", "AC")]
        self.assertEqual(self.verdicts("--files", "a", "b", "--brief", status=1), expected)
        details = ["the output is missing: no file b/left", "the output is extra: no file a/right"]
        self.assertEqual([result["detail"] for result in self.results()[1:3]], details)

    def test_an_answer_is_paired_with_the_output_of_its_case_and_inputs_are_left_out(self):
        inputs = "1.in x/2.in 03 in4.txt 5.in"
        answers = {"1.ans": "1", "x/2.sol": "2", "03.a": "3", "ans4.txt": "4", "5.ans": "5"}
        outputs = {"1.out": "1", "x/2.OUT": "wrong", "03.out": "3", "out4.txt": "4", "6.out": "6"}
        self.write({f"jury/{name}": "" for name in inputs.split()})
        self.write({f"jury/{name}": text for name, text in answers.items()})
        self.write({f"mine/{name}": text for name, text in outputs.items()})
        verdicts = self.verdicts("--files", "jury", "mine", status=1)
        self.assertEqual([name for name, v in verdicts if v == "AC"], ["03.a", "1.ans", "ans4.txt"])
        self.assertEqual([name for name, v in verdicts if v == "WA"], ["5.ans", "6.out", "x/2.sol"])
        self.assertEqual(self.results()[2]["detail"], "the output is missing: no file mine/5.out")

    def test_so_are_those_that_only_their_words_pair(self):
        jury = "1.dat 1.ans x.in.2 x.out.2 input/3.in output/3.ans in4 out4 input5.dat output5.dat"
        self.write({f"jury/{name}": "" for name in jury.split()})
        mine = "1.out x.out.2 3.out out4 output5.dat"
        self.write({f"mine/{name}": "" for name in mine.split()})
        names = [name for name, _ in self.verdicts("--files", "jury", "mine", status=0)]
        self.assertEqual(names, ["1.ans", "out4", "output/3.ans", "output5.dat", "x.out.2"])

    def test_a_missing_output_never_passes_as_an_input_or_by_a_copy_of_the_answer(self):
        self.write({"a/1.ans": "1", "b/1.ans": "1", "a/1.out": "1", "a/2": "", "a/3.dat": ""})
        expected = [("1.ans", "AC"), ("1.out", "WA"), ("2", "WA"), ("3.dat", "WA")]
        self.assertEqual(self.verdicts("--files", "a", "b", status=1), expected)

    def test_nothing_to_compare_is_a_fault(self):
        self.write({"a/.keep": "", "b/.keep": "", "file": ""})
        for other, message in [
            ("b", "no files"),
            ("a", "itself"),
            ("file", "or two folders"),
            ("absent", "No such"),
        ]:
            self.assertIn(message, self.diff("--files", "a", other, status=2))
