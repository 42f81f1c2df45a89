"""Which Rust files are parts of others, going by their code and never by a comment or string."""

import os
import re
from pathlib import Path

from localjudge.solutions.rust_scanner import files_named_by_path, masked
from localjudge.support.files import start_of
from localjudge.support.text import decoded

_MODULE = r"\bmod\s+(?:r#)?(\w+)[\s/]*([;{])"  # Comments are masked as /.


def modules_among(files: list[Path]) -> set[Path]:
    """Those that another of them declares or includes."""
    used = set[str]()
    for file in files:
        its_own = {os.path.abspath(path) for path in _possible_modules(file)}
        used |= its_own - {os.path.abspath(file)}
    return {file for file in files if os.path.abspath(file) in used}


def has_main(file: Path) -> bool:
    return bool(re.search(r"\bfn\s+main\b", masked(_text_of(file))))


def _possible_modules(file: Path) -> list[Path]:
    """Every path where one of its modules could be."""
    text = _text_of(file)
    paths = [file.parent / name for name in files_named_by_path(text)]
    homes = [file.parent, file.with_suffix("")]
    for name, ending in re.findall(_MODULE, masked(text)):
        if ending == "{":  # What is declared later may be inside this block.
            inner = [home / name for home in homes if (home / name).is_dir()]
            homes.extend(inner)
            continue
        for home in homes:
            paths.extend([home / f"{name}.rs", home / name / "mod.rs"])
    return paths


def _text_of(file: Path) -> str:
    return decoded(start_of(file, 2**20))
