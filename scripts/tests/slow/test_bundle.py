"""Bundling a program of one's own, and the folder that bundles go to."""

import fcntl
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from bundling.rust_text import without_tests
from puzzles import ROOT

from ..harness import PROBLEMS, eventually, linux_only
from .workspace import CopyTest

PAWNS = "pawn-brotherhood"
SQUARE = "crates/chess-core/src/square.rs"
PRINTS_E4 = 'fn main() { println!("{}", "E4".parse::<chess_core::Square>().unwrap()); }\n'


PAWNS_ALONE = """fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let pawns = || line.as_bytes().windows(2).filter(|pawn| pawn[1].is_ascii_digit());
    let is_safe = |p: &&[u8]| pawns().any(|g| g[1] + 1 == p[1] && g[0].abs_diff(p[0]) == 1);
    println!("{}", pawns().filter(is_safe).count());
}"""


class OwnProgram(CopyTest):
    def bundled(self, source, **options):
        self.write({"mine.rs": source})
        self.listing = self.script(
            "bundle.py", "--source=mine.rs", "--out=out", status=0, **options
        )
        return self.read("out/mine.rs")

    def assert_prints(self, expected, *flags):
        subprocess.run(["rustc", "-Dwarnings", *flags, "out/mine.rs"], cwd=self.folder, check=True)
        self.assertEqual(subprocess.check_output([self.folder / "mine"], input=b""), expected)

    def test_only_what_is_used_and_the_same_bytes_however_the_sources_were_saved(self):
        # Python's own settings give each run a real process, here with its own order of sets.
        bundle = self.bundled(PRINTS_E4, env={"PYTHONHASHSEED": "1"})
        self.assert_prints(b"e4\n")
        self.assertNotRegex(bundle, "Bitboard|Debug for|impl Error|fn offset")
        for path in [*self.root.glob("crates/*/src/**/*.rs"), self.root / "Cargo.toml"]:
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().rstrip().replace(b"\n", b"\r\n"))
        resaved = "\ufeff" + PRINTS_E4.replace("\n", "\r\n")
        self.assertEqual(self.bundled(resaved, env={"PYTHONHASHSEED": "2"}), bundle)
        self.assertEqual(self.bundled(bundle), bundle)

    def test_modules_attributes_strings_and_dead_code_of_ones_own_are_kept(self):
        self.write(
            {"deep/mod.rs": "pub mod er;", "deep/er.rs": "pub use chess_core::Bitboard as Set;"}
        )
        self.write({"say.rs": 'macro_rules! say { ($e:expr) => { print!("{}", $e) } }'})
        text = "chess_core::\n\n\n\nmod a;\n/// ```\n/// ```\n"
        source = f"""#![allow(warnings)]
            extern crate chess_core;
            #[macro_use]
            mod say;
            mod deep;
            mod spare {{ fn unused() {{ chess_core::safe_pawns(Default::default()); }} }}
            fn main() {{
                say!("{text}");
                say!(u8::try_from(deep::er::Set::EMPTY.len()).unwrap());
            }}"""
        self.assertNotIn("queen", self.bundled(source))
        self.assert_prints(text.encode() + b"0", "--edition=2021")
        self.assertIn("fails as edition 2015", self.listing)

    def test_what_only_another_configuration_uses_is_kept(self):
        source = """use chess_core::Bitboard;
            #[cfg(debug_assertions)]
            fn answer() -> usize { Bitboard::EMPTY.len() }
            #[cfg(all(not(debug_assertions), not(ONLINE_JUDGE)))]
            fn answer() -> usize { (Bitboard(7) ^ Bitboard(1)).into_iter().count() }
            #[cfg(all(not(debug_assertions), ONLINE_JUDGE))]
            fn answer() -> usize { chess_core::pawn_attacks(Bitboard(1)).len() }
            fn main() { print!("{}", answer()); }"""
        self.assertNotRegex(self.bundled(source), "queen|ARRANGEMENTS|fn run|judge")
        self.assert_prints(b"0")
        self.assert_prints(b"2", "-O")
        self.assert_prints(b"1", "-O", "--cfg=ONLINE_JUDGE")

    def test_an_impl_that_no_error_names_stays_without_keeping_the_others(self):
        source = """use chess_core::{Bitboard, Square};
            fn main() { print!("{}", Bitboard::from(Square::C1).0) }"""
        impls = re.findall(r"impl (.*) for", self.bundled(source))
        self.assertEqual(impls, ["From<Square>"])
        self.assert_prints(b"4")

    def test_a_module_is_inlined_however_it_is_declared(self):
        self.write({"util.rs": 'macro_rules! say { ($e:expr) => { print!("{}", $e) } } // End'})
        self.write({"a.rs": "pub const A: u8 = 1;", "outer/inner/type.rs": "pub const B: u8 = 2;"})
        self.bundled(
            """#[macro_use] mod util; pub(crate) mod
            a /* ; */ ; mod outer { mod empty {} pub mod inner { pub mod r#type; } }
            fn main() { say!(a::A + outer::inner::r#type::B); }"""
        )
        self.assert_prints(b"3")

    def test_the_library_is_found_however_it_is_named(self):
        self.write({"outer/inner.rs": "use cc::{self}; pub const N: usize = cc::File::C.index();"})
        bundle = self.bundled(
            """#[allow(unused)] extern crate chess_core as cc;
            use chess_core::{Rank, self,};
            macro_rules! b1 { () => { chess_core::Square::B1.index() } }
            mod outer {
                pub mod inner;
                use ::chess_core as core;
                pub fn n(_:chess_core::Rank) -> usize { b1!() + core::File::D.index() }
            }
            fn main() {
                let (chess_core, cc) = (outer::n(Rank::FIRST) as u8, outer::inner::N);
                print!("{} {}", chess_core as usize, cc + crate::cc::Rank::SECOND.index());
            }"""
        )
        for edition in ("--edition=2015", "--edition=2021"):
            self.assert_prints(b"4 3", edition)
        self.assertEqual(re.findall(r"const (\w+): Square", bundle), ["B1"])

    def test_a_macro_of_the_librarys_comes_with_all_of_its_names_or_macros(self):
        macro = "#[macro_export]\nmacro_rules! seven { () => { 7 } }\n"
        self.append("crates/chess-core/src/lib.rs", macro)
        for importing in ("use chess_core::*;", "#[macro_use] extern crate chess_core;"):
            self.assertIn("seven", self.bundled(importing + 'fn main() { print!("{}", seven!()) }'))
            self.assert_prints(b"7", "-Aunused_imports")

    def test_the_library_may_start_its_paths_with_crate(self):
        macro = "pub const ONE: usize = 1;\n"
        macro += "#[macro_export]\nmacro_rules! one { () => { $crate::ONE } }\n"
        self.append("crates/chess-core/src/lib.rs", macro + "pub mod mine;\n")
        module = """use crate as root;
            use crate::{
                attacks::{king_attacks, rook_attacks}, // A comment, {with} a brace.
                square::{self, Square as Place},
                Bitboard,
            };
            pub(crate) fn rook() -> Bitboard { rook_attacks(Place::A1, Bitboard::EMPTY) }
            pub(in crate::mine) fn king() -> usize { king_attacks(square::Square::A1).len() }
            /// Not [`crate::Square`].
            pub fn text() -> String {
                format!("crate::x {}", king() + root::File::B.index() + crate::one!())
            }"""
        self.write({"crates/chess-core/src/mine.rs": module})
        bundle = self.bundled('use chess_core::*; fn main() { print!("{}", mine::text()) }')
        for edition in ("--edition=2015", "--edition=2021"):
            self.assert_prints(b"crate::x 5", edition)
        self.assertIn("/// Not [`crate::Square`].", bundle)
        self.assertIn("$crate::chess_core::ONE", bundle)
        self.assertNotIn("fn rook", bundle)

    def test_nothing_is_handed_over_that_fails_to_build_either_way(self):
        for condition in ("debug_assertions", "not(debug_assertions)"):
            self.write({"mine.rs": f"fn main() {{ #[cfg({condition})] let _ = [1][oops()]; }}"})
            output = self.script("bundle.py", "--source=mine.rs", "--out=out", status=2)
            self.assertRegex(output, "(?s)mine.rs did not compile.*cannot find function `oops`")
            self.assertEqual(list(self.folder.glob("out/*")), [])

    def test_a_field_that_is_never_read_gives_no_warning_even_without_rustfmt(self):
        env = self.on_the_path({"rustfmt": "#!/bin/sh\nexit 1"})
        source = """use chess_core::judge::{CaseLines, Options};
            fn main() {
                print!("{} {}", Options::default().strict, CaseLines::default().count())
            }"""
        self.bundled(source, env=env)
        self.assert_prints(b"false 0")

    def test_a_compile_error_is_on_the_users_own_line_and_leaves_nothing_to_submit(self):
        self.bundled("fn main() {}")
        self.write({"mine.rs": "\n\nuse itertools::Itertools;\nfn main() {}"})
        output = self.script("bundle.py", "--source=mine.rs", "--out=out", status=2)
        self.assertRegex(output, "(?s)mine.rs did not compile.*itertools.* mine.rs:3:5")
        self.assertEqual(list(self.folder.glob("out/*")), [])

    def test_with_a_problem_it_is_judged(self):
        self.write({"mine.rs": "fn main() {}"})
        output = self.script("bundle.py", PAWNS, "--source=mine.rs", "--out=out", status=2)
        self.assertIn("mine.rs fails a stored case\n  WA", output)

    def test_what_cannot_be_bundled_is_named(self):
        self.write({"a.rs": "pub const N: u8 = 1;", "u.rs": "pub const N: u8 = 2;", "a b": ""})
        for text, name in [
            ('#[cfg_attr(unix, path = "u.rs")] mod a;', "u.rs"),
            ('#[cfg_attr(not(debug_assertions), path = "u.rs")] mod a; mod u;', "u.rs"),
            ("macro_rules! add { ($name:ident) => { mod $name; } } add!(a);", "a.rs"),
            ('#[cfg(debug_assertions)] const A: &str = include_str!("a b");', "'a b'"),
            (f'const A: &[u8] = include_bytes!("{self.folder}/a.rs");', "a.rs"),
            ('const A: &str = env!("PATH");', "$PATH"),
        ]:
            self.write({"mine.rs": text + PRINTS_E4})
            output = self.script("bundle.py", "--source=mine.rs", "--out=out", status=2)
            self.assertIn(f"cannot bundle it: it reads {name}, ", output)

    def test_a_library_that_needs_more_than_itself_is_refused(self):
        self.write({"mine.rs": PRINTS_E4})
        self.append(SQUARE, "use itertools::Itertools;")
        output = self.script("bundle.py", "--source=mine.rs", status=2)
        self.assertIn("lib.rs did not compile", output)

    def test_a_contest_template_is_the_same_program(self):
        self.write({"local.rs": "fn   untouched() {}", "a.rs": "pub const N: u8 = 1;"})
        source = f"""#![allow(warnings)]
            #[cfg(feature = "local")] mod tester;
            #[cfg(feature = "local")] #[path = "{self.folder}/local.rs"] mod elsewhere;
            // #[path = "a.rs"]
            #[cfg_attr(windows, path = "w.rs")] mod a;
            struct Counter {{
                #[cfg(test)]
                pub calls: u32,
                n: u8,
            }}
            #[cfg(test)]
            const N: u8 = if true {{ 3 }} else {{ 4 }};
            #[cfg(all(
                windows
            ))]

            #[cfg(test)]
            mod tests {{}}
            fn main() {{
                let (included, env) = (1, 1);
                if included!=0 && env!=2 && option_env!("LOCAL").is_none() {{
                    print!("{{}}", Counter {{ n: a::N }}.n);
                }}
            }}"""
        self.assertNotIn("mod tests", self.bundled(source, env={"LOCAL": "1"}))
        self.assert_prints(b"1")
        self.assertEqual(self.read("local.rs"), "fn   untouched() {}")

    def test_text_that_a_program_prints_of_itself_is_not_formatted(self):
        source = 'fn main() { print!("{}", stringify!(1+2)) }\n'
        self.assertEqual(self.bundled(source).strip(), source.strip())

    def test_tests_are_left_out_and_the_code_after_them_is_not(self):
        tests = """\
/// About the tests.
#[allow(unused)]
#[cfg(test)]
mod tests {
    use itertools::Itertools; /* } /* } */ } */
    const BRACES: (&str, char, [char; 1]) = (r#"}"}"#, '}', ['\\'']);
}
#[cfg(test)]
use std::{fmt, io};
#[test] #[should_panic]
fn fails() { panic!() }
"""
        self.assertEqual(
            without_tests(tests + "fn kept<'a>(_: &'a str) {}\n"), "fn kept<'a>(_: &'a str) {}\n"
        )


class OutFolder(CopyTest):
    def refused(self, *arguments):
        before = {path: path.read_bytes() for path in self.folder.glob("out/*")}
        output = self.script("bundle.py", *arguments, "--out=out", status=2)
        self.assertEqual({path: path.read_bytes() for path in self.folder.glob("out/*")}, before)
        return output

    def test_the_users_own_files_are_refused_by_name(self):
        for name in (f"{PAWNS}.py", f"{PAWNS}.rs", PAWNS, "pawnbrotherhood.zip"):
            self.write({f"out/{name}": "// Made by scripts/bundle.py, and then by me"})
            self.assertIn(f"out/{name} is not as a bundler made it", self.refused(PAWNS))
            (self.folder / "out" / name).unlink()
        shutil.copy(PROBLEMS[PAWNS].solution().command[0], self.folder / "out")
        self.assertIn(f"out/{PAWNS} is not", self.refused(PAWNS))

    def test_a_bundle_is_replaced_until_it_is_edited_and_the_source_never(self):
        self.write({"mine.rs": "fn main() {}"})
        for _ in range(2):
            self.script("bundle.py", "--source=mine.rs", "--out=out", status=0)
        self.assertIn("is the source itself", self.refused("--source=out/mine.rs"))
        self.write({"out/mine.rs": self.read("out/mine.rs") + "// Edited."})
        self.assertIn("out/mine.rs is not", self.refused("--source=mine.rs"))

    @linux_only
    def test_a_run_waits_for_others_at_its_start_and_end_and_keeps_their_entries(self):
        def is_waiting():
            return re.search(rf"-> FLOCK .* {run.pid} ", Path("/proc/locks").read_text())

        pause = "#!/bin/sh\ntouch paused; until [ -e go ]; do sleep .01; done; cat"
        self.write({"a.rs": "fn main() {}", "out/.bundled.json": "{"})
        env = self.on_the_path({"rustfmt": pause})
        other_run = os.open(self.folder / "out", os.O_RDONLY)
        self.addCleanup(os.close, other_run)

        def let_the_other_run_finish(ledger):
            eventually(lambda: is_waiting() or run.poll() is not None)
            self.assertTrue(is_waiting())
            self.write({"out/.bundled.json": json.dumps(ledger)})
            fcntl.flock(other_run, fcntl.LOCK_UN)

        fcntl.flock(other_run, fcntl.LOCK_EX)
        with self.start("bundle.py", "--source=a.rs", "--out=out", env=env) as run:
            let_the_other_run_finish({})
            self.assertTrue(eventually((self.folder / "paused").exists))
            fcntl.flock(other_run, fcntl.LOCK_EX)
            self.write({"go": ""})
            let_the_other_run_finish({"b.rs": "0"})
            self.assertEqual(run.wait(300), 0)
        self.assertEqual(list(json.loads(self.read("out/.bundled.json"))), ["a.rs", "b.rs"])

    def test_the_rest_is_made_where_nothing_links_statically(self):
        # Any right solution will do, and one without the library needs no pruning.
        for main in (PROBLEMS[PAWNS].main, PROBLEMS[PAWNS].example):
            self.write({str(main.relative_to(ROOT)): PAWNS_ALONE})
        real = shutil.which("rustc")
        refusal = 'case "$*" in *crt-static*) echo "ld: cannot find -lc"; exit 1;; esac'
        env = self.on_the_path({"rustc": f'#!/bin/sh\n{refusal}\nexec "{real}" "$@"\n'})
        output = self.script("bundle.py", PAWNS, "--out=out", status=0, env=env)
        self.assertRegex(output, "no static executable: .*(cannot find -lc|only on Linux)")
        made = [f"{PAWNS}-short.rs", f"{PAWNS}.py", f"{PAWNS}.rs", "pawnbrotherhood.zip"]
        self.assertEqual(sorted(os.listdir(self.folder / "out")), [".bundled.json", *made])

    def test_never_among_the_sources(self):
        port = self.root / PROBLEMS[PAWNS].port.relative_to(ROOT)
        self.assertIn("among the sources", self.script("bundle.py", "--out", port.parent, status=2))
        self.assertTrue(port.exists())
