"""The limits and the comparison of a problem package."""

import os
import shutil
import tracemalloc
from unittest.mock import patch

from localjudge.cases.finding import find_cases
from localjudge.commands.advice import about_other_rules
from localjudge.problem_package import package_around, package_at, package_for
from localjudge.rules import RuleFault, RuleFlags
from localjudge.rules.package_settings import PackageSettings
from localjudge.rules.rulebook import Rulebook
from localjudge.rules.settings_files import Yaml
from localjudge.running.programs import NO_INPUT
from localjudge.support.faults import Fault
from localjudge.support.files import has_match

from .harness import ScriptTest, python

INI = "domjudge-problem.ini"
STRICT = "validator_flags: case_sensitive space_change_sensitive"
EVEN = "import sys; sys.exit(42 if int(input()) % 2 == 0 else 43)"
TELLS_ITS_FLAGS = "import sys; print(sys.argv[4:]); sys.exit(42)"


def in_its_own_folder(shell_command):
    """A validator in C, which accepts if the command succeeds beside its binary."""
    return r"""#include <stdio.h>
        #include <stdlib.h>
        int main(int count, char **words) {
            char command[9999];
            sprintf(command, "cd $(dirname %s); COMMAND", words[0]);
            return 42 + !!system(command);
        }""".replace("COMMAND", shell_command)


class PackageTest(ScriptTest):
    def package(self, files):
        """In place of any earlier one."""
        shutil.rmtree(self.folder / "p", ignore_errors=True)
        files = {"data/secret/1.in": "", "data/secret/1.ans": "", **files}
        self.write({f"p/{name}": text for name, text in files.items()})

    def rulebook(self, files):
        self.package(files)
        return Rulebook(package_at(self.folder / "p"), RuleFlags())


class Reading(ScriptTest):
    def words(self, text):
        self.write({"a.yaml": text})
        return Yaml(self.folder / "a.yaml").words("key")

    def test_words_as_people_write_them(self):
        for text in [
            "key: a -1e-6",
            "\ufeff---\r\nname: Bob's\r\nkey :  a\t-1e-6 # c\r\n...\r\n",
            '  "key": "a -1e-6"\n  other: b',
            "key: 'a\n  -1e-6'",
            "key:\n  a\n  -1e-6\nother: b",
            "key: >-\n  a\n  -1e-6\n",
            "key: [a, '-1e-6']",
            'key: [\n  "a", # c\n  -1e-6,\n]\nother: [b]',
            "key:\n- a\n# - c\n- '-1e-6'\nother:\n- b",
            "other:\n  key: b\nkey:\n    - a\n\n    - -1e-6",
        ]:
            self.assertEqual(self.words(text), ["a", "-1e-6"], text)

    def test_an_item_of_a_list_stays_whole(self):
        self.assertEqual(self.words('key: ["a, #b", c d, ""]'), ["a, #b", "c d", ""])

    def test_an_empty_value_is_not_a_missing_key(self):
        for text in ("key:", "key: ''", "key: []", "key: null"):
            self.assertEqual(self.words(text), [], text)
        for text in ("", "{}", "# key: a", "my_key: a", "other:\n  key: a"):
            self.assertIsNone(self.words(text), text)

    def test_settings_are_added_before_the_first_and_all_else_stays(self):
        for before, after in [
            (b"", b"\nnew: 1\n"),
            (b"# Mine", b"# Mine\nnew: 1\n"),
            (b"a: \xe9\n...\n", b"new: 1\na: \xe9\n...\n"),
            (b"\xef\xbb\xbfa: b", b"\xef\xbb\xbfnew: 1\na: b\n"),
            (b"# A\r\n--- # B\r\n\r\na: b\r\n", b"# A\r\n--- # B\r\n\r\nnew: 1\na: b\r\n"),
            (b"# A\n  a:\n    b: c\n", b"# A\n  new: 1\n  a:\n    b: c\n"),
        ]:
            self.write({"a.yaml": before})
            self.assertEqual(Yaml(self.folder / "a.yaml").with_lines_first(["new: 1"]), after)
        self.write({"a.yaml": "{a: b}"})
        with self.assertRaisesRegex(Fault, "expected each key to start a line"):
            Yaml(self.folder / "a.yaml").with_lines_first(["new: 1"])

    def test_no_other_form_is_guessed_at(self):
        values = "{a: b}", "\n  a: true", "*a", "[a, [b]]", "[a", "'a", r'"a\tb"', "a\0", "\n- a: b"
        for text in [*(f"key: {value}" for value in values), '{"key": "a"}']:
            with self.assertRaisesRegex(RuleFault, "a.yaml: cannot read key", msg=text):
                self.words(text)


class WhatAPackageIs(PackageTest):
    MARKS = (
        *("problem.yaml", INI, ".timelimit", "output_validator/v.py", "data/testdata.yaml"),
        *("data/sample/test_group.yaml", "data/secret/testdata.yaml"),
    )

    def test_any_one_mark_makes_one_whose_validator_tests_and_generators_are_no_cases(self):
        for mark in self.MARKS:
            self.package({mark: "", "data/bad/0.in": "", "generators/seed.in": ""})
            self.assertEqual(
                package_around(self.folder / "p/data/secret").folder, self.folder / "p"
            )
            self.diff("--cases=p", "--cmd=true", "--compare=lines", status=0)

    def test_nothing_else_does(self):
        others = "data/config.yaml", "output_validator", "output_validators/v.py", "data/a/1.yaml"
        self.package(dict.fromkeys(others, ""))
        self.assertIsNone(package_around(self.folder / "p/data/secret"))

    def test_validator_tests_are_skipped_only_in_its_data(self):
        cases = "data/secret/1", "data/secret/invalid_input/1", "tests/invalid_inputs/1"
        self.package({INI: "", **{case + end: "" for case in cases for end in (".in", ".ans")}})
        verdicts = self.verdicts("--cases=p", "--cmd=true", status=0)
        self.assertEqual(verdicts, [(case, "AC") for case in cases])

    def test_flags_that_are_in_no_packages_data_get_a_note(self):
        for file, mark in [
            ("data/secret/1.yaml", {}),
            ("testdata.yaml", {}),
            ("testdata.yaml", {INI: ""}),
        ]:
            self.package({file: STRICT, **mark})
            self.verdicts("--cases=p/data", "--cmd=true", status=0)
            self.assertEqual(self.notes(), {"unread_flags": [f"p/{file}"]})
            self.verdicts("--cases=p/data", "--cmd=true", "--compare=lines", status=0)
            self.assertEqual(self.notes(), {})

    def test_the_package_around_a_reference_applies_and_no_report_goes_over_it(self):
        self.package({"problem.yaml": "name: A", "jury.py": "print('yes')", "saved/1.out": "yes"})
        self.write({"mine/1.in": "", "strict/1.in": "", "strict/.timelimit": "9"})
        for reference in ("p/jury.py", "p/saved"):
            programs = f"--reference={reference}", "--cmd=echo YES"
            self.diff("--cases=mine", *programs, status=0)
            self.diff("--cases=strict", *programs, status=1)
            for cases in ("mine", "absent"):
                self.diff("--cases", cases, *programs, "--markdown=p/problem.yaml", status=2)
                self.assertEqual(self.read("p/problem.yaml"), "name: A")

    def test_both_scripts_name_a_references_package_that_is_passed_over_if_it_differs(self):
        self.write({"mine/1.in": "", "mine/.timelimit": "9"})
        programs = "--reference=p/jury.py", "--cmd=true"
        diff = "diff.py", "--cases=mine", *programs
        stress = "stress.py", "--generator=echo", "--runs=1", "--save=mine", *programs
        note = "in p/problem.yaml differ and were not applied, since mine/.timelimit comes first"
        for settings, flags, is_named in [
            ("limits:\n  time_limit: 9", [], False),
            ("limits:\n  time_limit: 2", [], True),
            ("limits:\n  time_limit: 2", ["--time-limit=5"], False),
            ("limits:\n  time_limit: 9\nname: A", [], True),
            ("limits:\n  time_limit: 9\nname: A", ["--compare=tokens"], False),
            ("type: interactive", [], True),
        ]:
            self.package({"problem.yaml": settings, "jury.py": ""})
            for command in (diff, stress):
                output = self.script(*command, *flags, status=0)
                self.assertEqual(note in output, is_named, (settings, output))

    def test_one_that_has_both_the_cases_and_the_reference_gets_one_note(self):
        self.package({"problem.yaml": "name: A", "jury.py": ""})
        (self.folder / "link").symlink_to("p")
        for reference in ("p/jury.py", "link/jury.py"):
            flags = "--cases=p/data", "--reference", reference, "--cmd=true"
            self.verdicts("dancing-queens", *flags, status=0)
            self.assertEqual(self.notes(), {"other_limits": ["p/problem.yaml"]})

    def test_a_reference_on_the_path_is_in_no_package(self):
        self.package({"problem.yaml": "name: A"})
        with patch("os.getcwd", lambda: str(self.folder / "p")):
            self.assertIsNone(package_for(problem=None, reference="cat"))

    def test_a_stress_test_follows_the_package_around_its_reference(self):
        flags = "output_validator_flags: float_tolerance 1e-3"
        self.package({"data/secret/testdata.yaml": flags, "submissions/jury.py": "print(0.5)"})
        stress = "stress.py", "--generator=echo", "--reference=p/submissions/jury.py", "--runs=1"
        self.assertIn("by the rules in p/", self.script(*stress, "--cmd=echo .5001", status=0))
        self.script(*stress, "--cmd=echo .51", status=1)


class Bounds(PackageTest):
    def test_a_settings_file_may_have_1_mb(self):
        for name in ("problem.yaml", INI, "data/testdata.yaml"):
            self.package({name: "#" * 2**20})
            self.diff("--cases=p", "--cmd=true", status=0)
            self.package({name: "#" * (2**20 + 1)})
            self.assertIn(f"p/{name} is over 1 MB", self.diff("--cases=p", "--cmd=true", status=2))

    def test_a_validators_log_is_searched_whole_but_never_held_whole(self):
        sign = rb"(?m)^Exception in thread "
        for before, is_found in ((b"\n", True), (b" ", False)):
            for start in (2**16 - 5, 2**16 - 2**12, 2**23):
                log = b"x" * (start - 1) + before + b"Exception in thread " + b"x" * 2**17
                self.write({"log": log})
                tracemalloc.start()
                self.assertEqual(has_match(self.folder / "log", sign), is_found, start)
                _, peak = tracemalloc.get_traced_memory()
                tracemalloc.stop()
                self.assertLess(peak, 2**20)

    def test_another_package_is_read_once_for_all_of_its_folders(self):
        self.package({INI: "", **{f"data/{n}/1{end}": "" for n in "ab" for end in (".in", ".ans")}})
        cases, _ = find_cases(self.folder, None)
        with patch("localjudge.rules.rulebook.PackageSettings", wraps=PackageSettings) as read:
            about_other_rules(None, None, cases, Rulebook(None, RuleFlags()))
        self.assertEqual((len(cases), read.call_count), (3, 1))


class Limits(PackageTest):
    def test_just_plain_numbers_are_read(self):
        for text, seconds, memory_mb, unread in [
            ("name: A", 2, 1024, ""),
            ("limits:\n  time_limit: 0.5\n  memory: 64", 0.5, 64, ""),
            ("\ufefflimits: # A\r\n\r\n# B\r\n    memory : 64 # MB\r\nname: A\r\n", 2, 64, ""),
            ("limits:\n  # time_limit: 9\n  validation_memory: 1\n", 2, 1024, ""),
            ("limits:\n  time_multipliers:\n    ac_to_time_limit: 9\n  memory: 8", 2, 8, ""),
            ("constants:\n  memory: 1\nlimits:\n  memory: 8", 2, 8, ""),
            ("limits: {time_limit: 1, 'memory': 8}", 2, 1024, "time_limit memory"),
            ("limits:\n  time_limit: 1s\n  memory: 8\n  output: 8M", 2, 8, "time_limit output"),
            ("limits:\n  time_limit: 0\n  memory: nan", 2, 1024, "time_limit memory"),
            ("limits:\n  time_limit:\n    1", 1, 1024, ""),
            ("limits:\ntime_limit: 1", 2, 1024, "time_limit"),
            ("limit:\n  time_limit: 1", 2, 1024, "time_limit"),
            ("limits:\n  timelimit: 1\n  Memory: 8", 2, 1024, "timelimit Memory"),
            ("limits:\n  memory: 8\n  time limit: 1", 2, 8, "time limit"),
            ("limits:\n  time_limit = 1", 2, 1024, "time_limit"),
            ("limits: {time-limit: 1, code: 9}", 2, 1024, "time-limit"),
            ("timelimit: 1", 2, 1024, "timelimit"),
            ("name: 'Peak memory: hard'\nlimits:\n  time_multiplier: 2", 2, 1024, ""),
            ('name:\n  en: "Time, memory: hard"\nsource:\n  "output: 2"', 2, 1024, ""),
            ("name: >\n  Peak\n  memory: hard\noutput: 1", 2, 1024, "output"),
            ("constants:\n  memory: 1", 2, 1024, ""),
        ]:
            rulebook = self.rulebook({"problem.yaml": text})
            reasons = " ".join(note.reason for note in rulebook.notes)
            found = rulebook.limits.seconds, rulebook.limits.memory_mb, reasons
            self.assertEqual(found, (seconds, memory_mb, unread), text)

    def test_the_time_is_the_first_of_three(self):
        for files, seconds, unread in [
            ({"problem.yaml": "limits:\n  time_limit: 3", INI: "timelimit=4"}, 3, []),
            ({INI: "name='100% #1'\ncolor = #fff\ntimelimit='4'", ".timelimit": "5"}, 4, []),
            ({INI: '\ufeffname=A\r\n  timelimit = "4.5" ; s\r\n'}, 4.5, []),
            ({INI: "[problem]\ntimelimit = 4"}, 4, []),
            ({INI: ";timelimit=4", ".timelimit": "\ufeff5.0\r\n"}, 5, []),
            ({INI: "timelimit=4s", ".timelimit": "5"}, 5, ["timelimit"]),
            ({".timelimit": "1,5"}, 2, ["the time limit"]),
        ]:
            rulebook = self.rulebook(files)
            reasons = [note.reason for note in rulebook.notes]
            self.assertEqual((rulebook.limits.seconds, reasons), (seconds, unread), files)

    def test_they_hold_wherever_in_it_the_cases_are_unless_a_flag_is_given(self):
        self.package({"problem.yaml": "limits:\n  time_limit: .01\n  memory: 30\n  output: 1"})
        (self.folder / "link").symlink_to("p/data/secret")
        for cases in ("p", "p/data/secret", "link"):
            self.assertIn("limit of 0.01 s", self.diff("--cases", cases, "--cmd=sleep 9", status=1))
        greedy = "--cases=p", "--time-limit=60", "--cmd", python("b'x' * 50 * 2**20")
        self.assertIn("limit of 30 MB", self.diff(*greedy, status=1))
        self.diff(*greedy, "--memory-limit=99", status=0)
        wordy = "--cases=p", "--time-limit=60", "--memory-limit=99", "--cmd=yes"
        self.assertIn("output limit of 1 MB", self.diff(*wordy, status=1))
        self.assertIn("output limit of 2 MB", self.diff(*wordy, "--output-limit=2", status=1))

    def test_a_limit_that_is_not_applied_gets_a_note(self):
        for limit, arguments, kind in [
            ("9s", ["--cases=p"], "unreadable_limit"),
            ("9", ["--cases=."], "other_limits"),
            ("9", ["--cases=p", "dancing-queens"], "other_limits"),
        ]:
            self.package({"problem.yaml": f"limits:\n  time_limit: {limit}"})
            self.verdicts(*arguments, "--cmd=true", "--time-limit=5", status=0)
            self.assertNotIn(kind, self.notes())
            self.verdicts(*arguments, "--cmd=true", status=0)
            self.assertEqual(self.notes()[kind], ["p/problem.yaml"])


class Comparisons(PackageTest):
    def verdicts_under(self, files, answer, outputs):
        referee = self.rulebook(files).rules_for(self.folder / "p/data/secret/1.in").referee
        verdicts = []
        for output in outputs:
            self.write({"answer": answer, "output": output})
            ruling = referee.rule(NO_INPUT, self.folder / "answer", self.folder / "output", "mine")
            verdicts.append(ruling.verdict)
        return " ".join(verdicts)

    def test_words_in_any_letter_case_unless_it_says_otherwise_or_states_only_limits(self):
        for files, verdicts in [
            ({"problem.yaml": "name: A\ntype: scoring"}, "AC AC AC WA"),
            ({INI: "name=A"}, "AC AC AC WA"),
            ({"data/sample/testdata.yaml": "output_validator_flags: ''"}, "AC AC AC WA"),
            ({"problem.yaml": "validator_flags: case_sensitive"}, "AC WA AC WA"),
            ({"problem.yaml": "validator_flags: space_change_sensitive"}, "AC AC PE WA"),
            ({"problem.yaml": STRICT}, "AC WA PE WA"),
            ({"problem.yaml": "limits:\n  memory: 9", INI: "timelimit=1"}, "AC WA PE WA"),
            ({"problem.yaml": "", ".timelimit": "1"}, "AC WA PE WA"),
        ]:
            outputs = "Yes 1\r\n", "YES 1\n", "Yes\n1", "Yes 1.0\n"
            self.assertEqual(self.verdicts_under(files, "Yes 1\n", outputs), verdicts, files)

    def test_an_absolute_tolerance_is_not_relative_nor_the_reverse(self):
        for flags, verdicts in [
            ("float_absolute_tolerance 1e-3", "WA AC WA"),
            ("float_relative_tolerance 1e-3", "AC WA WA"),
            ("float_tolerance 1e-3", "AC AC WA"),
            ("float_relative_tolerance 1e-3 float_absolute_tolerance .001", "AC AC WA"),
            ("float_tolerance 1 float_tolerance 0", "WA WA WA"),
        ]:
            files = {"problem.yaml": f"validator_flags: {flags}"}
            outputs = "1001 0.5", "1000 0.501", "1001.1 0.5"
            self.assertEqual(self.verdicts_under(files, "1000 0.5", outputs), verdicts, flags)

    def test_one_line_says_how_it_was_loosened_and_any_flag_replaces_it_all(self):
        flags = "output_validator_args: [float_absolute_tolerance, 1e-2]"
        self.package({INI: "", "data/test_group.yaml": flags, "data/secret/1.ans": "a 1\n"})
        self.assertRegex(
            self.diff("--cases=p", "--cmd=echo A 1.01", status=0),
            r"secret/1\)\nCompared by the rules in p/data/test_group.yaml: words .*, "
            r"any letter case from A to Z, numbers within absolute tolerance 0.01\n1 passed",
        )
        for flag in ("--compare=tokens", "--ignore-case", "--tolerance=1e-2", "--checker=false"):
            self.verdicts("--cases=p", "--cmd=echo A 1.01", flag, status=1)
            self.assertEqual(self.notes(), {})
        self.verdicts("--cases=p", "--cmd=echo A 1.01", "--time-limit=9", status=0)

    def test_a_strict_one_is_worth_no_note_but_its_pe_is(self):
        self.package({"problem.yaml": STRICT})
        self.verdicts("--cases=p", "--cmd=echo", status=1)
        self.assertEqual(list(self.notes()), ["white_space"])
        self.write({"loose.py": r"print('case 1: 7\ncase 2: 7')"})
        verdicts = self.verdicts("back-to-8-queens", "--source=loose.py", status=1)
        self.assertEqual(({verdict for _, verdict in verdicts}, self.notes()), ({"WA"}, {}))

    def test_another_packages_gets_a_note_and_its_validator_does_not_run(self):
        for settings, is_noted in [
            ("name: A", True),
            ("validation: custom", True),
            ("type: interactive", True),
            (STRICT, False),
            ("", False),
        ]:
            self.package({"problem.yaml": settings, "output_validators/v.py": "?"})
            output = self.diff("--cases=.", "--cmd=true", status=0)
            self.assertEqual("in p/problem.yaml were not applied" in output, is_noted, settings)
            output = self.diff("--cases=.", "--cmd=true", "--compare=lines", status=0)
            self.assertNotIn("problem.yaml", output)

    def test_a_rule_that_cannot_be_followed_is_named_with_the_flag_to_give(self):
        custom = "validation: custom"
        for settings, files, message in [
            ("type: [scoring, multi-pass]", {}, "type 'multi-pass' is not .*--validator"),
            ("type: submit-answer", {}, "type 'submit-answer' is not"),
            ("validation:\n  interactive: true", {}, "cannot read validation.*--compare"),
            ("validator_flags: \x1b[1m", {}, r"unknown flag '\\x1b\[1m'.*--compare"),
            ("validator_flags: float_tolerance", {}, "found nothing.*--tolerance"),
            ("validator_flags: float_tolerance -1", {}, "found '-1'"),
            (
                STRICT,
                {"data/secret/1.yaml": "output_validator_args: [float_tolerance, 0]"},
                "problem.yaml and p/data/secret/1.yaml: a tolerance with space_change_sensitive",
            ),
            (custom, {}, "missing: no source file in p/output_validators.*--validator"),
            ("", {"output_validator/a.h": ""}, "missing: no source file in p/output_validator;"),
            (
                custom,
                {"output_validators/a/a.c": "", "output_validators/b.py": ""},
                "several source files.*--validator PROGRAM\n  a/a.c\n  b.py",
            ),
            ("", {INI: "special_compare = float"}, f"{INI}: special_compare is not supported"),
            (custom, {INI: "special_run='talk'"}, f"{INI}: special_run is not supported"),
            (
                custom,
                {f"output_validators/v/{name}": "" for name in ("run", "a.c", "b.c")},
                "v/run: a run script is not supported.*--validator PROGRAM",
            ),
            (
                "constants: {most: 9}",
                {"output_validator/v.c": "", "output_validator/v.h": "#define MOST {{most}}"},
                "v.h: the use of constants is not supported",
            ),
            (
                "constants:\n  eps: 1e-6",
                {"data/testdata.yaml": "output_validator_flags: float_tolerance {{eps}}"},
                "testdata.yaml: the use of constants is not supported",
            ),
            ("", {"data/secret/1.yaml": "args: ['7']"}, "1.yaml: args is not supported"),
            ("", {"data/test_group.yaml": "args:\n- a"}, "test_group.yaml: args is not supported"),
            ("name: A", {"include/cpp/a.h": ""}, "p/include: include/ is not supported"),
            ("", {"output_validator/v.py": EVEN, "include/a.h": ""}, "include/ is not supported"),
            ("", {"output_validator/v.kt": ""}, "v.kt does not end in .rs.*--validator"),
            ("", {"output_validator/v.py": "?"}, "validator v.py did not compile.*--validator"),
        ]:
            self.package({"problem.yaml": settings, **files})
            self.assertRegex(self.diff("--cases=p", "--cmd=true", status=2), message)
            self.diff("--cases=p", "--cmd=true", "--compare=lines", status=0)

    def test_an_empty_or_unused_rule_is_none(self):
        accepts = "x = {{1}} if False else exit(42)"
        for files in [
            {INI: "special_compare=''\nspecial_run ="},
            {INI: "special_compare = ours", "output_validator/v.py": accepts},
            {"problem.yaml": "constants:\n  most: 9", "output_validator/v.py": accepts},
            {"data/test_group.yaml": "args: [a]", "data/secret/1.yaml": "args: []"},
            {"problem.yaml": "name: A", "include/.gitkeep": ""},
            {".timelimit": "9", "include/a.h": "", "data/big.yaml": "validator_flags: " * 2**17},
        ]:
            self.package(files)
            self.diff("--cases=p", "--cmd=true", status=0)

    def test_the_flags_count_under_any_key_in_any_file(self):
        for key in ("validator_flags", "output_validator_flags", "output_validator_args"):
            for file in ("problem.yaml", INI, "data/testdata.yaml", "data/secret/1.yaml"):
                files = {"problem.yaml": "name: A", file: f"{key}: case_sensitive"}
                self.assertEqual(self.verdicts_under(files, "A", ["a", " A"]), "WA AC", files)
        two_keys = "validator_flags: case_sensitive\noutput_validator_args: [float_tolerance, 1]"
        self.assertEqual(
            self.verdicts_under({"problem.yaml": two_keys}, "A 1", ["a 1", "A 2"]), "WA AC"
        )

    def test_only_a_to_z_is_folded_but_ignore_case_folds_any_letter(self):
        outputs = ["\u00c5SA", "\u00e5sa", b"\xc5sa"]
        self.assertEqual(self.verdicts_under({INI: "name=A"}, "\u00c5sa", outputs), "AC WA WA")
        self.package({INI: "name=A", "data/secret/1.ans": "\u00c5sa\n"})
        self.diff("--cases=p", "--cmd=echo \u00e5sa", "--ignore-case", status=0)

    def test_an_interactive_problem_is_named_before_its_missing_answers(self):
        self.package({"problem.yaml": "validation: custom interactive", "data/secret/2.in": ""})
        output = self.diff("--cases=p", "--cmd=true", status=2)
        self.assertIn("p/problem.yaml: the validation 'interactive' is not supported", output)


class Validators(PackageTest):
    def test_the_one_source_decides_and_a_leftover_does_not(self):
        in_c = {"v/v.c": '#include "v.h"\nint main() { return AC; }', "v/v.h": "#define AC 42"}
        self.package({INI: "", **{f"output_validator/{name}": in_c[name] for name in in_c}})
        self.verdicts("--cases=p", "--cmd=echo 3", status=0)
        self.assertEqual(self.notes(), {"package_rules": ["p/output_validator/v/v.c"]})

        files = {
            f"output_validators/{name}": EVEN for name in ("v.py", "v.py~", ".old.py", "build")
        }
        self.package({"problem.yaml": "validation: custom", **files})
        verdicts = self.verdicts("--cases=p", "--cmd=echo 4", "--cmd=echo 3", status=1)
        self.assertEqual(verdicts, [("data/secret/1", "AC"), ("data/secret/1", "WA")])
        self.package({"problem.yaml": "name: A", **files})
        self.verdicts("--cases=p", "--cmd=echo 4", status=1)
        self.assertEqual(self.notes()["unused_validator"], ["p/output_validators"])

    def test_a_compiled_one_runs_in_a_copy_of_its_folder_whatever_litter_is_there(self):
        shows_its_files = in_its_own_folder("cat solution .a ../b c/d; : >new")
        files = {"v/v.c": shows_its_files, "v/solution": "1", "v/.a": "2", "b": "3"}
        files = {f"output_validator/{name}": text for name, text in files.items()}
        self.package({**files, "problem.yaml": "constants:\n  most: 9", "far/d": "4"})
        its_folder = self.folder / "p/output_validator/v"
        (its_folder / "c").symlink_to("../../far")
        for name in (".#v.c", "old.txt", "old.c"):
            (its_folder / name).symlink_to("gone")
        os.mkfifo(its_folder / "pipe")
        before = sorted(os.listdir(its_folder))
        for cases in ("p/data", "p"):
            self.verdicts(f"--cases={cases}", "--cmd=true", status=0)
            self.assertEqual(self.results()[0]["detail"], "validator: 1234")
        self.assertEqual(sorted(os.listdir(its_folder)), before)

    def test_a_program_among_its_files_can_still_be_run(self):
        calls_it = in_its_own_folder("./helper")
        self.package({"output_validator/v.c": calls_it, "output_validator/helper": "#!/bin/sh"})
        (self.folder / "p/output_validator/helper").chmod(0o755)
        self.diff("--cases=p", "--cmd=true", status=0)

    def test_from_2023_07_the_older_folder_needs_no_validation_key(self):
        for version, status in (
            ("legacy", 1),
            ("2023-07-draft", 0),
            ("2023-07", 0),
            ("'2025-09'", 0),
        ):
            settings = {"problem.yaml": f"problem_format_version: {version}"}
            self.package({**settings, "output_validators/v/v.py": EVEN})
            self.diff("--cases=p", "--cmd=echo 4", status=status)
        self.write({"p/output_validator/v.py": "exit(43)"})
        self.diff("--cases=p", "--cmd=echo 4", status=1)
        self.package({**settings, "output_validators/.gitkeep": ""})
        self.diff("--cases=p", "--cmd=true", status=0)

    def test_it_gets_the_flags_for_every_case_and_then_the_nearest(self):
        settings = {
            "problem.yaml": "validator_flags: all",
            "output_validator/v.py": TELLS_ITS_FLAGS,
            "data/testdata.yaml": "output_validator_flags: data",
            "data/sample/testdata.yaml": "on_reject: break",
            "data/secret/test_group.yaml": "output_validator_args: [secret]",
            "data/secret/own.yaml": "output_validator_args: ['two words']",
            "data/secret/bare/testdata.yaml": "output_validator_flags: ''",
        }
        flags = {
            "data/sample/1": ["all", "data"],
            "data/secret/1": ["all", "secret"],
            "data/secret/bare/1": ["all"],
            "data/secret/deep/er/1": ["all", "secret"],
            "data/secret/own": ["all", "two words"],
            "elsewhere/1": ["all", "secret"],
        }
        self.package(settings | {name + end: "" for name in flags for end in (".in", ".ans")})
        self.verdicts("--cases=p", "--cmd=true", status=0)
        told = {result["case"]: result["detail"] for result in self.results()}
        self.assertEqual(told, {name: f"validator: {flags[name]}" for name in flags})

        (self.folder / "link").symlink_to("p/data/sample")
        self.verdicts("--cases=link", "--cmd=true", status=0)
        self.assertEqual(self.results()[0]["detail"], "validator: ['all', 'data']")
        self.verdicts("--cases=link", "--cmd=true", "--validator=p/output_validator/v.py", status=0)
        self.assertEqual(self.results()[0]["detail"], "validator: []")

    def test_the_search_stops_at_a_folder_that_anyone_may_write_to(self):
        self.package({"problem.yaml": "", "output_validator/v.py": EVEN})
        self.diff("--cases=p/data/secret", "--cmd=echo 4", status=0)
        for shared in ("p/data", "p"):
            (self.folder / shared).chmod(0o1777)
            self.diff("--cases=p/data/secret", "--cmd=echo 4", status=1)
            (self.folder / shared).chmod(0o755)

    def test_no_report_goes_over_its_settings_or_its_validator(self):
        names = ["problem.yaml", INI, ".timelimit", "data/testdata.yaml", "mine/1.yaml"]
        files = dict.fromkeys([*names, "output_validator/words.txt"], "# Mine")
        self.package({**files, "output_validator/v.py": EVEN, "mine/1.in": "", "mine/1.ans": ""})
        for name in files:
            for cases in ("p/mine", "."):
                output = self.diff("--cases", cases, "--cmd=true", f"--json=p/{name}", status=2)
                self.assertIn("which the run reads", output)
            self.diff("--cases=p/mine", "--source=absent.py", f"--markdown=p/{name}", status=2)
            self.assertEqual(self.read(f"p/{name}"), "# Mine")
