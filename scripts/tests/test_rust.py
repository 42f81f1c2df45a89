"""Rust solutions as loose files, and what the tests of Cargo packages share with them."""

import re
import subprocess

from .harness import RUST_EDITIONS, ScriptTest

ALONE = 'fn main() { println!("42") }'


def manifest(name, more="", edition=2021):
    return f'[package]\nname = "{name}"\nversion = "0.1.0"\nedition = "{edition}"\n{more}'


class RustTest(ScriptTest):
    def setUp(self):
        super().setUp()
        self.write({"c/1.in": "", "c/1.ans": "42\n"})

    def judged(self, *sources, flags=(), env=None):
        """The verdict of each solution."""
        arguments = "--cases=c", "--json=report.json", *(f"--source={name}" for name in sources)
        status, self.output = self.outcome("diff.py", *arguments, *flags, env=env)
        self.assertIn(status, (0, 1), self.output)
        return {result["solution"]: result["verdict"] for result in self.results()}


class LooseFiles(RustTest):
    def test_a_module_is_no_solution_but_a_file_that_lacks_its_main_is(self):
        self.write({"k/ann/main.rs": f"mod aid; {ALONE}", "k/ann/aid.rs": "", "k/bob.rs": ""})
        self.assertEqual(self.judged("k"), {"k/ann/main.rs": "AC", "k/bob.rs": "CE"})
        self.assertEqual(self.notes(), {})
        self.write({"k/cy/aid.rs": "", "k/di/lib.rs": "mod part;", "k/di/part/mod.rs": ""})
        self.assertEqual(self.judged("k")["k/cy/aid.rs"], "CE")
        self.assertEqual(self.notes(), {"unused_source": ["k/di/lib.rs"]})

    def test_only_another_file_makes_a_module_and_only_a_real_main_a_program(self):
        uses = '#[path = "far/x.rs"] mod x; mod aid; mod both; // mod bob;\n'
        uses += '/* #[path = "bob.rs"] mod b; */ const _: &str = "mod bob;";'
        self.write({"k/a.rs": uses + ALONE, "k/far/x.rs": "", "k/both.rs": "fn  main () {}"})
        self.write({"k/aid.rs": "/// fn main() {}\n/* fn main() */ pub fn main_loop() {}"})
        self.write({"k/bob.rs": "", "k/cy.rs": 'include!("cy.rs"); mod cy;'})
        expected = {"k/a.rs": "AC", "k/bob.rs": "CE", "k/both.rs": "WA", "k/cy.rs": "CE"}
        self.assertEqual((self.judged("k"), self.notes()), (expected, {}))

    def test_a_module_may_use_chess_core_and_a_bundle_keeps_its_own(self):
        prints = 'fn main() { println!("{}", aid::N) }'
        self.write({"a.rs": f"mod aid; {prints}"})
        self.write({"aid.rs": "pub const N: usize = chess_core::Square::C6.index();"})
        self.write(
            {"b.rs": "mod chess_core { pub const N: u8 = 42; } use chess_core as aid;" + prints}
        )
        self.assertEqual(self.judged("a.rs", "b.rs"), {"a.rs": "AC", "b.rs": "AC"})

    def test_a_panic_shows_its_message_and_line_and_a_backtrace_only_if_the_command_asks(self):
        self.write({"a.rs": 'fn main() {\n    "x".parse::<u8>().unwrap();\n}'})
        self.assertEqual(self.judged("a.rs", env={"RUST_BACKTRACE": "1"}), {"a.rs": "RE"})
        self.assertRegex(self.output, r"at \S*a\.rs:2:\d+:\n.*InvalidDigit.*\n\n")
        subprocess.run(["rustc", "a.rs"], cwd=self.folder, check=True)
        output = self.diff("--cases=c", "--cmd=env RUST_BACKTRACE=1 ./a", status=1)
        self.assertRegex(output, r"\d: a::main\n")

    def test_a_long_panic_keeps_its_line_and_its_message_in_a_brief_report_too(self):
        self.write({"c/1.in": "1\n" * 20})
        lines = 'panic!("too many{}", "\\nlines".repeat(30))'
        vectors = 'assert_eq!(vec![1; 200_000], vec![2; 200_000], "too many")'
        for number, code in enumerate([lines, vectors] * 5):
            self.write({f"k/{number}.rs": f'fn main() {{\n    eprint!("hm");\n    {code};\n}}'})
        output = self.diff("--cases=c", "--source=k/0.rs", "--source=k/1.rs", status=1)
        start = r"a panic starts with:\n    thread .*\.rs:3:5:\n    .*too many\n"
        self.assertRegex(output, rf"(?s){start}.*ends with:.*lines\n.*{start} +left: \[1, .*2\]\n")
        self.assertNotIn("RUST_BACKTRACE", output)
        brief = self.diff("--cases=c", "--source=k", "--brief", status=1)
        self.assertEqual(len(re.findall("stderr: .*too many\n", brief)), 10)

    def test_no_setting_for_backtraces_reaches_a_program(self):
        self.write({"c/1.ans": "0\n"})
        command = "sh -c 'echo $RUST_BACKTRACE$RUST_LIB_BACKTRACE'"
        env = {"RUST_BACKTRACE": "1", "RUST_LIB_BACKTRACE": "1"}
        self.diff("--cases=c", "--cmd", command, env=env, status=0)

    def test_std_chooses_the_edition_and_a_compile_error_says_so(self):
        self.write({"old.rs": 'fn main() { let async = 42; println!("{}", async) }'})
        self.write(
            {"new.rs": 'fn main() { let _: Option<&dyn Future<Output = ()>>; println!("42") }'}
        )
        self.assertEqual(self.judged("old.rs", "new.rs"), {"old.rs": "CE", "new.rs": "CE"})
        self.assertEqual(self.output.count("(built as 2021; --std chooses another standard)"), 2)
        self.assertEqual(self.judged("old.rs", flags=["--std=2015"]), {"old.rs": "AC"})
        if 2024 in RUST_EDITIONS:
            self.assertEqual(self.judged("new.rs", flags=["--std=2024"]), {"new.rs": "AC"})
        output = self.diff("--cases=c", "--cmd=cat", "--checker=old.rs", status=2)
        self.assertNotIn("--std", output)
