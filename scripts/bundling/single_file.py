"""Joins a program and what it uses of chess-core into one Rust file."""

import re
import shutil
from pathlib import Path

from bundling.pruning import pruned
from bundling.rust_text import enclosing_modules, masked, replace_code, without_tests
from localjudge.running.programs import run_tool
from localjudge.support.faults import Fault
from localjudge.support.lifetime import scratch
from puzzles import LIB_RS, version

_CRATE_INTRODUCTION = re.compile(r"\A(?://!.*\n)*\n*")
_NEEDS_CARGO = re.compile(r"\b(?:include\w*|env|option_env)!|#\[path\b")
_MODULE_DECLARATION = re.compile(r"\bmod\s+(?:r#)?(\w+)[\s/]*;")  # Comments are masked as /.


def single_file(main: Path) -> str:
    program = _with_paths_to_the_module(_inlined(main, main.parent))
    if re.search(r"\bchess_core\s*(::|as\b)", masked(program)):
        library = _CRATE_INTRODUCTION.sub("", _inlined(LIB_RS, LIB_RS.parent))
        module = pruned(program, library)
        program += f"\n/// The parts of the chess-core library that this program uses.\n{module}"
    return _formatted(replace_code(program, r'(?<=[^"\n])\n{3,}', lambda _: "\n\n"))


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


def _inlined(file: Path, folder: Path) -> str:
    """The file without its tests, and with each module that it declares written out in place."""
    without_cargo = {
        'env!("CARGO_PKG_VERSION")': f'"{version()}"',
        '#[cfg(feature = "testing")]': "#[cfg(test)]",
    }
    from_cargo = r'\benv!\("+\)|#\[cfg\(feature = "+\)\]'
    source = replace_code(_read(file), from_cargo, lambda text: without_cargo.get(text, text))
    source = without_tests(source)
    code = masked(source)
    if found := _NEEDS_CARGO.search(code):
        raise Fault(f"{file}: cannot bundle `{found[0]}`: a judge has only the one file")
    for declaration in reversed(list(_MODULE_DECLARATION.finditer(code))):
        name, semicolon = declaration[1], declaration.end() - 1
        inner = folder.joinpath(*enclosing_modules(code, semicolon), name)
        files = [path for path in (inner.with_suffix(".rs"), inner / "mod.rs") if path.is_file()]
        if not files:
            raise Fault(f"{file}: found no file for `mod {name};`")
        body = _inlined(files[0], inner)
        source = f"{source[:semicolon]} {{\n{body}}}\n{source[semicolon + 1 :]}"
    return source


def _formatted(source: str) -> str:
    file = scratch() / "bundle.rs"
    file.write_text(source, encoding="utf-8")
    # A configuration beside the file keeps the user's own from changing the bytes.
    file.with_name("rustfmt.toml").write_text('use_small_heuristics = "Max"\n')
    if shutil.which("rustfmt"):  # If it fails, the file is left as it is.
        run_tool(["rustfmt", "--edition=2021", file])
    return file.read_text(encoding="utf-8")


def _read(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig").rstrip() + "\n"
    except UnicodeDecodeError as error:
        raise Fault(f"{file} is not UTF-8; save it as UTF-8") from error
