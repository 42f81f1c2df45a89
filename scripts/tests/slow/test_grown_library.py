"""Whatever is added to chess-core, a bundle prints what the program and the crate print."""

import subprocess

from .workspace import CopyTest

LIB_RS = "crates/chess-core/src/lib.rs"
RAISE = "#[macro_export] macro_rules! raise { ($a:expr, $b:expr) => { $a = $a.max($b) }; }\n"
WRITER = """pub struct Out(pub u8);
    impl Drop for Out { fn drop(&mut self) { print!("{}", self.0) } }\n"""
OPERATOR = """macro_rules! operator {
    ($name:ident, $method:ident, $type:ty) => {
        use std::ops::{$name, self as _};
        impl $name for $type {
            type Output = u64;
            fn $method(self, other: Self) -> u64 { $name::$method(self.0, other.0) }
        }
    };
}\n"""


def printing(value, above="use chess_core::*;"):
    return f'{above}\nfn main() {{ print!("{{:?}}", {value}) }}\n'


class LibraryTest(CopyTest):
    def bundled(self, library, program, editions=(2021,), builds=((),), note=None):
        """With `library` as all of chess-core. Each build is the flags that a judge may give."""
        self.write({LIB_RS: library, "mine.rs": program})
        self.listing = self.script("bundle.py", "--source=mine.rs", "--out=out", status=0)
        if note:
            self.assertRegex(self.listing, f"\n    note: {note}")
        else:
            self.assertNotIn("note:", self.listing)
        for flags in builds:
            self.rustc(LIB_RS, "--crate-type=lib", "--crate-name=chess_core", *flags)
            expected = self.output_of("mine.rs", "--extern=chess_core=libchess_core.rlib", *flags)
            self.assertNotEqual(expected, "")
            for edition in editions:
                self.assertEqual(self.output_of("out/mine.rs", *flags, edition=edition), expected)
        return self.read("out/mine.rs")

    def rustc(self, *arguments, edition=2021):
        command = ["rustc", "-Awarnings", f"--edition={edition}", *arguments]
        subprocess.run(command, cwd=self.folder, check=True)

    def output_of(self, source, *flags, edition=2021):
        self.rustc(source, *flags, edition=edition)
        return subprocess.check_output([self.folder / "mine"], text=True)


class Pruning(LibraryTest):
    def test_an_impl_stays_that_the_program_would_compile_without(self):
        library = f"""{WRITER}
            pub struct Residue(pub u64);
            impl From<i32> for Residue {{ fn from(n: i32) -> Self {{ Self((n + 7) as u64) }} }}
            impl From<u64> for Residue {{ fn from(n: u64) -> Self {{ Self(n % 7) }} }}
            impl From<char> for Residue {{ fn from(_: char) -> Self {{ Self(0) }} }}
            pub struct FromOne(pub Vec<u8>);
            impl std::ops::Deref for FromOne {{
                type Target = Vec<u8>;
                fn deref(&self) -> &Vec<u8> {{ &self.0 }}
            }}
            impl std::ops::Index<usize> for FromOne {{
                type Output = u8;
                #[inline(always)]
                fn index(&self, _: usize) -> &u8 {{ &1 }}
            }}"""
        program = """use chess_core::*;
            fn main() {
                let (_out, rows, mut n) = (Out(5), FromOne(vec![10, 20]), 0);
                for _ in std::env::args() { n -= 1 }
                print!("{:?}", (rows.len(), rows[1], Residue::from(3u64).0, Residue::from(n).0));
            }"""
        self.assertNotIn("char", self.bundled(library, program, builds=[(), ["-O"]]))

    def test_so_does_one_that_a_macro_makes_in_another_module(self):
        library = """pub struct Out;
            macro_rules! loud {
                ($type:ty) => { impl Drop for $type { fn drop(&mut self) { print!("!") } } }
            }
            mod impls { loud!(crate::Out); }"""
        self.bundled(library, "fn main() { let _out = chess_core::Out; }")

    def test_so_does_one_that_only_an_optimized_build_uses(self):
        library = f"""{WRITER}
            fn helper() -> u8 {{ 2 }}
            #[cfg(debug_assertions)] pub fn run() {{ print!("1") }}
            #[cfg(not(debug_assertions))] pub fn run() {{ let _out = Out(helper()); }}"""
        self.bundled(library, "fn main() { chess_core::run() }", builds=[(), ["-O"]])

    def test_what_only_another_cfg_uses_stays_with_its_module(self):
        parts = f"mod writer {{ {WRITER} }} pub use self::writer::*;"
        parts += "pub struct N(pub u64); #[macro_use] mod macros {" + OPERATOR + "}"
        parts += "mod operators { operator!(Add, add, crate::N); }"
        parts += "mod spare { pub struct Spare; impl Drop for Spare { fn drop(&mut self) {} } }"
        unseen = "{ let _out = Out((N(1) + N(2)) as u8); }"
        builds = [(), ["--cfg=judge"]]
        for body in (f"#[cfg(judge)] {unseen}", f"if cfg!(judge) {unseen}"):
            main = f'fn main() {{ print!("0"); {body} }}'
            bundle = self.bundled(parts, f"use chess_core::*; {main}", builds=builds)
            self.assertNotIn("Spare", bundle)
            self.bundled(f"{parts} pub {main}", "fn main() { chess_core::main() }", builds=builds)

    def test_a_condition_counts_wherever_it_stands_among_strings(self):
        library = f"""{WRITER}
            pub fn run() {{
                print!("0");
                #[cfg(any(feature = "one", judge, feature = "two"))]
                let _out = Out(1);
            }}"""
        self.bundled(library, "fn main() { chess_core::run() }", builds=[(), ["--cfg=judge"]])

    def test_a_constant_that_would_change_is_noticed_though_no_function_does(self):
        library = """pub trait Width { const BITS: u8; }
            impl Width for u8 { const BITS: u8 = 8; }
            pub const fn bits<T: Width + Copy>(_: T) -> u8 { T::BITS }
            pub fn spare() {}
            IMPL"""
        program = printing(
            "BITS", "const BITS: (u8, u8) = (bits(0u8), bits(0)); use chess_core::*;"
        )
        an_impl = "impl Width for i32 { const BITS: u8 = 32; }"

        bundle = self.bundled(library.replace("IMPL", an_impl), program, note=".* warnings alone")
        self.assertNotIn("spare", bundle)
        in_a_module = library.replace("IMPL", f"mod more {{ use super::*; {an_impl} }}")
        self.assertIn("spare", self.bundled(in_a_module, program, note=".* the whole library"))

    def test_an_operator_with_one_impl_left_is_the_same_program(self):
        library = """pub struct Row(pub [u8; 1]);
            impl PartialEq<&[u8]> for Row { fn eq(&self, row: &&[u8]) -> bool { self.0 == **row } }
            impl PartialEq<char> for Row { fn eq(&self, _: &char) -> bool { false } }"""
        program = printing("{ let other = &[1u8][..]; Row([1]) == other }")
        self.assertNotIn("char", self.bundled(library, program))

    def test_warnings_prune_alone_where_names_drop_too_much(self):
        library = """mod spare { pub fn one() {} }
            pub mod spans {
                pub trait Marker {}
                use std::ops::Range as Span;
                impl Marker for Span<u8> {}
                pub fn one<T: Marker>(_: T) -> u8 { 1 }
            }
            pub struct Span;"""
        program = printing("spans::one(0u8..1)")
        self.assertNotIn("spare", self.bundled(library, program, note=".* warnings alone"))

    def test_ordinary_imports_are_pruned_as_usual(self):
        library = """#![allow(unused)]
            #[cfg(feature = "serde")] use serde::Serialize;
            use std::collections::VecDeque;
            pub mod ways {
                #[cfg(windows)]
                use std::{fmt::Write, os::windows::io::RawHandle};
                use std::fmt::{Debug};
                use self::Way::*;
                #[derive(Debug)] pub enum Way { Up, Down }
                pub fn up() -> impl Debug { (Up, "\nuse a::{b};\nuse a::{c};\n") } pub fn spare() {}
            }
            mod sort { pub fn sort() {} pub struct Node; }
            mod tree { pub struct Node(pub u8); }
            pub use self::sort::{sort, Node as Leaf};
            pub mod prelude { pub use crate::{tree::*, ways::up as north}; }"""
        program = printing("(north(), Node(1).0)", "use chess_core::prelude::*;")
        self.assertNotRegex(self.bundled(library, program), "spare|sort|serde|VecDeque")

    def test_a_module_goes_whole_with_its_macros_and_statics(self):
        library = f"""pub fn one() -> u8 {{ 1 }}
            #[macro_use] mod macros {{ {OPERATOR} }}
            pub mod score {{
                pub struct Score(pub u64);
                operator!(Mul, mul, Score);
                pub static HOOKS: [fn() -> u8; 1] = [one];
                fn one() -> u8 {{ 2 }}
            }}
            thread_local! {{ pub static COUNT: u8 = 0; }}"""
        self.bundled(library, printing("score::Score(6) * score::Score(7)"))
        self.assertNotRegex(self.bundled(library, printing("one()")), "(?i)score|macro|count")

    def test_a_part_that_cannot_be_in_one_file_stops_only_a_program_that_names_it(self):
        self.write({"crates/chess-core/src/book.txt": "e4"})
        library = (
            'pub fn one() -> u8 { 1 } pub fn book() -> usize { include_str!("book.txt").len() }'
        )
        self.bundled(library, printing("one()"), note="parts of the library .* do not build")
        self.write({"mine.rs": printing("book()")})
        self.assertIn("book.txt", self.script("bundle.py", "--source=mine.rs", status=2))

    def test_a_module_is_never_taken_from_the_wrong_file(self):
        for name, value in (("usual", 1), ("other", 2)):
            self.write({f"crates/chess-core/src/{name}.rs": f"pub const N: u8 = {value};"})
        library = '#[cfg_attr(CONDITION, path = "other.rs")] pub mod usual;'
        self.bundled(library.replace("CONDITION", "windows"), printing("usual::N"))
        self.write({LIB_RS: library.replace("CONDITION", "unix")})
        output = self.script("bundle.py", "--source=mine.rs", status=2)
        self.assertIn("path_cannot_be_bundled", output)


class Macros(LibraryTest):
    def test_an_exported_one_is_reached_in_every_usual_way(self):
        library = f"""mod early {{
                use crate::raise;
                pub fn four() -> u8 {{ let mut a = 1; raise!(a, 4); a }}
            }}
            #[macro_use] mod macros {{ {RAISE} }}
            mod late {{
                use super::*;
                pub fn five() -> u8 {{ let mut a = four(); raise!(a, 5); crate::raise!(a, 0); a }}
            }}
            pub use self::{{early::four, late::five}};"""
        for above, call in [
            ("use chess_core::{five, raise};", "raise"),
            ("use chess_core::raise as lift;", "lift"),
            ("use chess_core::*;", "raise"),
            ("", "chess_core::raise"),
            ("#[macro_use] extern crate chess_core;", "raise"),
        ]:
            value = f"{{ let mut a = chess_core::five(); {call}!(a, 6); a }}"
            inner = "" if "macro_use" in above else above
            module = f"mod inner {{ {inner} pub fn six() -> u8 {value} }}"
            program = printing(f"({value}, inner::six())", f"{above} {module}")
            self.bundled(library, program, editions=(2015, 2021))

    def test_its_name_may_also_be_a_modules_a_functions_or_one_of_stds(self):
        library = """pub mod input {
                #[macro_export] macro_rules! input { () => { $crate::input::N } }
                pub const N: u8 = 7;
            }
            pub fn before() -> usize { vec![0; 2].len() }
            #[macro_export] macro_rules! vec { ($($t:tt)*) => { "own" } }
            pub fn after() -> &'static str { vec![0; 2] }
            #[macro_export] macro_rules! max {
                ($a:expr) => { $a };
                ($a:expr, $($rest:expr),+) => { $a.max(max!($($rest),+)) };
            }"""
        above = "use chess_core::{after, before, input, max}; use std::cmp::max;"
        value = "(input!(), input::N, max!(1u8, 3u8, 2), max(1, 2), vec![1], before(), after())"
        self.bundled(library, printing(value, above), editions=(2015, 2021))

    def test_one_finds_its_helpers_as_it_did_in_the_crate(self):
        library = """#[macro_use] mod macros {
                #[macro_export] macro_rules! outer { () => { helper!() + 1 } }
                #[macro_export(local_inner_macros)] macro_rules! local { () => { helper!() } }
                #[macro_export] #[rustfmt::skip] macro_rules! helper { () => { 1 } }
            }
            pub mod scoped {
                #[macro_export] macro_rules! __two { () => { 2 } }
                pub use __two as two;
            }
            pub mod user { pub fn two() -> u8 { outer!() } }
            #[cfg(windows)] mod off { #[macro_export] macro_rules! never { () => {} } }
            #[cfg(debug_assertions)] #[macro_export] macro_rules! mode { () => { "debug" } }
            #[cfg(not(debug_assertions))] #[macro_export] macro_rules! mode { () => { "fast" } }"""
        value = "(local!(), scoped::two!(), user::two(), mode!())"
        program = printing(value, "use chess_core::{local, mode, scoped, user};")
        self.bundled(library, program, builds=[(), ["-O"]])

    def test_a_call_can_be_taken_apart_by_another_macro(self):
        library = """#[macro_export] macro_rules! list { ($($n:expr),*) => { [$($n),*] } }
            #[macro_export] macro_rules! twice { ($m:ident!($n:expr)) => { $m!($n, $n) } }
            pub fn ones() -> [u8; 2] { twice!(list!(1)) }"""
        above = "#[macro_use] extern crate chess_core;"
        self.bundled(library, printing("(twice!(list!(2)), chess_core::ones())", above))

    def test_dollar_crate_is_the_library_and_a_plain_crate_is_the_caller(self):
        library = """pub const N: u8 = 8;
            #[macro_export] macro_rules! both { () => { ($crate::N, crate::N) } }
            #[macro_export] macro_rules! own { () => { crate::N } }
            pub fn eight() -> u8 { own!() }"""
        above = "use chess_core::*; const N: u8 = 100;"
        self.bundled(library, printing("(both!(), eight())", above), editions=(2015, 2021))
        self.write({"mine.rs": printing("(own!(), eight())", above)})
        output = self.script("bundle.py", "--source=mine.rs", status=2)
        self.assertRegex(output, r"the macro own!: .* write `\$crate::`")

    def test_the_programs_own_do_not_reach_the_library(self):
        above = '#![allow(unused)]\nmacro_rules! format { ($t:tt) => { String::from("mine") } }'
        program = printing('(chess_core::text(), format!("a"))', above)
        self.bundled('pub fn text() -> String { format!("std") }', program)

    def test_what_the_library_turns_into_text_is_not_formatted(self):
        library = "#[macro_export] macro_rules! text { ($($t:tt)*) => { stringify!($($t)*) } }"
        self.bundled(library, printing("text!(1+2)"))


class OneCrate(LibraryTest):
    def test_what_is_private_to_the_library_stays_so(self):
        library = """pub struct Row(pub Vec<u8>);
            impl Row { pub(crate) fn len(&self) -> usize { 0 } }
            impl std::ops::Deref for Row {
                type Target = [u8];
                fn deref(&self) -> &[u8] { &self.0 }
            }"""
        self.bundled(library, printing("Row(vec![1]).len()"), editions=(2015, 2021))

    def test_what_the_program_denies_the_library_may_do(self):
        library = "pub fn one() -> u8 { let spare = 0; 1 }"
        self.bundled(library, printing("chess_core::one()", "#![deny(warnings)]"))
        subprocess.run(["rustc", "out/mine.rs"], cwd=self.folder, check=True)

    def test_the_library_may_call_itself_by_its_name(self):
        library = """extern crate self as chess_core;
            pub const N: u8 = 3;
            pub mod inner { pub fn n() -> u8 { chess_core::N } }
            #[macro_export] macro_rules! n { () => { ::chess_core::N } }"""
        self.bundled(library, printing("(inner::n(), n!())"))

    def test_the_library_may_use_alloc(self):
        library = """#[macro_use] extern crate alloc;
            pub mod list { pub fn one() -> alloc::vec::Vec<u8> { vec![1] } }"""
        self.bundled(library, printing("list::one()"))


class Listing(LibraryTest):
    def test_a_judge_is_named_only_if_it_has_room_and_dmoj_counts_characters(self):
        for text, advice in [
            ("x" * 70_000, "Kattis, DOMjudge, CSES; it is too large for DMOJ, Codeforces\n"),
            ("é" * 40_000, "Kattis, DOMjudge, DMOJ, CSES; it is too large for Codeforces\n"),
            ("x" * 300_000, "no known judge takes it; it is too large for Kattis, DOMjudge, "),
        ]:
            self.bundled(f'pub const TABLE: &str = "{text}";', printing("TABLE.len()"))
            self.assertIn(advice, self.listing)
