"""Joins a program and what it uses of chess-core into one Rust file."""

import re
import shutil
from pathlib import Path

from bundling.pruning import pruned
from bundling.rust_text import MODULE_DECLARATION, masked, replace_code, without_tests
from localjudge.escaping import excerpt
from localjudge.exiting import Fault, scratch
from localjudge.running.programs import run_tool

_NEEDS_CARGO = re.compile(r"\b(?:include\w*|env|option_env)!|#\[path\b")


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
    """The file without its tests, then each module that it declares, from `folder`, written out."""
    source = replace_code(
        without_tests(_read(file)),
        r'\benv!\("+\)',
        lambda call: f'"{version}"' if call == 'env!("CARGO_PKG_VERSION")' else call,
    )
    if found := _NEEDS_CARGO.search(masked(source)):
        raise Fault(f"{file}: cannot bundle `{found[0]}`: a judge has only the one file")
    modules: list[str] = []
    for found in reversed(list(MODULE_DECLARATION.finditer(masked(source)))):
        name, declaration = found[1], source[found.start() : found.end(1)]
        files = [folder / f"{name}.rs", folder / name / "mod.rs"]
        if not (its_file := next(filter(Path.is_file, files), None)):
            raise Fault(f"{file}: found no file for `mod {name};`")
        module = f"{declaration} {{\n{_inlined(its_file, folder / name, version)}}}\n"
        stays = "macro_use" in declaration  # A macro must come before its use.
        source = source[: found.start()] + module * stays + source[found.end() :]
        modules[:0] = [] if stays else [module]
    return "\n".join([source, *modules])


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
    (file := scratch() / "bundle.rs").write_text(source, encoding="utf-8")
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
