"""Joins a binary and chess-core into one Rust file."""

import re
from pathlib import Path

from bundling.rust_text import MODULE_DECLARATION, masked, replace_code, without_tests
from localjudge.exiting import Fault

SIZE_LIMIT = 48_000

_OWN_ROOTS = {"std", "core", "self", "super", "crate", "chess_core"}
_NEEDS_CARGO = re.compile(r"\b(?:include\w*|env|option_env)!|#\[path\b|\bextern +crate +\w+")


def single_file(workspace: Path, binary: str) -> str:
    version = re.search(r'^version = (".*")', _read(workspace / "Cargo.toml"), re.MULTILINE)
    if not version:
        raise Fault(f"{workspace / 'Cargo.toml'} has no version")
    crates = workspace / "crates"
    program, *its_modules = _crate(crates / binary / "src" / "main.rs", version[1])
    library = "\n".join(_crate(crates / "chess-core" / "src" / "lib.rs", version[1]))

    # A path from the crate's root means the same in every module and edition.
    its_modules = [_redirected(module, r"(?<!::)\bchess_core::") for module in its_modules]
    library = _redirected(library, r"\bcrate::")
    text = "\n".join(
        [
            f"// Made by scripts/bundle.py from crates/{binary} and crates/chess-core.\n",
            program,
            *its_modules,
            "#[allow(dead_code, unused_imports)] // No one program needs the whole library.",
            f"mod chess_core {{\n{library}}} // mod chess_core\n",
        ]
    )
    if (size := len(text.encode())) >= SIZE_LIMIT:
        raise Fault(f"{binary}.rs would be {size:,} bytes, and must be under {SIZE_LIMIT:,}")
    return text


def _redirected(source: str, path_to_library: str) -> str:
    return replace_code(source, path_to_library, lambda _: "crate::chess_core::")


def _crate(root: Path, version: str, folder: Path | None = None) -> list[str]:
    """The file without its `mod` lines, then each of those modules, from `folder`, written out."""
    source, folder = _prepared(root, version), folder or root.parent
    modules = []
    for found in MODULE_DECLARATION.finditer(masked(source)):
        name = found[1]
        file = next(filter(Path.is_file, [folder / f"{name}.rs", folder / name / "mod.rs"]), None)
        if not file:
            raise Fault(f"{root}: found no file for `mod {name};`")
        body = "\n".join(_crate(file, version, folder / name))
        declaration = source[found.start() : found.end(1)]
        modules.append(f"{declaration} {{\n{body}}} // mod {name}\n")
    source = replace_code(source, MODULE_DECLARATION, lambda _: "")
    return [replace_code(source, r'(?<=[^"\n])\n\n\n', lambda _: "\n\n"), *modules]


def _prepared(file: Path, version: str) -> str:
    source = replace_code(
        without_tests(_read(file)),
        r'\benv!\("+\)',
        lambda call: version if call == 'env!("CARGO_PKG_VERSION")' else call,
    )
    code = masked(source)
    if found := _NEEDS_CARGO.search(code):
        raise Fault(f"{file}: cannot bundle `{found[0]}`: a judge has only the one file")
    own = _OWN_ROOTS.union(re.findall(r"\bmod +(\w+)", code))
    for name in re.findall(r"\buse +(?:::)?([a-z_]\w*)", code):
        if name not in own:
            raise Fault(f"{file}: cannot bundle the outside crate `{name}`: judges have no crates")
    return source.rstrip() + "\n"


def _read(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig").rstrip() + "\n"
    except UnicodeDecodeError as error:
        raise Fault(f"{file} is not UTF-8; save it as UTF-8") from error
