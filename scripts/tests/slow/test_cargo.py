"""Rust solutions in Cargo packages."""

import os
import re
import shutil
import subprocess

from ..test_rust import ALONE, RustTest, manifest

USES_LIBRARY = 'fn main() { println!("{}", round::ANSWER) }'
ON_A_FILE_SYSTEM = """import os, shutil
from localjudge.commands import diff
def keeping_builds(path, *more, remove=shutil.rmtree, **options):
    if "judge-" in str(path):
        raise PermissionError
    remove(path, *more, **options)
{}
diff.command()
"""


def package(folder, answer=42, more="", edition=2021):
    library = f"pub const ANSWER: u8 = {answer};"
    return {
        f"{folder}/Cargo.toml": manifest("round", more, edition),
        f"{folder}/src/lib.rs": library,
    }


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
        self.assertRegex(self.output, "Built p/src/main.rs alone, since .*`oops`.*src/lib.rs:1")
        self.assertEqual(
            self.notes(), {"unreadable_package": ["q"], "built_alone": ["p/src/main.rs"]}
        )

    def test_the_packages_edition_holds_however_a_file_is_built(self):
        self.write(package("p", edition=2018) | package("q", answer="oops", edition=2018))
        self.write(package("w/r", edition=2018) | {"w/Cargo.toml": "[workspace]"})
        needs_2021 = 'fn main() { println!("{}", u8::try_from(42u32).unwrap()) }'
        mains = [f"{folder}/src/main.rs" for folder in ("p", "q", "w/r")]
        self.write(dict.fromkeys(mains, needs_2021))
        self.assertEqual(self.judged(*mains, flags=["--std=2021"]), dict.fromkeys(mains, "CE"))
        self.assertEqual(self.notes(), {"std_overruled": mains})
        first_errors = [result["detail"].splitlines()[1] for result in self.results()]
        for error, cause in zip(first_errors, ["try_from", "`oops`", "in a workspace"]):
            self.assertIn(cause, error)
        self.assertNotIn("--std chooses", self.output)

    def test_an_unreadable_package_that_names_no_edition_is_2015(self):
        self.write({"p/Cargo.toml": '[package]\nname = "p"\nnot TOML'})
        self.write({"p/src/main.rs": 'fn main() { let async = 42; println!("{}", async) }'})
        self.assertEqual(self.judged("p"), {"p/src/main.rs": "AC"})

    def test_an_error_that_only_cargo_sees_is_still_the_programs(self):
        self.write(package("p", more='[features]\ndefault = ["f"]\nf = []'))
        self.write({"p/src/main.rs": f'#[cfg(feature = "f")] compile_error!("no"); {ALONE}'})
        self.assertEqual(self.judged("p"), {"p/src/main.rs": "CE"})

    def test_older_files_that_are_put_in_place_are_built(self):
        self.write({"p/Cargo.toml": manifest("p", '[dependencies]\nround = { path = "../a b" }')})
        self.write(package("a b") | {"p/src/main.rs": USES_LIBRARY})
        self.write({"41/lib.rs": "pub const ANSWER: u8 = 41;", "main.rs": ALONE})
        self.write({"lib.rs": "pub const OTHER: u8 = 1;"})
        for name in ("41/lib.rs", "main.rs", "lib.rs"):
            os.utime(self.folder / name, (0, 0))

        def verdict():
            return self.judged("p")["p/src/main.rs"]

        self.assertEqual(verdict(), "AC")
        shutil.rmtree(self.folder / "a b/src")
        (self.folder / "41").rename(self.folder / "a b/src")
        self.assertEqual(verdict(), "WA")
        shutil.copy2(self.folder / "main.rs", self.folder / "p/src")
        self.assertEqual(verdict(), "AC")
        # Against the library as it was, this would not compile.
        (self.folder / "lib.rs").rename(self.folder / "a b/src/lib.rs")
        self.write({"p/src/main.rs": USES_LIBRARY.replace("ANSWER", "OTHER")})
        self.assertEqual(verdict(), "WA")

    def test_where_dates_cannot_be_set_it_builds_from_nothing(self):
        self.write(package("p") | {"p/src/main.rs": USES_LIBRARY})
        self.assertEqual((self.judged("p"), self.notes()), ({"p/src/main.rs": "AC"}, {}))
        refused = "lambda *_, **__: os.mkdir('/dev/null/no')"
        for answer, verdict, file_system in [
            (
                41,
                "WA",
                "real = os.utime; os.utime = lambda path, *_, **__: real(path, (2**32,) * 2)",
            ),
            (42, "AC", f"os.utime = {refused}"),
            (41, "WA", f"os.utime = {refused}; shutil.rmtree = keeping_builds"),
        ]:
            self.write(package("p", answer) | {"judge.py": ON_A_FILE_SYSTEM.format(file_system)})
            os.utime(self.folder / "p/src/lib.rs", (0, 0))
            arguments = "--cases=c", "--source=p", "--json=report.json"
            self.script(self.folder / "judge.py", *arguments, status=int(verdict != "AC"))
            self.assertEqual([result["verdict"] for result in self.results()], [verdict])
            self.assertEqual(list(self.notes()), ["built_from_nothing"])

    def test_braces_in_its_path_and_a_build_folder_of_the_users(self):
        self.write(package("r{1}") | {"r{1}/src/main.rs": USES_LIBRARY})
        for env in ({}, {"CARGO_BUILD_BUILD_DIR": "target"}):
            self.assertEqual(self.judged("r{1}", env=env), {"r{1}/src/main.rs": "AC"})
            self.assertEqual(self.notes(), {})
        self.assertFalse((self.folder / "r{1}/target/release").exists())

    def test_the_users_own_builds_are_neither_used_nor_changed(self):
        host = re.search("host: (.*)", subprocess.check_output(["rustc", "-vV"], text=True))[1]
        self.write(package("p") | {"p/src/main.rs": USES_LIBRARY})
        self.write({"p/.cargo/config.toml": f'[build]\ntarget = "{host}"'})
        subprocess.run(["cargo", "build", "-q", "--release"], cwd=self.folder / "p", check=True)
        built = {path: path.stat().st_mtime_ns for path in self.folder.glob("p/target/**/*")}
        reference = f"--reference=p/target/{host}/release/round"
        for answer, verdict in ((42, "AC"), (41, "WA")):
            self.write(package("p", answer))
            os.utime(self.folder / "p/src/lib.rs", (0, 0))
            self.assertEqual(self.judged("p", flags=[reference]), {"p/src/main.rs": verdict})
        self.assertEqual({path: path.stat().st_mtime_ns for path in built}, built)
        [new] = set(self.folder.glob("p/target/*")) - set(built)
        self.assertRegex(new.name, "^judge-")

    def test_a_library_is_compiled_once_a_run_and_a_registrys_crate_once(self):
        self.write(package("p", more='[dependencies]\naid = "0.1"'))
        registry = '[source]\ncrates-io.replace-with = "v"\nv.directory = "v"'
        self.write({".cargo/config.toml": registry, "v/aid/.cargo-checksum.json": '{"files": {}}'})
        self.write({"v/aid/Cargo.toml": manifest("aid"), "v/aid/src/lib.rs": ""})
        self.write(dict.fromkeys(["p/src/bin/a.rs", "p/src/bin/b.rs"], USES_LIBRARY))
        self.write({"log-rustc": f'#!/bin/sh\necho "$3" >> {self.folder}/log; exec "$@"'})
        (self.folder / "log-rustc").chmod(0o755)
        env = {"RUSTC_WRAPPER": str(self.folder / "log-rustc")}
        for _ in range(2):
            self.assertEqual(set(self.judged("p", env=env).values()), {"AC"})
        compiled = self.read("log").split()
        self.assertEqual([compiled.count(name) for name in ("aid", "round", "a")], [1, 2, 2])

    def test_a_binary_is_built_by_the_package_that_lists_it(self):
        outside = '[[bin]]\nname = "a"\npath = "../a.rs"'
        self.write(package("k/p", more=outside) | package("k/q", 41, outside))
        self.write({"k/a.rs": USES_LIBRARY})
        self.assertEqual(self.judged("k"), {"k/a.rs": "AC", "k/q/../a.rs": "WA"})
        self.write({"k/Cargo.toml": '[workspace]\nmembers = ["p", "q"]'})
        self.write({"k/q/Cargo.toml": manifest("q", '[lib]\nname = "round"\n' + outside)})
        self.assertEqual(self.judged("k/q"), {"k/q/../a.rs": "WA"})

    def test_of_several_binaries_of_one_file(self):
        def binary(name, *features):
            return f'[[bin]]\nname = "{name}"\npath = "x.rs"\nrequired-features = {[*features]}\n'

        self.write({"p/x.rs": 'fn main() { println!("{}", env!("CARGO_BIN_NAME").len() + 40) }'})
        for settings, notes in [
            ('default-run = "bb"\n' + binary("a") + binary("bb", "f") + binary("c"), {}),
            (binary("a", "f") + binary("bb") + binary("c", "f"), {}),
            (binary("bb", "f") + binary("c", "g"), {"one_of_several": ["p/x.rs"]}),
        ]:
            self.write({"p/Cargo.toml": manifest("p", settings + "[features]\nf = []\ng = []")})
            self.assertEqual((self.judged("p"), self.notes()), ({"p/x.rs": "AC"}, notes))

    def test_a_macro_may_print_anything(self):
        self.write({"m/Cargo.toml": manifest("m", "[lib]\nproc-macro = true")})
        self.write(
            {
                "m/src/lib.rs": """use proc_macro::TokenStream;
                    #[proc_macro] pub fn say(code: TokenStream) -> TokenStream {
                        println!(r#"{{"oops\n{{"executable": "a"}}"#); code }""",
                "p/Cargo.toml": manifest("p", '[dependencies]\nm = { path = "../m" }'),
                "p/src/main.rs": f"m::say! {{ {ALONE} }}",
            }
        )
        self.assertEqual(self.judged("p"), {"p/src/main.rs": "AC"})

    def test_a_missing_linker_is_a_fault(self):
        self.write(package("p") | {"p/src/main.rs": ALONE, "a.rs": ALONE})
        no_linker = f'#!/bin/sh\nexec "{shutil.which("rustc")}" "$@" -Clinker=absent'
        env = self.on_the_path({"rustc": no_linker}) | {"RUSTFLAGS": "-Clinker=absent"}
        for source in ("a.rs", "p/src/main.rs"):
            output = self.diff("--cases=c", "--source", source, status=2, env=env)
            self.assertEqual(output, "diff.py: cannot link: linker `absent` not found\n")

    def test_in_a_class_a_package_with_no_binary_fails_unless_another_needs_it(self):
        needs = '[dependencies]\nround = { path = "../shared" }'
        self.write({"k/a/Cargo.toml": manifest("a", needs), "k/a/src/main.rs": USES_LIBRARY})
        self.write(package("k/shared") | package("k/b") | {"k/c/Cargo.toml": manifest("c")})
        self.write({f"k/shared/{name}": "fn main() {}" for name in ("build.rs", "tests/t.rs")})
        self.write({"k/a/first.py": "", "k/a/src/old.rs": ALONE, "k/a/Justfile": ""})
        self.assertEqual(self.judged("k"), {"k/a/src/main.rs": "AC", "k/b": "CE", "k/c": "CE"})
        self.assertRegex(self.output, "(?s)k/b\n.*has no binary.*k/c\n.*no targets specified")
        self.assertEqual(self.notes(), {"unused_source": ["k/a/first.py", "k/a/src/old.rs"]})
        self.assertIn("holds no solutions", self.diff("--cases=c", "--source=k/b", status=2))

    def test_cargo_run_is_warned_of(self):
        output = self.diff("--cases=c", "--cmd=cargo run", status=1)
        self.assertIn("--source FILE builds beforehand", output)
