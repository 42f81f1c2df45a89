"""The single file, and the files made from it."""

import os
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from itertools import product

from bundling.single_file import single_file
from localjudge.exiting import Fault
from puzzles import ROOT

from .harness import PROBLEMS, CopyTest

PAWNS = "pawn-brotherhood"
SQUARE = "crates/chess-core/src/square.rs"


class SingleFile(CopyTest):
    def test_builds_without_warnings_in_every_edition(self):
        def complaints(name, edition):
            command = ["rustc", "-", edition, "--emit=metadata", f"--out-dir={name}{edition}"]
            source = single_file(ROOT, name).encode()
            ran = subprocess.run(
                command, input=source, cwd=self.folder, capture_output=True, check=False
            )
            return ran.returncode, ran.stderr.decode()

        minor_version = int(subprocess.check_output(["rustc", "--version"]).split(b".")[1])
        editions = [f"--edition={year}" for year in (2015, 2018, 2021, 2024)]
        editions = editions if minor_version >= 85 else editions[:-1]
        with ThreadPoolExecutor(2) as pool:
            builds = [pool.submit(complaints, *build) for build in product(PROBLEMS, editions)]
        self.assertEqual({build.result() for build in builds}, {(0, "")})

    def test_sources_saved_another_way_bundle_the_same(self):
        for path in [*self.root.glob("crates/*/src/*.rs"), self.root / "Cargo.toml"]:
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().rstrip().replace(b"\n", b"\r\n"))
        self.assertEqual(single_file(self.root, PAWNS), single_file(ROOT, PAWNS))

    def test_tests_are_left_out_and_the_code_after_them_is_not(self):
        tests = """
/// About the tests.
#[allow(unused)]
#[cfg(test)]
mod tests {
    use itertools::Itertools; /* } /* } */ } */
    const BRACES: (&str, char, [char; 1]) = (r#"}"}"#, '}', ['\\'']);
}
#[cfg(test)]
use std::{fmt, io};
"""
        self.append(SQUARE, tests + "fn kept<'a>(_: &'a str) {}\n")
        bundle = single_file(self.root, PAWNS)
        self.assertEqual(
            bundle.replace("\nfn kept<'a>(_: &'a str) {}\n", ""), single_file(ROOT, PAWNS)
        )
        self.assertIn("fn kept", bundle)
        self.assertNotRegex(bundle, "```|cfg.test")

    def test_strings_and_comments_are_left_alone(self):
        text = '// use rand;\nconst TEXT: &str = "crate::\n\n\n\nmod a;\n/// ```\n/// ```\n";\n'
        self.append(SQUARE, text + "use crate::Bitboard;\n")
        self.assertIn(text + "use crate::chess_core::Bitboard;\n", single_file(self.root, PAWNS))

    def test_what_cannot_be_bundled_is_named(self):
        for file, text, message in [
            (SQUARE, "pub mod inner;", "square.rs: found no file for `mod inner;`"),
            (SQUARE, "use itertools::Itertools;", "square.rs: .* outside crate `itertools`"),
            (SQUARE, "extern crate rand;", "`extern crate rand`"),
            (SQUARE, 'const A: &str = include_str!("a");', "`include_str!`"),
            (SQUARE, 'const A: &str = env!("HOME");', "`env!`"),
            (SQUARE, "// padding\n" * 2000, "must be under 48,000"),
        ]:
            self.append(file, text)
            with self.assertRaisesRegex(Fault, message):
                single_file(self.root, PAWNS)
            self.append(file, "")


class Bundle(CopyTest):
    def made(self):
        return sorted(path.name for path in self.folder.glob("out/*"))

    def test_makes_four_files(self):
        output = self.script("bundle.py", PAWNS, "--out=out", status=0)
        self.assertRegex(output, r"pawn-brotherhood.py +\d+ bytes  a port, not the Rust: CheckiO")
        with zipfile.ZipFile(self.folder / "out/pawnbrotherhood.zip") as package:
            rust = package.read(f"submissions/accepted/{PAWNS}.rs")
            folder = PROBLEMS[PAWNS].folder
            stored = {str(path.relative_to(folder)) for path in folder.rglob("*.*")}
            self.assertEqual(set(package.namelist()) - stored, {f"submissions/accepted/{PAWNS}.rs"})
            self.assertEqual(len(package.namelist()), len(stored) + 1)
        self.assertEqual(rust, (self.folder / f"out/{PAWNS}.rs").read_bytes())
        if sys.platform == "linux":
            static = self.folder / "out" / PAWNS
            self.assertEqual(subprocess.check_output([static], input=b"b2 c3"), b"1\n")
            sections = subprocess.check_output(["readelf", "--sections", static], text=True)
            self.assertNotRegex(sections, r"\.interp|\.dynamic|\.symtab")

    def test_makes_the_rest_where_nothing_links_statically(self):
        real = shutil.which("rustc")
        refusal = 'case "$*" in *crt-static*) echo "ld: cannot find -lc"; exit 1;; esac'
        self.write({"bin/rustc": f'#!/bin/sh\n{refusal}\nexec "{real}" "$@" -Copt-level=0\n'})
        (self.folder / "bin/rustc").chmod(0o755)
        env = {"PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}"}
        output = self.script("bundle.py", PAWNS, "--out=out", status=0, env=env)
        self.assertRegex(output, "no static executable: .*(cannot find -lc|only on Linux)")
        self.assertEqual(self.made(), [f"{PAWNS}.py", f"{PAWNS}.rs", "pawnbrotherhood.zip"])

    def test_a_wrong_program_leaves_nothing_to_submit(self):
        self.write({f"out/{PAWNS}.rs": "from an earlier run", "out/mine.txt": ""})
        self.append(str(PROBLEMS[PAWNS].port.relative_to(ROOT)), "print()")
        output = self.script("bundle.py", PAWNS, "--out=out", status=2)
        self.assertIn(f"{PAWNS}.py fails a stored case\n  PE", output)
        self.assertEqual(self.made(), ["mine.txt"])

    def test_a_file_that_does_not_compile_leaves_nothing_to_submit(self):
        self.append(SQUARE, "fn f() { itertools::repeat_n(1, 1); }")
        output = self.script("bundle.py", PAWNS, "--out=out", status=2)
        self.assertRegex(output, f"(?s){PAWNS}.rs did not compile.*itertools")
        self.assertEqual(self.made(), [])

    def test_never_writes_over_the_sources(self):
        port = self.root / PROBLEMS[PAWNS].port.relative_to(ROOT)
        self.assertIn("among the sources", self.script("bundle.py", "--out", port.parent, status=2))
        self.assertTrue(port.exists())
