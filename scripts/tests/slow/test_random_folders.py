"""In seeded folders of mixed layouts, whatever wrong thing is planted never goes unmentioned."""

from random import Random

from localjudge.cases.finding import find_cases
from localjudge.support.faults import Fault

from ..harness import ScriptTest
from ..test_rust import manifest

NAMINGS = """K.in:K.ans K.in:K.out K.in:K.sol K.INP:K.OUT in/K.in:out/K.out in/K.txt:out/K.txt
    input/inputK.txt:output/outputK.txt inputK.txt:outputK.txt inK.txt:ansK.txt I.K:O.K K:K.a
    K.dat:K.ans a.in.K:a.out.K input_K.txt:output_K.txt K_input.txt:K_output.txt K.input:K.output
    a_inputK.txt:a_outputK.txt K/input.txt:K/output.txt input/K.txt:output/K.txt
    inputs/K.txt:outputs/K.txt inputs/inputK.txt:outputs/outputK.txt
    in/inputK.txt:out/outputK.txt input/K.in:output/K.out inK:outK K-in.txt:K-out.txt"""
NAME_PARTS = [
    "in",
    "out",
    "input",
    "Output",
    "ans",
    "tc",
    "correct",
    "7",
    "_",
    "-",
    " ",
    "x/",
    "in/",
]
DATA_SUFFIXES = ["", ".txt", ".dat", ".in", ".out", ".sol", ".expected", ".csv", ".json", ".1"]
CLUTTER = ["README.md", "input.txt", "output.txt", "timing.dat", "gen.py", ".venv/MANIFEST.in"]
WRONG_SOLUTIONS = [
    {"K.py": "print(1)"},
    {"K/deep/read_input.py": "print(1)"},
    {"K_input.odin": ""},
    {"K.py.txt": "print(1)"},
    {"x/K.txt": "print(1)"},
    {"K.rs": "", "other.rs": "// mod planted;\nfn main() {}"},
    {"K/lib.rs": ""},
    {"K/mod.rs": ""},
    {"K/aid.rs": ""},
    {"K/Cargo.toml": manifest("a"), "K/src/lib.rs": ""},
    {"K/Cargo.toml": "not TOML", "K/src/lib.rs": ""},
    {"K/Cargo.toml": "[workspace]", "K/a.c": ""},
    {"K/Cargo.toml": manifest("a", '[[bin]]\nname = "a"\npath = "gone.rs"')},
]


def any_data_name(random, key):
    before, after = ("".join(random.choices(NAME_PARTS, k=random.randint(0, 3))) for _ in "ab")
    return (before + key + after).rstrip("/") + random.choice(DATA_SUFFIXES)


class RandomFolders(ScriptTest):
    def assert_accounted_for(self, planted, files, *arguments):
        """Returns how: by a fault, a failure or a note."""
        self.write(files)
        status, output = self.outcome("diff.py", *arguments, "--json=report.json")
        if status == 2:
            self.assertRegex(output, rf"{planted}.* has no ", files)
            return "fault"
        failures = [result for result in self.results() if result["verdict"] != "AC"]
        self.assertEqual(status, int(bool(failures)))
        self.assertIn(planted, str(failures or self.notes()), files)
        return "failure" if failures else "note"

    def test_a_wrong_case_fails_the_run_or_is_named(self):
        ways = set()
        for seed in range(400):
            random, files = Random(seed), {}
            for key in ("1", "2", "3", "4747")[random.randrange(3) :]:
                naming = random.choice(NAMINGS.split()).replace("K", key).split(":")
                if key == "4747" and random.random() < 0.5:
                    naming = any_data_name(random, "4747a"), any_data_name(random, "4747b")
                place = random.choice(["", "", "secret/", "a b/c/"])
                given, answer = (place + name for name in naming)
                files |= {given: "1", answer: "1"}
            files[answer] = "2"
            if random.random() < 0.3:
                del files[random.choice([given, answer])]
            files |= dict.fromkeys(random.sample(CLUTTER, 2), "1")
            files = {f"{seed}/{name}": text for name, text in files.items()}
            ways.add(self.assert_accounted_for("4747", files, f"--cases={seed}", "--cmd=cat"))
        self.assertEqual(ways, {"fault", "failure", "note"})

    def test_every_data_file_is_in_a_case_a_fault_or_a_note(self):
        judged = 0
        for seed in range(1000):
            random, folder = Random(seed), self.folder / str(seed)
            names = {any_data_name(random, key) for key in "123"}
            names |= {name.replace("in", "out") for name in names if random.random() < 0.5}
            self.write({folder / name: "" for name in names})
            try:
                cases, notes = find_cases(folder, None, inputs_alone=seed % 2)
            except Fault as fault:
                self.assertRegex(str(fault), "has no|holds no cases", names)
                continue
            known = {str(file) for case in cases for file in (case.input, case.expected)}
            known |= {note.name for note in notes}
            self.assertLessEqual({str(folder / name) for name in names}, known)
            judged += 1
        self.assertGreater(judged, 300)

    def test_a_wrong_solution_fails_the_run_or_is_named(self):
        self.write({"c/1.in": "", "c/1.ans": ""})
        ways = set()
        for seed, wrong in enumerate(WRONG_SOLUTIONS * 3):
            random = Random(seed)
            place = random.choice(["", "group/", "in/"])
            files = {place + name.replace("K", "planted"): text for name, text in wrong.items()}
            files |= {"right.py": "", random.choice(CLUTTER): ""}
            if random.random() < 0.5:
                files |= {"Cargo.toml": manifest("all"), "src/main.rs": "mod aid; fn main() {}"}
                files |= {"src/aid.rs": ""}
            files = {f"{seed}/{name}": text for name, text in files.items()}
            ways.add(self.assert_accounted_for("planted", files, "--cases=c", f"--source={seed}"))
        self.assertEqual(ways, {"failure", "note"})
