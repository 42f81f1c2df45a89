"""The comparison, against the obvious one that holds both files in memory."""

import codecs
import re
from itertools import zip_longest
from random import Random
from unittest.mock import patch

from localjudge.comparing.difference import compare

from .harness import ScriptTest

PIECES = [b"1", b"2", b" ", b" ", b"\t", b"\n", b"\n", b"\r", b"\r\n", b"\xff", codecs.BOM_UTF8]


def place(data, offset):
    *earlier, line = data[:offset].decode("utf-8", "surrogateescape").split("\n")
    return len(earlier) + 1, len(line) + 1


def plainly(expected, actual, mode):
    """The place in `actual`, the lines that differ, and whether only in white space."""
    if mode != "exact":
        expected, actual = (
            data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
            for data in (expected, actual)
        )
    units = bytes.split if mode == "tokens" else list
    unequal = [i for i, (a, b) in enumerate(zip_longest(units(expected), units(actual))) if a != b]
    if not unequal:
        return None
    offset = unequal[0]
    if mode == "tokens":
        offset = [*(word.start() for word in re.finditer(rb"\S+", actual)), None][offset]
    lines = (re.findall(rb".*\n|.+", data) for data in (expected, actual))
    differing = sum(units(a) != units(b) for a, b in zip_longest(*lines, fillvalue=b""))
    return place(actual, offset), differing, expected.split() == actual.split()


class Comparison(ScriptTest):
    def files(self, expected, actual, *arguments, status):
        self.write({"expected": expected, "actual": actual})
        return self.diff("--files", "expected", "actual", *arguments, status=status)

    @patch("localjudge.comparing.difference._BLOCK_BYTES", 2)
    def test_seeded_files_in_every_mode(self):
        random = Random(1)
        for _ in range(1500):
            pieces = random.choices(PIECES, k=random.randint(0, 12))
            expected, at = b"".join(pieces), random.randint(0, len(pieces))
            pieces[at : at + random.randint(0, 1)] = random.choices(PIECES, k=random.randint(0, 2))
            actual = b"".join(pieces)
            self.write({"expected": expected, "actual": actual})
            for mode in ("lines", "exact", "tokens"):
                found = compare(self.folder / "expected", self.folder / "actual", mode)
                if found:
                    where = found.actual.line, found.actual.column
                    found = where, found.lines_differing, found.only_white_space
                self.assertEqual(found, plainly(expected, actual, mode), (expected, actual, mode))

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
