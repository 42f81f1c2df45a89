"""The owner's loop, in a small workspace: edit a crate, or add a case or a problem."""

import os
import re
import shutil
import subprocess
import tracemalloc
from hashlib import sha256

from localjudge.support.files import checksum
from puzzles import ROOT

from ..harness import ADD
from ..test_rust import manifest
from .workspace import DATA, FIVE, MODULE, ONE_SEED, PORT, REFUSES_COMMAS, UNFINISHED, WorkspaceTest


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

    def test_a_bundle_is_judged_by_each_cases_own_flags(self):
        self.write({f"{DATA}/1.ans": "5.1\n", f"{DATA}/2.in": "", f"{DATA}/2.ans": "5\n"})
        self.write({f"{DATA}/1.yaml": "output_validator_args: [float_tolerance, '0.1']"})
        self.write({"judge-data/add-two/problem.yaml": ""})
        self.script("bundle.py", status=0)
        self.write({f"{DATA}/2.ans": "5.1\n"})
        self.assertIn("WA add-two 2", self.script("bundle.py", status=2))

    def test_a_seeded_answer_that_the_rules_accept_stays(self):
        self.write({"scripts/puzzles/add_two.py": MODULE + ONE_SEED, PORT: ADD})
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

    def test_the_package_around_its_data_comes_after_the_cases_and_before_the_reference(self):
        self.write({"p/problem.yaml": "validator_flags: float_tolerance .1", "q/.timelimit": "9"})
        shutil.move(self.folder / DATA, self.folder / "p/data")
        (self.folder / DATA).symlink_to("../../p/data")
        self.write({PORT: "print(5.1)", "q/jury.py": "print(5.1)"})
        self.write({f"{cases}/1{end}": "5.1" for cases in ("mine", "q") for end in (".in", ".ans")})
        stress = "stress.py", "add-two", "--generator=echo", "--runs=1"
        for command in (stress, ["diff.py", "add-two", "--cases=mine"]):
            self.assertIn("by the rules in p/problem.yaml", self.script(*command, status=0))
            output = self.script(*command, "--reference=q/jury.py", status=0)
            self.assertIn("rules in q/.timelimit differ", output)
        for command in ([*stress, "--save=q"], ["diff.py", "add-two", "--cases=q"]):
            self.assertIn("rules in p/problem.yaml differ", self.script(*command, status=1))

    def test_a_time_limit_for_all_of_judge_data_holds_in_a_stress_test(self):
        self.write({"judge-data/.timelimit": "0.05"})
        stress = "stress.py", "add-two", "--generator=echo", "--cmd=sleep 9"
        self.assertIn("limit of 0.05 s", self.script(*stress, status=1))

    def test_a_references_package_does_not_hide_that_a_problems_flags_are_unread(self):
        self.write({f"{DATA}/deep/testdata.yaml": "output_validator_flags: float_tolerance 1"})
        self.write({f"{DATA}/deep/2.in": "", f"{DATA}/deep/2.ans": "5\n"})
        self.write({"p/.timelimit": "9", "p/jury.py": "print(5)"})
        self.verdicts("add-two", "--reference=p/jury.py", status=0)
        self.assertEqual(self.notes(), {"unread_flags": [f"{DATA}/deep/testdata.yaml"]})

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

    def test_a_file_that_is_no_case_may_be_saved_meanwhile(self):
        others = [f"{DATA}/{name}" for name in ("README.md", ".1.in.kate-swp", "gen_input.py")]
        validator = f"for name in {others}: open(name, 'w').write('new')\nexit(42)"
        self.write({"judge-data/add-two/output_validator/v.py": validator, "mine.rs": FIVE})
        self.write({"scripts/puzzles/add_two.py": MODULE})
        for command in (
            ["generate.py"],
            ["generate.py", "--check"],
            ["bundle.py", "add-two"],
            ["bundle.py", "add-two", "--source=mine.rs"],
        ):
            self.write(dict.fromkeys(others, "old"))
            self.script(*command, status=0)
            self.assertEqual(list(map(self.read, others)), ["new"] * 3, command)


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

    def test_the_crate_as_the_reference_refuses_what_fails_strict(self):
        self.write({"crates/add-two/src/main.rs": REFUSES_COMMAS})
        self.stress("--generator=echo 2", "--cmd=true", status=0)
        output = self.stress("--generator=echo 2,", "--cmd=true", status=2)
        self.assertRegex(output, "(?s)the crate add-two failed on .*found a comma")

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
