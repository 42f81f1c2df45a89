"""Rust solutions as people keep them: in Cargo packages, and as loose files."""

from .harness import RUST_EDITIONS, ScriptTest

ALONE = 'fn main() { println!("42") }'
USES_LIBRARY = 'fn main() { println!("{}", round::ANSWER) }'


def package(folder, answer=42, more=""):
    manifest = f'[package]\nname = "round"\nversion = "0.1.0"\nedition = "2021"\n{more}'
    library = f"pub const ANSWER: u8 = {answer};"
    return {f"{folder}/Cargo.toml": manifest, f"{folder}/src/lib.rs": library}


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


class Packages(RustTest):
    def test_each_kind_of_target_of_a_member_is_built_in_release_mode(self):
        renamed = '[[bin]]\nname = "b"\npath = "old/x.rs"\nrequired-features = ["f"]\n'
        needs = '[features]\nf = []\n[dependencies]\naid = { path = "../aid" }\n'
        self.write(package("w/round", "aid::N + cfg!(debug_assertions) as u8", renamed + needs))
        self.write({"w/aid/Cargo.toml": '[package]\nname = "aid"\nversion = "0.1.0"'})
        self.write({"w/aid/src/lib.rs": "pub const N: u8 = 42;"})
        self.write({"w/Cargo.toml": '[workspace]\nmembers = ["round", "aid"]\nresolver = "2"'})
        right = ["src/main.rs", "src/bin/a/main.rs", "old/x.rs"]
        self.write({f"w/round/{name}": USES_LIBRARY for name in [*right, "examples/e.rs"]})
        self.write({"w/round/src/bin/bad.rs": "fn main() { oops }", "w/round/gen.py": ""})
        # Its executable has the same path as the other member's.
        self.write({"w/aid/src/bin/a.rs": "fn main() {}"})

        self.assertEqual(self.judged("w/round/examples/e.rs"), {"w/round/examples/e.rs": "AC"})
        expected = {f"w/round/{name}": "AC" for name in right}
        expected |= {"w/round/src/bin/bad.rs": "CE", "w/aid/src/bin/a.rs": "WA"}
        self.assertEqual(self.judged("w", flags=["-j2"]), expected)
        self.assertIn("cannot find value `oops`", self.output)
        self.assertNotIn("--std", self.output)
        trusted = [
            f"--{role}=w/round/src/main.rs" for role in ("reference", "checker", "generator")
        ]
        self.script("stress.py", *trusted, "--cmd=cat", "--runs=1", status=0)

    def test_namesakes_in_one_target_folder_stay_apart_and_an_edit_is_picked_up(self):
        self.write(package("p") | package("q", answer=41))
        mains = ["p/src/main.rs", "q/src/main.rs"]
        self.write(dict.fromkeys(mains, USES_LIBRARY))
        shared = str(self.folder / "shared")
        env = {"CARGO_TARGET_DIR": "shared", "CARGO_BUILD_BUILD_DIR": shared}
        self.assertEqual(list(self.judged(*mains, env=env).values()), ["AC", "WA"])
        self.write({"q/src/lib.rs": "pub const ANSWER: u8 = 42;"})
        self.assertEqual(list(self.judged(*mains, env=env).values()), ["AC", "AC"])
        self.assertEqual(list(self.folder.glob("[pq]/*/release")), [])

    def test_a_file_that_builds_alone_is_judged_even_if_its_package_does_not(self):
        self.write(package("p", answer="oops") | package("q", more="not TOML"))
        self.write({"p/src/main.rs": ALONE, "p/src/bin/b.rs": USES_LIBRARY, "p/loose.rs": ALONE})
        self.write({"q/src/main.rs": ALONE, "q/target/made.rs": ""})
        verdicts = self.judged("p/src", "p/loose.rs", "q")
        right = dict.fromkeys(["p/src/main.rs", "p/loose.rs", "q/src/main.rs"], "AC")
        self.assertEqual(verdicts, {**right, "p/src/bin/b.rs": "CE"})
        self.assertRegex(self.output, "(?s)building the files in q alone.*not TOML.*`oops`")

    def test_cargo_run_is_warned_of(self):
        output = self.diff("--cases=c", "--cmd=cargo run", status=1)
        self.assertIn("--source FILE builds beforehand", output)


class LooseFiles(RustTest):
    def test_a_module_is_no_solution_but_a_file_that_lacks_its_main_is(self):
        self.write({"k/ann/main.rs": f"mod aid; {ALONE}", "k/ann/aid.rs": "", "k/bob.rs": ""})
        self.assertEqual(self.judged("k"), {"k/ann/main.rs": "AC", "k/bob.rs": "CE"})

    def test_a_module_may_use_chess_core_and_a_bundle_keeps_its_own(self):
        prints = 'fn main() { println!("{}", aid::N) }'
        self.write({"a.rs": f"mod aid; {prints}"})
        self.write({"aid.rs": "pub const N: usize = chess_core::Square::C6.index();"})
        self.write(
            {"b.rs": "mod chess_core { pub const N: u8 = 42; } use chess_core as aid;" + prints}
        )
        self.assertEqual(self.judged("a.rs", "b.rs"), {"a.rs": "AC", "b.rs": "AC"})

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
