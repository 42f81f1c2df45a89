"""In seeded folders of mixed layouts, whatever wrong thing is planted never goes unmentioned."""

from random import Random

from ..harness import ScriptTest
from ..test_rust import manifest

NAMINGS = """K.in:K.ans K.in:K.out K.in:K.sol K.INP:K.OUT in/K.in:out/K.out in/K.txt:out/K.txt
    input/inputK.txt:output/outputK.txt inputK.txt:outputK.txt inK.txt:ansK.txt I.K:O.K K:K.a
    K.dat:K.ans a.in.K:a.out.K input_K.txt:output_K.txt K_input.txt:K_output.txt K.input:K.output
    a_inputK.txt:a_outputK.txt K/input.txt:K/output.txt input/K.txt:output/K.txt
    K-in.txt:K-out.txt inputs/K.txt:outputs/K.txt inputK.txt:expectedK.txt K/in:K/out"""
CLUTTER = ["README.md", "input.txt", "output.txt", "timing.dat", "gen.py", ".venv/MANIFEST.in"]
WRONG_SOLUTIONS = [
    {"K.py": "print(1)"},
    {"K/deep/read_input.py": "print(1)"},
    {"K_input.odin": ""},
    {"K/lib.rs": ""},
    {"K/mod.rs": ""},
    {"K/aid.rs": ""},
    {"K/Cargo.toml": manifest("a"), "K/src/lib.rs": ""},
    {"K/Cargo.toml": "not TOML", "K/src/lib.rs": ""},
    {"K/Cargo.toml": "[workspace]", "K/a.c": ""},
    {"K/Cargo.toml": manifest("a", '[[bin]]\nname = "a"\npath = "gone.rs"')},
]


class RandomFolders(ScriptTest):
    def assert_accounted_for(self, planted, files, *arguments):
        """Returns how: by a fault, a failure or a note."""
        self.write(files)
        status, output = self.outcome("diff.py", *arguments, "--json=report.json")
        if status == 2:
            self.assertRegex(output, rf"({planted}.*|/(in|out)put\.txt) has no ", files)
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
                # Right cases have names of the layouts, which come first.
                naming = random.choice(NAMINGS.split()[: None if key == "4747" else -4])
                place = random.choice(["", "", "secret/", "a b/c/"])
                given, answer = (place + name for name in naming.replace("K", key).split(":"))
                files |= {given: "1", answer: "1"}
            files[answer] = "2"
            if random.random() < 0.3:
                del files[random.choice([given, answer])]
            files |= dict.fromkeys(random.sample(CLUTTER, 2), "1")
            files = {f"{seed}/{name}": text for name, text in files.items()}
            ways.add(self.assert_accounted_for("4747", files, f"--cases={seed}", "--cmd=cat"))
        self.assertEqual(ways, {"fault", "failure", "note"})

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
