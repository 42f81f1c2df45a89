"""Where the workspace keeps things."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MANIFEST = ROOT / "Cargo.toml"
CRATES = ROOT / "crates"
JUDGE_DATA = ROOT / "judge-data"


def main_of(crate: str) -> Path:
    return CRATES / crate / "src" / "main.rs"
