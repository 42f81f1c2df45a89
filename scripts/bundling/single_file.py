"""Joins a program and what it uses of chess-core into one Rust file."""

import re
import shutil
from pathlib import Path

from bundling.pruning import pruned
from bundling.rust_text import enclosing_modules, masked, replace_code, without_tests
from localjudge.running.programs import run_tool
from localjudge.support.faults import Fault
from localjudge.support.lifetime import scratch
from localjudge.support.text import excerpt

_NEEDS_CARGO = re.compile(r"\b(?:include\w*|env|option_env)!|#\[path\b")
_MODULE_DECLARATION = re.compile(r"\bmod\s+(?:r#)?(\w+)[\s/]*;")  # Comments are masked as /.


def single_file(workspace: Path, main: Path) -> str:
    manifest = workspace / "Cargo.toml"
    if not (version := re.search(r'(?m)^version = "(.*)"', _read(manifest))):
        raise Fault(f"{manifest} has no version")
    lib = workspace / "crates" / "chess-core" / "src" / "lib.rs"
    program, library = (_inlined(root, root.parent, version[1]) for root in (main, lib))
    _require_compiles(main, lib, version[1])

    naming_it = r"(?:#\[macro_use\]\s*)?\b(?:extern crate|use) chess_core;"
    program = replace_code(program, naming_it, lambda _: "")
    # Inside a module, only a path from the crate's root means the same in every edition.
    first_module = re.search(r"\bmod \w+\s*\{", masked(program))
    start = first_module.start() if first_module else len(program)
    path = r"(?<![\w:])(?:::)?chess_core(?=::| as )"
    top = replace_code(program[:start], path, lambda _: "chess_core")
    program = top + _redirected(program[start:], path)

    if "chess_core" in masked(program):
        module = pruned(program, _redirected(_as_module(library), r"\bcrate(?=::)"))
        program += f"\n/// The parts of the chess-core library that this program uses.\n{module}"
    return _formatted(replace_code(program, r'(?<=[^"\n])\n{3,}', lambda _: "\n\n"))


def _require_compiles(main: Path, lib: Path, version: str) -> None:
    """As the crates that they are, so that a message points at the author's own lines."""
    folder = scratch()
    rustc = ["env", f"CARGO_PKG_VERSION={version}", "rustc", "--edition=2021", "--emit=metadata"]
    rustc += ["--cap-lints=allow", f"--out-dir={folder}"]
    for source, options in (
        (lib, ["--crate-name=chess_core", "--crate-type=lib"]),
        (main, ["--crate-name=solution", f"--extern=chess_core={folder}/libchess_core.rmeta"]),
    ):
        compiled, said = run_tool([*rustc, *options, "--", source])
        if not compiled:
            raise Fault(f"{source} did not compile", excerpt(said, 40))


def _inlined(file: Path, folder: Path, version: str) -> str:
    """The file without its tests, and with each module that it declares written out in place."""
    without_cargo = {
        'env!("CARGO_PKG_VERSION")': f'"{version}"',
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
        body = _inlined(files[0], inner, version)
        source = f"{source[:semicolon]} {{\n{body}}}\n{source[semicolon + 1 :]}"
    return source


def _as_module(library: str) -> str:
    """Without the crate's introduction or the links in its comments, which may lead nowhere now."""
    library = re.sub(r"\A(?://!.*\n)*\n*", "", library)
    return re.sub(
        r"(?m)^ *//[/!].*",
        lambda comment: re.sub(r"\[(`[\w:]+`)\](?:\([\w:]+\))?", r"\1", comment[0]),
        library,
    )


def _redirected(source: str, path_to_library: str) -> str:
    return replace_code(source, path_to_library, lambda _: "crate::chess_core")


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
