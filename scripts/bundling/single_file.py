"""Joins a program and what it uses of chess-core into one Rust file."""

import os
import re
import shutil
from pathlib import Path
from typing import NamedTuple

from bundling.library import as_a_module, crates_for_the_root
from bundling.macros import would_hide_one_that_it_calls
from bundling.modules import inlined
from bundling.pruning import pruned
from bundling.rust_items import items
from bundling.rust_text import replace_code
from bundling.trials import Surroundings
from localjudge.running.limits import UNLIMITED
from localjudge.running.programs import run, run_tool
from localjudge.solutions.compiling import BARE_RUSTC, CompileError
from localjudge.solutions.rust_scanner import files_named_by_path, literals_after, masked
from localjudge.support.faults import Fault
from localjudge.support.lifetime import scratch
from localjudge.support.text import decoded, excerpt, shell_path

_LIBRARY_HEADING = "\n/// The parts of the chess-core library that this program uses.\n"


class SingleFile(NamedTuple):
    text: str
    remarks: list[str]
    """On what was done another way."""


def single_file(main: Path, edition: int = 2021) -> SingleFile:
    program, taken = inlined(main, main.parent)
    _require_self_contained(main, edition, program, taken)
    is_a_bundle = re.search(r"\bmod\s+chess_core\b", masked(program))
    if is_a_bundle or not re.search(r"\bchess_core\b", masked(program)):
        return SingleFile(_joined(Surroundings(program), "", edition), [])

    program, library = as_a_module(program)
    program = _with_paths_to_the_module(program)
    before, after = _around_the_library(program, library)
    with_crates = Surroundings(before + crates_for_the_root(library, program), after)
    module, remarks = pruned(with_crates, library, edition)
    module = crates_for_the_root(module, program) + _LIBRARY_HEADING + module
    return SingleFile(_joined(Surroundings(before, after), module, edition), remarks)


def _around_the_library(program: str, library: str) -> Surroundings:
    """The program comes first, unless the library would then call a macro of the program's."""
    if not would_hide_one_that_it_calls(program, library):
        return Surroundings(program)
    first_item = items(program)[0].span.start
    return Surroundings(program[:first_item] + "\n", program[first_item:])


def _joined(program: Surroundings, module: str, edition: int) -> str:
    """Formatted, but for any code that a `stringify!` could see."""
    before, after = program
    stringifies = re.compile(r"\bstringify\s*!")
    if stringifies.search(masked(module)):
        return before + module + after
    if stringifies.search(masked(before + after)):
        return f"{before}\n{_formatted(module, edition)}{after}"
    return _formatted(before + module + after, edition)


def _require_self_contained(main: Path, edition: int, program: str, taken: set[Path]) -> None:
    """rustc lists what the source reads, even though it finds no chess_core here."""
    # A file that is taken by its path is not in the right place, even if it is also a module.
    by_path = files_named_by_path(program)
    placed = {file for file in taken if file.name not in map(os.path.basename, by_path)}
    for level in ("-Copt-level=0", "-Copt-level=3"):
        listing = scratch() / "solution.d"
        flags = [f"--edition={edition}", level, "--emit=dep-info", f"--out-dir={listing.parent}"]
        _, said = run_tool([*BARE_RUSTC, *flags, main.absolute()])
        if not listing.exists():
            raise CompileError(f"{main.name} did not compile", excerpt(said, 40))
        rules = decoded(listing.read_bytes())  # For Make, with an empty rule for each file.
        read = [Path(name.replace("\\ ", " ")) for name in re.findall(r"(?m)^(?!#)(.+):$", rules)]
        missing = [shell_path(file) for file in read if file.resolve() not in placed]
        variables = re.findall(r"(?m)^# env-dep:(\w+)=", rules)
        for name in literals_after(r"\benv!\s*\(", program):
            if name in variables:
                missing.append(f"${name}")
        if missing:
            names = ", ".join(sorted(missing))
            raise Fault(f"{main}: cannot bundle it: it reads {names}, which a judge would not have")


def _with_paths_to_the_module(program: str) -> str:
    """The crate becomes the module `chess_core`, so every way of naming it must lead there.

    With `extern crate chess_core as cc;`, that line goes, and `use cc::{self, Square};` becomes
    `use chess_core::{Square};`. A variable called `cc` or `chess_core` starts no path, and stays.
    """
    aliases = re.findall(r"\bextern\s+crate\s+chess_core\s+as\s+(\w+)", masked(program))
    name = rf"(?:\$?crate::|(?:super::)+|::)?(?:{'|'.join(['chess_core', *aliases])})"
    # Importing the name itself would clash with the module.
    statement = rf"(?:extern\s+crate\s+chess_core\b[\w\s]*|use\s+{name}(?:::\{{self\}})?\s*);"
    program = replace_code(program, rf"(?:#\[[^\]]*\]\s*)*\b(?:pub\s+)?{statement}", lambda _: "")
    up_to_self = rf"\b{name}::\{{(?:[^{{}}]|\{{[^{{}}]*\}})*?\bself\s*(?:,|(?=\}}))"
    program = replace_code(program, up_to_self, lambda text: text.rpartition("self")[0])

    # Inside a module, only a path from the crate's root means the same in every edition.
    module = "crate::chess_core" if re.search(r"\bmod\b", masked(program)) else "chess_core"
    start_of_a_path = rf"(?<![\w$])(?<!::){name}(?=\s*::)|(?<=\buse ){name}(?=\s+as\b)"
    return replace_code(program, start_of_a_path, lambda _: module)


def _formatted(source: str, edition: int) -> str:
    """By standard input, since rustfmt would otherwise go on to the files of any modules."""
    folder = scratch()
    given, made = folder / "given", folder / "made"
    given.write_text(source, encoding="utf-8")
    # A configuration of our own keeps the user's from changing the bytes.
    (folder / "rustfmt.toml").write_text('use_small_heuristics = "Max"\n')
    command = ["rustfmt", f"--edition={edition}", f"--config-path={folder}"]
    if not shutil.which("rustfmt") or run(command, given, made, UNLIMITED).failure:
        return source
    return made.read_bytes().decode()
