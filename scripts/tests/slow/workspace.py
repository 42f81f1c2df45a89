"""Workspaces that a test may change: a small one, and a copy of the project."""

import os
import shutil

from puzzles import PUZZLES, ROOT, WORKSPACE

from ..harness import ScriptTest
from ..test_rust import manifest

FIVE = 'fn main() { println!("5") }'
DATA = "judge-data/add-two/data"
PORT = "judge-data/add-two/submissions/accepted/add-two.py"
MODULE = """from puzzles import Puzzle
class Sum(Puzzle):
    item = "number"
    def draw(self, random): return [str(random.randint(1, 4)) for _ in range(2)]
    def text(self, items): return " ".join(items) + "\\n"
"""
ONE_SEED = "    def seeded_inputs(self): return {'random-1': ['1', '2']}"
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


def copy_folder(name, root):
    shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("tests"))


def copy_scripts(root):
    """Without the module of any added problem, whose name a test may use."""
    copy_folder("scripts", root)
    for name in set(WORKSPACE.names()) - set(PUZZLES):
        (root / "scripts/puzzles" / f"{name.replace('-', '_')}.py").unlink(missing_ok=True)


class WorkspaceTest(ScriptTest):
    def setUp(self):
        super().setUp()
        self.root = self.folder
        copy_scripts(self.root)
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


class CopyTest(ScriptTest):
    """Runs them in a copy of the project, which the test may break."""

    def setUp(self):
        super().setUp()
        self.root = self.folder
        shutil.copy(ROOT / "Cargo.toml", self.root)
        copy_scripts(self.root)
        for name in ("chess-core", *PUZZLES):
            copy_folder(f"crates/{name}", self.root)
        for name in PUZZLES:
            copy_folder(f"judge-data/{name}", self.root)

    def append(self, name, text):
        self.write({name: (ROOT / name).read_text(encoding="utf-8") + text})
