"""chess-core, for the programs that use it outside any Cargo package."""

import re
from functools import cache
from pathlib import Path

from localjudge.solutions.compiling import Library, run_compiler
from localjudge.support.faults import Fault
from localjudge.support.lifetime import scratch
from puzzles._paths import CRATES, MANIFEST

LIB_RS = CRATES / "chess-core" / "src" / "lib.rs"


@cache
def version() -> str:
    found = re.search(r'(?m)^version = "(.*)"', MANIFEST.read_text(encoding="utf-8"))
    if not found:
        raise Fault(f"{MANIFEST} has no version")
    return found[1]


@cache
def _rlib() -> Path:
    rlib = scratch() / "libchess_core.rlib"
    rustc = ["env", f"CARGO_PKG_VERSION={version()}", "rustc", "--edition=2021", "-Copt-level=3"]
    flags = ["-Ccodegen-units=1", "--crate-name=chess_core", "--crate-type=lib"]
    run_compiler(LIB_RS, [*rustc, *flags, LIB_RS, "-o", rlib])
    return rlib


CHESS_CORE = Library("chess_core", _rlib)
