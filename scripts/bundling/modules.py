"""Writes out a Rust file's modules in place."""

import re
from pathlib import Path

from bundling.rust_text import enclosing_modules, without_tests
from localjudge.solutions.rust_scanner import masked
from localjudge.support.faults import Fault

_MODULE_DECLARATION = re.compile(r"\bmod\s+(?:r#)?(\w+)[\s/]*;")  # Comments are masked as /.


def with_its_modules(main: Path) -> str:
    program, _ = inlined(main, main.parent)
    return program


def inlined(file: Path, folder: Path) -> tuple[str, set[Path]]:
    """The file without its tests, with its modules written out in place; and the files it took."""
    source, taken = without_tests(_read(file)), {file.resolve()}
    code = masked(source)
    for declaration in reversed(list(_MODULE_DECLARATION.finditer(code))):
        name, semicolon = declaration[1], declaration.end() - 1
        inner = folder.joinpath(*enclosing_modules(code, semicolon), name)
        files = [path for path in (inner.with_suffix(".rs"), inner / "mod.rs") if path.is_file()]
        if len(files) == 1:  # Otherwise a `cfg` has turned it off, or rustc will object.
            body, more = inlined(files[0], inner)
            source = f"{source[:semicolon]} {{\n{body}}}\n{source[semicolon + 1 :]}"
            taken |= more
    return source, taken


def _read(file: Path) -> str:
    try:
        return file.read_bytes().decode("utf-8-sig").replace("\r\n", "\n").rstrip() + "\n"
    except UnicodeDecodeError as error:
        raise Fault(f"{file} is not UTF-8; save it as UTF-8") from error
