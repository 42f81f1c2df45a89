"""What the puzzles share: a crate, a folder of data with a port in it, and a board."""

from pathlib import Path
from random import Random

from localjudge.problem import Problem
from localjudge.running.programs import Program
from localjudge.solutions import cargo
from localjudge.support.faults import Fault
from localjudge.support.text import shell_path

ROOT = Path(__file__).resolve().parents[2]
MANIFEST = ROOT / "Cargo.toml"

FILES = "abcdefgh"
RANKS = "12345678"


class Puzzle(Problem):
    home_judge: str
    home_standards: tuple[str, ...] = ()
    """The C or C++ that the home judge compiles, as `--std` names it."""

    def __init__(self, name: str) -> None:
        self.name, self.folder = name, ROOT / "judge-data" / name
        self.main = ROOT / "crates" / name / "src" / "main.rs"
        self.example = ROOT / "crates" / "chess-core" / "examples" / f"{name}.rs"
        self.finds = ROOT / "target" / "stress" / name

    @property
    def port(self) -> Path:
        accepted = self.folder / "submissions" / "accepted"
        ports = list(accepted.glob(f"{self.name}.*[!~]"))
        if len(ports) != 1:
            raise Fault(f"{accepted} must hold one port, such as {self.name}.py or {self.name}.c")
        return ports[0]

    def seeded_inputs(self) -> dict[str, list[str]]:
        """The stored random cases. The larger of two draws, since small cases are written out."""
        seeded = {f"random-{seed}": Random(seed) for seed in range(1, 9)}
        return {name: max(map(self.draw, [rng, rng]), key=len) for name, rng in seeded.items()}

    def solution(self) -> Program:
        return Program(self.name, cargo.build(ROOT, "bin", self.name, [f"--package={self.name}"]))

    def explain_command(self) -> str:
        manifest = "" if Path.cwd() == ROOT else f" --manifest-path {shell_path(MANIFEST)}"
        return f"cargo run -q --release{manifest} -p {self.name} -- --explain"


def random_squares(random: Random, most: int) -> list[str]:
    """Often crowded into a few ranks, since pieces far apart seldom affect each other."""
    height = random.choice([2, 3, 4, 8])
    lowest = random.randint(0, 8 - height)
    area = [file + rank for rank in RANKS[lowest : lowest + height] for file in FILES]
    return random.sample(area, random.randint(1, most))
