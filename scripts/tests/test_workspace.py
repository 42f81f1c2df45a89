"""The owner's loop, in a small workspace: edit a crate, add a case or a problem, and submit."""

import os
import re
import shutil
import subprocess
import tracemalloc
import zipfile
from hashlib import sha256

from localjudge.support.files import checksum
from puzzles import ROOT

from .harness import ADD, ScriptTest
from .test_rust import manifest

FIVE = 'fn main() { println!("5") }'
DATA = "judge-data/add-two/data"
PORT = "judge-data/add-two/submissions/accepted/add-two.py"
MODULE = """from puzzles import Puzzle
class Sum(Puzzle):
    item = "number"
    def draw(self, random): return [str(random.randint(1, 4)) for _ in range(2)]
    def text(self, items): return " ".join(items) + "\\n"
"""
# It stands in for a binary on the library, which takes far longer to build.
REFUSES_COMMAS = """mod chess_core { pub mod judge { pub fn run() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    if line.contains(',') && std::env::args().any(|word| word == "--strict") {
        eprintln!("found a comma");
        std::process::exit(1);
    }
} } }
fn main() { chess_core::judge::run() }"""
UNFINISHED = REFUSES_COMMAS.replace("run() }", "run(); todo!() }")


class WorkspaceTest(ScriptTest):
    def setUp(self):
        super().setUp()
        self.root = self.folder
        shutil.copytree(
            ROOT / "scripts", self.root / "scripts", ignore=shutil.ignore_patterns("tests")
        )
        self.write({"Cargo.toml": '[workspace]\nmembers = ["crates/*"]\nresolver = "2"'})
        self.add_problem("add-two")

    def add_problem(self, name, main=FIVE):
        self.write({f"crates/{name}/Cargo.toml": manifest(name)})
        self.write({f"crates/{name}/src/main.rs": main})
        self.write(
            {f"judge-data/{name}/data/1.in": "2 3\n", f"judge-data/{name}/data/1.ans": "5\n"}
        )

    def put_in_with_an_old_date(self, name, text):
        self.write({name: text})
        os.utime(self.folder / name, (9, 9))


class Problems(WorkspaceTest):
    def test_a_crate_and_a_case_are_judged_and_bundled(self):
        self.write({f"{DATA}/1.ans": "6\n"})
        output = self.diff(status=1)
        self.assertRegex(output, "^WA add-two 1\n")
        self.assertNotIn("explain", output)

        self.write({f"{DATA}/1.ans": "5\r\n"})
        self.script("generate.py", "--check", status=0)
        listing = self.script("bundle.py", "--out=out", status=0)
        self.assertRegex(listing, "out:\n  add-two.rs .* send this as Rust: Kattis")
        self.assertIn("no problem package: it needs problem.yaml and statement/", listing)

        self.assertIn(
            "give --generator", self.script("stress.py", "add-two", "--cmd=cat", status=2)
        )
        output = self.script("stress.py", "add-two", "--cmd=cat", "--generator=echo", status=1)
        self.assertRegex(output, r"input: .*\n    1\n\nSaved target/stress/add-two/")

    def test_a_crate_with_the_workspaces_lints_may_use_unsafe(self):
        shutil.copy(ROOT / "Cargo.toml", self.folder)
        lints = "[lints]\nworkspace = true"
        self.write({"crates/add-two/Cargo.toml": manifest("add-two", lints)})
        main = 'fn main() { println!("{}", unsafe { std::str::from_utf8_unchecked(b"5") }) }'
        self.write({"crates/add-two/src/main.rs": main})
        self.diff(status=0)

    def test_half_a_problem_is_named_and_stops_no_other(self):
        self.add_problem("no-crate")
        shutil.rmtree(self.folder / "crates/no-crate")
        for script, *arguments in (
            ["bundle.py"],
            ["generate.py"],
            ["stress.py", "no-crate", "--cmd=cat"],
            ["diff.py", "--markdown=summary"],
        ):
            output = self.script(script, *arguments, status=2)
            self.assertIn("no-crate has no crate: no file crates/no-crate/Cargo.toml", output)
        self.assertIn("has no crate", self.read("summary"))

        self.add_problem("no-cases", main="not Rust")
        shutil.rmtree(self.folder / "judge-data/no-cases")
        self.verdicts("add-two", status=0)
        self.assertEqual(self.notes(), {})
        self.assertIn("put some in judge-data/no-cases/data", self.diff("no-cases", status=2))
        shutil.rmtree(self.folder / "judge-data/no-crate")
        self.verdicts(status=0)
        self.assertEqual(self.notes(), {"no_cases": ["no-cases"]})

    def test_a_broken_link_in_judge_data_is_a_fault(self):
        self.add_problem("moved")
        shutil.rmtree(self.folder / "judge-data/moved")
        (self.folder / "judge-data/moved").symlink_to("nowhere")
        for script in ("diff.py", "bundle.py", "generate.py"):
            self.assertIn("judge-data/moved", self.script(script, status=2))

    def test_with_no_problems_nothing_passes_but_other_cases_can_be_judged(self):
        shutil.move(self.folder / "judge-data", self.folder / "cases")
        for script in ("diff.py", "bundle.py", "generate.py"):
            self.assertIn("judge-data holds no problems", self.script(script, status=2))
        self.diff("--cases=cases", "--cmd=echo 5", status=0)

    def test_a_module_belongs_to_the_problem_of_its_files_name(self):
        self.add_problem("copy")
        self.write({"scripts/puzzles/add_two.py": MODULE, "scripts/puzzles/copy.py": MODULE})
        self.write({"judge-data/copy/submissions/accepted/copy.py": ADD})
        self.assertEqual(self.script("generate.py", status=0).count("wrote judge-data/copy/"), 16)
        self.assertEqual(sorted(os.listdir(self.folder / DATA)), ["1.ans", "1.in"])
        self.write({"scripts/puzzles/copy.py": ""})
        self.assertIn("copy.py must define one subclass", self.diff("copy", status=2))

    def test_what_a_module_lacks_is_named(self):
        for module, message in [
            (MODULE.replace("item =", "unit ="), "add_two.py: Sum must define item\n"),
            (MODULE.replace("draw", "paint"), "add_two.py: Sum must define draw\n"),
            (MODULE + "oops(", "(?s)add_two.py cannot be loaded.*line 6.*SyntaxError"),
            (MODULE + "oops", "(?s)add_two.py cannot be loaded.*line 6.*NameError"),
        ]:
            self.write({"scripts/puzzles/add_two.py": module})
            self.assertRegex(self.script("stress.py", "add-two", "--cmd=true", status=2), message)

    def test_each_problem_has_its_own_limits_in_every_script(self):
        sleeps = "std::thread::sleep(std::time::Duration::from_millis(200));"
        for name, seconds in (("add-two", 0.05), ("patient", 60)):
            self.add_problem(name, FIVE.replace("{", "{" + sleeps, 1))
            self.write({f"judge-data/{name}/problem.yaml": f"limits:\n  time_limit: {seconds}"})
        self.assertEqual(self.verdicts(status=1), [("1", "TLE"), ("1", "AC")])
        stress = "stress.py", "add-two", "--generator=echo", "--cmd=sleep 9"
        self.assertIn("limit of 0.05 s", self.script(*stress, status=1))
        self.write({PORT: "import time; time.sleep(9)"})
        self.assertIn("limit of 0.05 s", self.script("bundle.py", "add-two", status=2))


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

    def test_one_that_states_only_limits_is_as_strict_as_it_is_here(self):
        files = {"data/secret/a.in": "", "data/secret/a.ans": "5\n"}
        held = self.zipped({**files, "data/testdata.yaml": "on_reject: continue"})
        strict = "output_validator_flags: case_sensitive space_change_sensitive\n"
        self.assertEqual(held["data/testdata.yaml"], f"on_reject: continue\n{strict}")
        self.assertEqual(held["data/secret/testdata.yaml"], strict)
        self.assertNotIn("data/secret/testdata.yaml", self.zipped({"problem.yaml": "name: Loose"}))

    def test_flags_that_other_judges_would_pass_over_hold_it_back(self):
        for file, text in [
            ("data/testdata.yaml", "validator_flags: case_sensitive"),
            ("problem.yaml", "output_validator_flags: case_sensitive"),
            ("domjudge-problem.ini", "validator_flags = case_sensitive"),
        ]:
            self.add_files({file: text})
            output = self.script("bundle.py", status=2)
            self.assertRegex(output, f"(?s)addtwo.zip +left out.*{file}: other judges do not read")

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


class OwnRules(WorkspaceTest):
    def test_every_script_follows_a_tolerance(self):
        flags = "output_validator_flags: float_absolute_tolerance %s"
        self.write({f"{DATA}/1.ans": "5.1\n", PORT: "print(5.2)"})
        self.write({"zero.py": "print(0)"})
        programs = "--generator=echo", "--reference=zero.py", "--cmd=echo 0.1"
        commands = (
            ["diff.py"],
            ["stress.py", "add-two", *programs, "--runs=1"],
            ["generate.py"],
            ["bundle.py"],
        )
        for error, statuses in (("0.1", [0, 0, 0, 0]), ("0.09", [1, 1, 1, 2])):
            self.write({f"{DATA}/testdata.yaml": flags % error})
            for command, status in zip(commands, statuses):
                output = self.script(*command, status=status)
                self.assertEqual(output.count(f"by the rules in {DATA}/testdata.yaml"), 1, output)

    def test_a_seeded_answer_that_the_rules_accept_stays(self):
        one_seed = "    def seeded_inputs(self): return {'random-1': ['1', '2']}"
        self.write({"scripts/puzzles/add_two.py": MODULE + one_seed, PORT: ADD})
        self.write({f"{DATA}/secret/random-1.in": "1 2\n", f"{DATA}/secret/random-1.ans": "3.0\n"})
        self.script("generate.py", "--check", status=1)
        self.write({f"{DATA}/testdata.yaml": "output_validator_flags: float_tolerance 0"})
        self.script("generate.py", "--check", status=0)

    def test_a_problem_with_no_rules_has_those_of_the_package_that_its_cases_are_in(self):
        self.write({"p/problem.yaml": "name: A", "p/1.in": "", "p/1.ans": " 5"})
        self.diff("add-two", "--cases=p", status=0)
        self.write({"judge-data/add-two/.timelimit": "9"})
        output = self.diff("add-two", "--cases=p", status=1)
        self.assertIn("comparison in p/problem.yaml were not applied", output)

    def test_a_problem_has_the_same_rules_by_its_name_and_by_its_folder(self):
        loose = "output_validator_flags: float_tolerance 1"
        for file, text, verdict, note in [
            ("data/testdata.yaml", loose, "AC", "package_rules"),
            ("output_validator/v.py", "exit(42)", "AC", "package_rules"),
            ("data/1.yaml", loose, "WA", "unread_flags"),
        ]:
            shutil.rmtree(self.folder / "judge-data")
            self.add_problem("add-two")
            self.write({f"judge-data/add-two/{file}": text})
            for way in ("add-two", f"--cases={DATA}"):
                verdicts = self.verdicts(way, "--cmd=echo 6", status=int(verdict != "AC"))
                self.assertEqual((verdicts, list(self.notes())), ([("1", verdict)], [note]))

    def test_a_script_with_no_flags_advises_none(self):
        self.write({"judge-data/add-two/problem.yaml": "type: interactive"})
        for script in ("bundle.py", "generate.py"):
            self.assertIn("'interactive' is not supported\n", self.script(script, status=2))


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


class ChangedCases(WorkspaceTest):
    def setUp(self):
        super().setUp()
        validator = "import sys; open(sys.argv[2], 'w').write('ok'); sys.exit(42)"
        self.write({"judge-data/add-two/output_validator/v.py": validator, PORT: ADD})
        self.add_problem("other")

    def assert_put_back(self, *command):
        self.assertIn(f"put back: {DATA}/1.ans\n", self.script(*command, status=2))
        self.assertEqual(self.read(f"{DATA}/1.ans"), "5\n")

    def test_generating_writes_only_the_other_problems_answers(self):
        self.write({"judge-data/other/submissions/accepted/other.py": ADD})
        self.write({f"{DATA}/0.in": "1 1\n", "judge-data/other/data/0.in": "1 1\n"})
        self.assert_put_back("generate.py", "--check")
        self.assert_put_back("generate.py")
        self.assertEqual([file.parts[-3] for file in self.folder.rglob("0.ans")], ["other"])

    def test_bundling_makes_only_the_other_problems_files(self):
        self.assert_put_back("bundle.py", "--out=out")
        self.write({"mine.rs": FIVE})
        self.assert_put_back("bundle.py", "add-two", "--source=mine.rs", "--out=out")
        made = sorted(os.listdir(self.folder / "out"))
        self.assertEqual(made, [".bundled.json", "other", "other.rs"])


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


class Stressing(WorkspaceTest):
    THE_CRATE = (
        [],
        ["--source=crates/add-two/src/main.rs"],
        ["--cmd=target/release/add-two"],
        ["--cmd=cargo run -q -p add-two", "--time-limit=60"],
    )

    def stress(self, *arguments, status):
        return self.script("stress.py", "add-two", "--runs=3", *arguments, status=status)

    def test_whatever_may_share_the_crates_code_is_compared_with_the_port(self):
        self.write({PORT: ADD, "five.rs": FIVE, "five.py": "print(5)"})
        for solution in (*self.THE_CRATE, ["--source=five.rs"], ["--cmd=echo 5"]):
            output = self.stress("--generator=echo 1", *solution, status=1)
            self.assertIn(f"The reference is the port {PORT}.\nSeed 1 gave WA.", output)
            self.stress("--generator=echo 1", *solution, "--reference=five.py", status=0)

    def test_other_languages_and_the_port_itself_are_compared_with_the_crate(self):
        self.write({PORT: ADD, "add.py": ADD})
        for solution in ("--source=add.py", f"--source={PORT}", f"--cmd=python3 {PORT}"):
            output = self.stress("--generator=echo 1", solution, status=1)
            self.assertIn("The reference is the crate add-two.", output)

    def test_with_no_port_only_the_crate_needs_a_reference(self):
        self.write({"five.rs": FIVE})
        for solution in self.THE_CRATE:
            output = self.stress("--generator=echo", *solution, status=2)
            self.assertIn("no port to compare its crate with; give --reference", output)
        for solution in ("--source=five.rs", "--cmd=echo 5"):
            self.assertIn("is the crate", self.stress("--generator=echo", solution, status=0))

    def test_one_file_on_both_sides_is_a_fault(self):
        self.write({"add.py": ADD})
        (self.folder / "link.py").symlink_to("add.py")
        for sides in (
            ["--reference=crates/add-two/src/main.rs"],
            ["--reference=crates/add-two/src/main.rs", "--source=./crates/add-two/src/main.rs"],
            ["--reference=link.py", "--source=add.py"],
            ["--reference=add.py", "--cmd=python3 ./add.py"],
        ):
            output = self.stress("--generator=echo", *sides, status=2)
            self.assertIn("is both the solution and the reference", output)
        self.diff(status=0)
        output = self.stress("--generator=echo", "--reference=target/release/add-two", status=2)
        self.assertIn("release/add-two is both", output)

    def test_a_find_in_the_crate_is_shrunk_and_drawn_unless_drawing_never_ends(self):
        main = """mod chess_core { pub mod judge { pub fn run() {} } }
            fn main() { if std::env::args().count() > 1 { %s } println!("0") }"""
        self.write({PORT: ADD, "scripts/puzzles/add_two.py": MODULE})
        self.write({"crates/add-two/src/main.rs": main % 'println!("a picture");'})
        self.assertRegex(self.stress(status=1), "(?s)to 1 number.*crate sees it:\na picture")
        self.write({"crates/add-two/src/main.rs": main % "loop {}"})
        self.assertNotIn("sees it", self.stress("--time-limit=1", status=1))

    def test_a_crash_is_the_crates_failure_and_not_the_inputs(self):
        self.write({PORT: ADD, "crates/add-two/src/main.rs": UNFINISHED})
        output = self.stress("--generator=echo", status=1)
        self.assertRegex(output, "(?s)failed to check the format of 1 input\n.*Seed 1 gave RE")


class Builds(WorkspaceTest):
    def setUp(self):
        super().setUp()
        needs = '[dependencies]\naid = { path = "../aid" }'
        self.write({"crates/add-two/Cargo.toml": manifest("add-two", needs)})
        self.write({"crates/add-two/src/main.rs": 'fn main() { println!("{}", aid::N) }'})
        self.write({"crates/aid/Cargo.toml": manifest("aid")})
        self.write({"crates/aid/src/lib.rs": "pub const N: u8 = 5;"})

    def test_sources_count_by_their_content_and_not_their_dates(self):
        self.add_problem("broken", main="not Rust")
        binary = self.folder / "target/release/add-two"
        self.diff("add-two", status=0)
        built = binary.stat().st_mtime_ns
        self.diff("add-two", status=0)
        self.assertEqual(binary.stat().st_mtime_ns, built)

        # Against the library as it was, this would not compile.
        self.put_in_with_an_old_date("crates/aid/src/lib.rs", "pub const M: u8 = 6;")
        self.write({"far away.rs": "pub const LESS: u8 = 0;"})
        main = '#[path = "../../../far away.rs"] mod far;'
        main += 'fn main() { println!("{}", aid::M - far::LESS) }'
        self.write({"crates/add-two/src/main.rs": main})
        self.assertIn('actual:   "6', self.diff("add-two", status=1))
        self.put_in_with_an_old_date("far away.rs", "pub const LESS: u8 = 1;")
        self.diff("add-two", status=0)
        self.assertEqual(subprocess.check_output([binary]), b"5\n")

    def test_a_large_file_in_a_crate_is_stamped_whole_but_never_held_whole(self):
        large = bytes(2**24) + b"end"
        self.write({"large.in": large})
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        self.assertEqual(checksum(self.folder / "large.in"), sha256(large).hexdigest())
        _, peak = tracemalloc.get_traced_memory()
        self.assertLess(peak, len(large) // 8)

    def test_however_the_target_folder_is_written(self):
        env = {"CARGO_TARGET_DIR": f"{self.folder}/elsewhere/"}
        self.diff(status=0, env=env)
        self.put_in_with_an_old_date("crates/aid/src/lib.rs", "pub const N: u8 = 6;")
        self.assertIn('actual:   "6', self.diff(status=1, env=env))

    def test_nor_is_the_users_own_build_trusted_on_any_platform(self):
        host = re.search("host: (.*)", subprocess.check_output(["rustc", "-vV"], text=True))[1]
        self.write({".cargo/config.toml": f'[build]\ntarget = "{host}"'})
        self.diff(status=0)
        self.write({"crates/aid/src/lib.rs": "pub const N: u8 = 6;"})
        subprocess.run(["cargo", "build", "-q", "--release"], cwd=self.folder, check=True)
        self.put_in_with_an_old_date("crates/aid/src/lib.rs", "pub const N: u8 = 5;")
        self.diff(status=0)

        self.put_in_with_an_old_date("crates/aid/src/lib.rs", "pub const N: u8 = 7;")
        never_cleans = f'#!/bin/sh\n[ "$1" = clean ] || exec "{shutil.which("cargo")}" "$@"'
        env = self.on_the_path({"cargo": never_cleans})
        self.assertIn("run cargo clean", self.diff(status=2, env=env))


class Generating(WorkspaceTest):
    def test_it_writes_missing_answers_and_keeps_a_persons(self):
        self.write({f"{DATA}/new.in": "1 1\n"})
        self.assertIn("add-two has no port", self.script("generate.py", status=1))

        theirs = {f"{DATA}/a/jury.ans": "9\n", f"{DATA}/b.out": "9\n", f"{DATA}/1.ans": "5\r\n"}
        self.write({**theirs, PORT: ADD, f"{DATA}/a/jury.in": "1 2\n", f"{DATA}/b.in": "1 2\n"})
        self.assertIn(f"stale: {DATA}/new.ans\n", self.script("generate.py", "--check", status=1))
        self.assertFalse((self.folder / DATA / "new.ans").exists())
        output = self.script("generate.py", status=1)
        kept = re.findall("(?m)^kept (.*): .*delete this file", output)
        self.assertEqual(kept, [f"{DATA}/a/jury.ans", f"{DATA}/b.out"])
        stored = {name: (self.folder / name).read_bytes().decode() for name in theirs}
        self.assertEqual((stored, self.read(f"{DATA}/new.ans")), (theirs, "2\n"))
        self.assertFalse((self.folder / DATA / "b.ans").exists())

    def test_a_kept_answer_is_compared_as_strictly_as_its_problem_asks(self):
        self.write({PORT: ADD, f"{DATA}/1.ans": " 5\n"})
        self.assertIn(f"kept {DATA}/1.ans", self.script("generate.py", status=1))
        for flags, status in (("space_change_sensitive", 1), ("case_sensitive", 0)):
            self.write({f"{DATA}/testdata.yaml": f"output_validator_flags: {flags}"})
            self.script("generate.py", status=status)

    def test_an_input_that_fails_strict_gets_no_answer(self):
        self.write({"crates/add-two/src/main.rs": REFUSES_COMMAS, PORT: "print(5)"})
        self.write({f"{DATA}/commas.in": "2,3\n", f"{DATA}/fine.in": "2 3\n"})
        self.assertEqual(
            self.script("generate.py", status=1),
            f"no answer for {DATA}/commas.in: it fails --strict\n  found a comma\n"
            f"wrote {DATA}/fine.ans\n",
        )
        self.assertFalse((self.folder / DATA / "commas.ans").exists())

    def test_nor_does_one_that_the_crate_crashes_on(self):
        self.write({"crates/add-two/src/main.rs": UNFINISHED, PORT: "print(5)"})
        self.write({f"{DATA}/new.in": "2 3\n"})
        output = self.script("generate.py", status=1)
        self.assertRegex(output, f"(?s)no answer for {DATA}/new.in: the crate failed.*not yet impl")
        self.assertIn("add-two: did not check 1 stored answer, since the crate failed", output)
        self.assertFalse((self.folder / DATA / "new.ans").exists())

    def test_a_fault_is_named_and_the_other_problems_go_on(self):
        self.add_problem("a-crate", main=REFUSES_COMMAS + "oops")
        self.add_problem("a-lost-crate")
        shutil.rmtree(self.folder / "crates/a-lost-crate")
        self.add_problem("a-port")
        self.add_problem("not-strict", main="oops")
        for name in os.listdir(self.folder / "judge-data"):
            port = "oops" if name == "a-port" else ADD
            self.write({f"judge-data/{name}/submissions/accepted/{name}.py": port})
            self.write({f"judge-data/{name}/data/new.in": "1 1\n"})
        output = self.script("generate.py", status=2)
        self.assertRegex(output, "(?s)a-crate: cargo could not build.*oops")
        self.assertIn("a-port.py failed on", output)
        withheld = re.findall("no answer for judge-data/(.*)/data/new.in: the crate failed", output)
        self.assertEqual(withheld, ["a-crate", "a-lost-crate"])
        answered = sorted(file.parts[-3] for file in self.folder.rglob("new.ans"))
        self.assertEqual(answered, ["add-two", "not-strict"])

    def test_a_file_that_is_left_out_is_named_even_if_the_port_fails(self):
        self.write({PORT: "oops", f"{DATA}/2.in.gz": ""})
        self.assertRegex(self.script("generate.py", status=2), "(?s)unpack.*2.in.gz.*failed on")

    def test_it_is_what_a_lone_stored_input_is_told_to_run(self):
        self.write({f"{DATA}/new.in": "", "mine/new.in": ""})
        self.assertIn("or add a port and run scripts/generate.py\n", self.diff(status=2))
        self.write({PORT: ADD})
        for command in (["diff.py"], ["diff.py", "add-two", f"--cases={DATA}"], ["bundle.py"]):
            output = self.script(*command, status=2)
            self.assertIn("beside it; write it, or run scripts/generate.py\n", output)
        self.assertIn("give --reference", self.diff("add-two", "--cases=mine", status=2))

    def test_a_seeded_case_is_written_again_and_what_was_there_survives(self):
        one_seed = "    def seeded_inputs(self): return {'random-1': ['1', '2']}"
        self.write({"scripts/puzzles/add_two.py": MODULE + one_seed, PORT: ADD})
        seeded = f"{DATA}/secret/random-1"
        self.write({f"{seeded}.in": "4 4\n", f"{seeded}.ans": "8\n"})
        output = self.script("generate.py", "--check", status=1)
        self.assertEqual(output, f"stale: {seeded}.in\nstale: {seeded}.ans\n")
        self.script("generate.py", status=0)
        endings = ".in", ".ans", ".in.changed-1~", ".ans.changed-1~"
        texts = [self.read(seeded + ending) for ending in endings]
        self.assertEqual(texts, ["1 2\n", "3\n", "4 4\n", "8\n"])
        self.assertEqual(self.script("generate.py", "--check", status=0), "")
