"""The files that are made for a problem, and why one is left out."""

import os
import re
import shutil
import zipfile

from ..harness import ADD, PROBLEMS
from ..test_rust import manifest
from .workspace import DATA, FIVE, MODULE, PORT, WorkspaceTest


class Zips(WorkspaceTest):
    def setUp(self):
        super().setUp()
        self.add_files({"statement/problem.en.md": "Add.", "problem.yaml": "limits:\n  memory: 64"})

    def add_files(self, files):
        self.write({f"judge-data/add-two/{name}": text for name, text in files.items()})

    def zipped(self, files):
        self.add_files(files)
        self.listing = self.script("bundle.py", "--out=out", status=0)
        with zipfile.ZipFile(self.folder / "out/addtwo.zip") as package:
            return {name: package.read(name).decode() for name in package.namelist()}

    def test_a_statement_and_settings_add_the_package(self):
        held = self.zipped({"submissions/accepted/add-two.py": ADD, "attachments/tool.py": "pass"})
        self.assertRegex(self.listing, "add-two.py .* a port")
        self.assertEqual(held[".timelimit"], "2\n")
        self.assertEqual(held["problem.txt"], "add-two\n\nAdd.")
        self.assertEqual(held["attachments/tool.py"], "pass")

    def test_it_has_the_problems_own_time_limit(self):
        held = self.zipped({"problem.yaml": "limits:\n  time_limit: 7.5"})
        self.assertEqual(held[".timelimit"], "7.5\n")

    def test_one_that_states_only_limits_is_as_strict_as_it_is_here(self):
        files = {"data/secret/a.in": "", "data/secret/a.ans": "5\n"}
        held = self.zipped({**files, "data/testdata.yaml": "on_reject: continue"})
        strict = "output_validator_flags: case_sensitive space_change_sensitive\n"
        self.assertEqual(held["data/testdata.yaml"], f"on_reject: continue\n{strict}")
        self.assertEqual(held["data/secret/testdata.yaml"], strict)
        self.assertNotIn("data/secret/testdata.yaml", self.zipped({"problem.yaml": "name: Loose"}))

    def test_flags_that_problemtools_would_pass_over_hold_it_back(self):
        for file, text in [
            ("data/testdata.yaml", "validator_flags: case_sensitive"),
            ("problem.yaml", "output_validator_flags: case_sensitive"),
            ("domjudge-problem.ini", "validator_flags = case_sensitive"),
            ("data/testdata.yaml", "output_validator_args: [case_sensitive]"),
            ("data/1.yaml", "output_validator_args: [case_sensitive]"),
            ("data/test_group.yaml", "output_validator_flags: case_sensitive"),
            ("problem.yaml", "validator_flags: case_sensitive\nlimits:\n  time_limit: 1"),
        ]:
            self.add_files({file: text})
            output = self.script("bundle.py", status=2)
            self.assertRegex(output, f"(?s)addtwo.zip +left out.*{file}: problemtools does not")
            self.add_files({file: ""})

    def test_the_newest_key_for_flags_needs_the_newest_format(self):
        self.add_files({"data/test_group.yaml": "output_validator_args: [case_sensitive]"})
        for version, status in (("2023-07-draft", 2), ("2025-09", 0)):
            self.add_files({"problem.yaml": f"problem_format_version: {version}"})
            self.script("bundle.py", status=status)

    def test_one_that_legacy_cannot_describe_gains_our_version_and_stays_as_strict(self):
        ours = (PROBLEMS["dancing-queens"].folder / "problem.yaml").read_text().splitlines()[0]
        limit = "limits:\n  time_limit: 1\n"
        held = self.zipped({"problem.yaml": limit})
        self.assertEqual(held["problem.yaml"], f'{ours}\nname: "add-two"\n{limit}')
        self.assertIn("case_sensitive space_change_sensitive", held["data/testdata.yaml"])
        self.assertEqual(self.read("judge-data/add-two/problem.yaml"), limit)

        for other in ("validator_flags: case_sensitive", f"{limit}problem_format_version: legacy"):
            self.assertEqual(self.zipped({"problem.yaml": other})["problem.yaml"], other)
        held = self.zipped({"problem.yaml": "name: Add", "output_validator/v.py": "exit(42)"})
        self.assertEqual(held["problem.yaml"], f"{ours}\nname: Add\n")

        self.add_files({"problem.yaml": "validation: custom"})
        self.assertIn("has no key validation; remove it", self.script("bundle.py", status=2))

    def test_it_has_the_validator_the_nearest_flags_and_the_formats_names(self):
        files = {
            "problem.yaml": "name: 'Add: two'",
            "output_validator/v.py": "raise SystemExit(42)",
            "output_validators/leftover.py": "",
            "data/testdata.yaml": "output_validator_flags: far",
            "data/secret/testdata.yaml": "output_validator_flags: near",
            "data/secret/g/a.in": "a",
            "data/secret/g/a.out": "A",
            "data/secret/input1.txt": "b",
            "data/secret/output1.txt": "B",
        }
        held = self.zipped(files)
        self.assertEqual([name for name in held if "valid" in name], ["output_validator/v.py"])
        self.assertEqual(held["problem.txt"], "Add: two\n\nAdd.")
        self.assertEqual(
            {name[12:]: held[name] for name in held if name.startswith("data/secret/")},
            {
                "g/a.in": "a",
                "g/a.ans": "A",
                "input1.in": "b",
                "input1.ans": "B",
                "testdata.yaml": "output_validator_flags: near",
                "g/testdata.yaml": "output_validator_flags: near",
            },
        )


class FailingFiles(WorkspaceTest):
    EXAMPLE = "crates/chess-core/examples/add-two.rs"
    CRATE = frozenset({"add-two.rs", "add-two"})
    ALL = CRATE | {"add-two.py", "add-two-short.rs", "addtwo.zip"}

    def setUp(self):
        super().setUp()
        self.add_problem("other")
        self.write({"crates/chess-core/Cargo.toml": manifest("chess-core")})
        self.write({"crates/chess-core/src/lib.rs": "", self.EXAMPLE: FIVE, PORT: ADD})
        self.write({"judge-data/add-two/problem.yaml": "", "out/mine.txt": ""})
        self.write({"judge-data/add-two/statement/problem.en.md": "Add."})
        self.script("bundle.py", "add-two", "--out=out", status=0)

    def assert_left_out(self, names, files, message):
        self.write(files)
        output = self.script("bundle.py", "--out=out", status=2)
        self.assertEqual(output.count(message), 1, output)
        self.assertNotIn("passed all", output)
        names = {*names, "addtwo.zip"}
        self.assertEqual(set(re.findall(r"(?m)^  (\S+) +left out$", output)), names)
        made = self.ALL - names | {"other.rs", "other"}
        self.assertEqual(set(re.findall(r"(?m)^  (\S+) +[\d,]+ bytes", output)), made)
        self.assertEqual(set(os.listdir(self.folder / "out")), made | {"mine.txt", ".bundled.json"})

    def test_a_port(self):
        self.assert_left_out({"add-two.py"}, {PORT: "print(6)"}, "add-two.py fails a stored case")

    def test_a_port_that_its_home_judge_could_not_compile(self):
        port = PORT.replace(".py", ".c")
        (self.folder / PORT).unlink()
        self.write(
            {port: '#include <stdio.h>\nint main(void) { for (int i;;) return !puts("5"); }'}
        )
        self.script("bundle.py", "add-two", status=0)
        self.write({"scripts/puzzles/add_two.py": MODULE + '    home_standards = ("c89",)'})
        self.assertIn("add-two.c did not compile", self.script("bundle.py", "add-two", status=2))

    def test_two_ports(self):
        second = {PORT.replace(".py", ".c"): ""}
        self.assert_left_out({"add-two.py", "add-two.c"}, second, "may hold one port")

    def test_a_module(self):
        module = {"scripts/puzzles/add_two.py": "oops"}
        self.assert_left_out({"add-two.py"}, module, "add_two.py cannot be loaded")

    def test_a_short_file(self):
        for text, failure in [
            ("oops", "did not compile"),
            (FIVE.replace("5", "6"), "add-two-short.rs fails a stored case"),
        ]:
            message = f"{failure}; the short file is made from {self.EXAMPLE}\n"
            self.assert_left_out({"add-two-short.rs"}, {self.EXAMPLE: text}, message)

    def test_the_crate(self):
        main = {"crates/add-two/src/main.rs": "oops"}
        self.assert_left_out(self.CRATE, main, "add-two: main.rs did not compile")

    def test_the_cases(self):
        self.assert_left_out(self.ALL, {f"{DATA}/2.in": ""}, "2.in has no .ans")


class CargosExtras(WorkspaceTest):
    def test_each_is_refused_by_name_and_the_earlier_bundle_goes(self):
        cargo_toml = manifest("add-two") + "\n"
        wide = "[features]\nwide = []\n"
        binary = '[[bin]]\nname = "add-two"\npath = "src/main.rs"\nrequired-features = ["wide"]'
        uses_it = {"src/main.rs": "mod a;" + FIVE, "src/a.rs": "use add_two::*;"}
        for files, message in [
            ({"build.rs": "fn main() {}"}, "crates/add-two/build.rs is a build script: put"),
            ({"Cargo.toml": cargo_toml + wide + 'default = ["wide"]'}, "the feature 'wide' of"),
            ({"Cargo.toml": cargo_toml + wide + binary}, "the feature 'wide' of"),
            ({"src/lib.rs": "", **uses_it}, "src/lib.rs is a library: make it a module"),
        ]:
            shutil.rmtree(self.folder / "crates")
            self.add_problem("add-two")
            self.script("bundle.py", "--out=out", status=0)
            self.write({f"crates/add-two/{name}": text for name, text in files.items()})
            for source in ([], ["--source=crates/add-two/src/main.rs"]):
                self.assertIn(message, self.script("bundle.py", *source, "--out=out", status=2))
            self.assertEqual(os.listdir(self.folder / "out"), [])

    def test_the_advice_for_a_library_leads_to_a_bundle(self):
        src = self.folder / "crates/add-two/src"
        main = 'fn main() { println!("{}", add_two::sum::FIVE) }'
        sum_rs = "pub const FIVE: u8 = crate::TWO + 3;"
        self.write({src / "lib.rs": "pub mod sum; const TWO: u8 = 2;", src / "sum.rs": sum_rs})
        self.write({src / "main.rs": main})
        advice = self.script("bundle.py", status=2)

        self.assertIn("move it to util/mod.rs beside main.rs, and its modules into util/", advice)
        os.renames(src / "lib.rs", src / "util/mod.rs")
        os.renames(src / "sum.rs", src / "util/sum.rs")
        self.assertIn("in those files, write `crate::util` for `crate`", advice)
        self.write({src / "util/sum.rs": sum_rs.replace("crate", "crate::util")})
        self.assertIn("add `mod util;` and write `crate::util` for `add_two`", advice)
        self.write({src / "main.rs": "mod util;" + main.replace("add_two", "crate::util")})
        self.script("bundle.py", status=0)

    def test_another_crate_is_named_first_but_only_if_the_bundle_needs_it(self):
        needs = '[dependencies]\nmy-aid = { path = "../aid", package = "aid" }'
        self.write({"crates/add-two/Cargo.toml": manifest("add-two", needs)})
        self.write({"crates/aid/Cargo.toml": manifest("aid"), "crates/aid/src/lib.rs": ""})
        main = "crates/add-two/src/main.rs"
        for use in ("use my_aid::N;", "extern crate my_aid;", "const N: u8 = my_aid::N;"):
            self.write({main: use + FIVE})
            for source in ([], [f"--source={main}"]):
                output = self.script("bundle.py", *source, status=2)
                self.assertRegex(output, "bundle.py: .*a judge has no crates, and without my_aid,")
        for code, status in [
            ("#[cfg(any())] use my_aid::N;", 0),
            ("use stdd::io;", 2),
            ("const N: u8 = my_aid;", 2),
        ]:
            self.write({main: code + FIVE})
            self.assertNotIn("no crates", self.script("bundle.py", status=status))

    def test_so_are_the_librarys(self):
        needs = '[dependencies]\nchess-core = { path = "../chess-core", features = ["wide"] }'
        self.write({"crates/add-two/Cargo.toml": manifest("add-two", needs)})
        library = {"src/lib.rs": "", "build.rs": ""}
        library["Cargo.toml"] = manifest("chess-core", "[features]\nwide = []")
        self.write({f"crates/chess-core/{name}": text for name, text in library.items()})
        output = self.script("bundle.py", status=2)
        self.assertRegex(output, "chess-core/build.rs is .*\n.*'wide' of crates/chess-core/")

    def test_what_changes_nothing_is_no_obstacle(self):
        features = "[features]\ndefault = []\nlocal = []"
        self.write({"crates/add-two/Cargo.toml": manifest("add-two", features)})
        self.write({"crates/add-two/src/lib.rs": ""})
        self.write({"crates/add-two/src/main.rs": "fn add_two() {} // add_two::a\n" + FIVE})
        self.script("bundle.py", status=0)

    def test_nothing_is_assumed_of_a_crate_that_cargo_cannot_read(self):
        self.write({"crates/add-two/Cargo.toml": "oops"})
        self.assertRegex(self.script("bundle.py", status=2), "(?s)cargo cannot read.*oops")
