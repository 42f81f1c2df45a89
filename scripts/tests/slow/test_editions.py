"""Bundling programs that build in only some editions."""

import subprocess
import unittest

from ..harness import RUST_EDITIONS, ScriptTest


class Editions(ScriptTest):
    @unittest.skipUnless(2024 in RUST_EDITIONS, "needs Rust 1.85")
    def test_each_edition_has_its_judges_and_the_command_that_is_shown_judges_the_bundle(self):
        self.write({"c/1.in": "", "c/1.ans": "3"})
        chain = "if let Some(n) = Some(chess_core::File::D.index()) && n > 0"
        for code, judges in [
            (chain, "Codeforces; it fails as edition 2015 and 2021"),
            ("let gen = 3; let n = gen;", "Kattis, .*, Codeforces; it fails as edition 2024"),
        ]:
            self.write({"mine.rs": f'fn main() {{ {code} {{ print!("{{}}", n) }} }}'})
            listing = self.script("bundle.py", "--source=mine.rs", "--out=out", status=0)
            self.assertRegex(listing, f"as Rust: {judges}\n")
            command = listing.splitlines()[-1].replace("DIR", "c")
            self.assertIn(
                b"1 passed", subprocess.check_output(command, shell=True, cwd=self.folder)
            )
        self.write({"mine.rs": "fn main() { #[cfg(debug_assertions)] let gen = 3; }"})
        listing = self.script("bundle.py", "--source=mine.rs", "--out=out", status=0)
        self.assertIn("it fails as edition 2024", listing)
        self.write({"mine.rs": f"fn main() {{ {chain} {{ oops }} }}"})
        output = self.script("bundle.py", "--source=mine.rs", "--out=out", status=2)
        self.assertRegex(output, "(?s)`oops`.* 1 previous error")
