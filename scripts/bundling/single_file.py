"""Joins a program and what it uses of chess-core into one Rust file."""

import os
import re
import shutil
from pathlib import Path

from bundling.pruning import pruned
from bundling.rust_text import enclosing_modules, replace_code, without_tests
from localjudge.running.limits import UNLIMITED
from localjudge.running.programs import run, run_tool
from localjudge.solutions.compiling import BARE_RUSTC, CompileError
from localjudge.solutions.rust_scanner import files_named_by_path, literals_after, masked
from localjudge.support.faults import Fault
from localjudge.support.lifetime import scratch
from localjudge.support.text import decoded, excerpt, shell_path
from puzzles import LIB_RS, version

_MODULE_DECLARATION = re.compile(r"\bmod\s+(?:r#)?(\w+)[\s/]*;")  # Comments are masked as /.
_IMPORT_OF_MACROS = r"#\[macro_use[^\]]*\]\s*extern\s+crate\s+chess_core\b"
_LIBRARY_HEADING = "\n/// The parts of the chess-core library that this program uses.\n"
_CRATE_INTRODUCTION_OR_EXAMPLE = re.compile(
    r"(?m)\A(?://!.*\n)+\n*|(?:^ *//[/!]\n)?^ *//[/!] ```.*\n(?: *//[/!].*\n)*? *//[/!] ```\n"
)


def single_file(main: Path, edition: int = 2021) -> str:
    program, inlined = _inlined(main, main.parent)
    _require_self_contained(main, edition, program, inlined)
    library = ""
    if not re.search(r"\bmod\s+chess_core\b", masked(program)):  # As a bundle has already.
        takes_macros = re.search(_IMPORT_OF_MACROS, masked(program))
        program = _with_paths_to_the_module(program)
        if takes_macros or re.search(r"\bchess_core\s*(::|as\b)", masked(program)):
            library = _LIBRARY_HEADING + pruned(program, _library(), edition)
    if re.search(r"\bstringify\s*!", masked(program)):  # It would see the formatting.
        return f"{program}\n{_formatted(library, edition)}"
    return _formatted(program + library, edition)


def with_its_modules(main: Path) -> str:
    program, _ = _inlined(main, main.parent)
    return program


def _library() -> str:
    text = with_its_modules(LIB_RS)
    text = without_tests(text.replace('#[cfg(feature = "testing")]', "#[cfg(test)]"))
    text = text.replace('env!("CARGO_PKG_VERSION")', f'"{version()}"')
    return _with_paths_from_the_module(_CRATE_INTRODUCTION_OR_EXAMPLE.sub("", text))


def _with_paths_from_the_module(library: str) -> str:
    """Its `crate` is the program's in a bundle. Only a macro that it exports is still there."""
    macros = re.findall(r"#\[macro_export[^!]*macro_rules!\s*(\w+)", masked(library))
    not_a_macro = "".join(rf"(?!::{name}\s*!)" for name in macros)
    start_of_a_path = rf"(?<![\w$])crate(?=\s*::|\s+as\b){not_a_macro}"
    return replace_code(library, start_of_a_path, lambda _: "crate::chess_core")


def _require_self_contained(main: Path, edition: int, program: str, inlined: set[Path]) -> None:
    """rustc lists what the source reads, even though it finds no chess_core here."""
    # A file that is taken by its path is not in the right place, even if it is also a module.
    by_path = files_named_by_path(program)
    placed = {file for file in inlined if file.name not in map(os.path.basename, by_path)}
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


def _inlined(file: Path, folder: Path) -> tuple[str, set[Path]]:
    """The file without its tests, with its modules written out in place; and the files it took."""
    source, taken = without_tests(_read(file)), {file.resolve()}
    code = masked(source)
    for declaration in reversed(list(_MODULE_DECLARATION.finditer(code))):
        name, semicolon = declaration[1], declaration.end() - 1
        inner = folder.joinpath(*enclosing_modules(code, semicolon), name)
        files = [path for path in (inner.with_suffix(".rs"), inner / "mod.rs") if path.is_file()]
        if len(files) == 1:  # Otherwise a `cfg` has turned it off, or rustc will object.
            body, more = _inlined(files[0], inner)
            source = f"{source[:semicolon]} {{\n{body}}}\n{source[semicolon + 1 :]}"
            taken |= more
    return source, taken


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


def _read(file: Path) -> str:
    try:
        return file.read_bytes().decode("utf-8-sig").replace("\r\n", "\n").rstrip() + "\n"
    except UnicodeDecodeError as error:
        raise Fault(f"{file} is not UTF-8; save it as UTF-8") from error
