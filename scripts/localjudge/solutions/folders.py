"""Which files of a folder are solutions."""

import os
import re
from pathlib import Path

from localjudge.cases.layouts import cases_with_answer, cases_with_input
from localjudge.solutions import cargo
from localjudge.solutions.languages import language_of
from localjudge.support.faults import Fault
from localjudge.support.files import is_compiled, is_hidden, names_in, start_of

_NOT_SOURCE = re.compile(
    r"""  readme | licen[cs]e | copying | makefile | thumbs\.db
        | .*\.(md | txt | rst | tex | pdf | html? | docx? | odt | rtf | xlsx? | csv | log)
        | .*\.(png | jpe?g | gif | svg | json | ya?ml | toml | xml | ini | lock | iml)
        | .*\.(h | hh | hpp | hxx | gch | o | obj | a | so | dll | exe | pdb | class | jar | pyc)
    """,
    re.VERBOSE | re.IGNORECASE,
)


def solutions_in(folder: str) -> list[str]:
    top = Path(folder)
    names = [name for name in names_in(top) if not is_hidden(name)]
    names = _without_modules(top, _with_packages_as_binaries(top, names))
    names = [name for name in names if _may_be_source(top / name)]
    if not names:
        raise Fault(f"{folder} holds no solutions")
    return [os.path.join(folder, name) for name in names]


def _may_be_source(file: Path) -> bool:
    """A suffix that is not known may be a language's, and its contestant must not just vanish."""
    if language_of(file):
        return True
    is_a_case_file = cases_with_input(file.name) or cases_with_answer(file.name)
    return not (is_a_case_file or _NOT_SOURCE.fullmatch(file.name) or is_compiled(file))


def _with_packages_as_binaries(top: Path, names: list[str]) -> list[str]:
    """Of a Cargo package only its binaries are left, or its Rust files if Cargo knows of none."""
    packages = [
        name.removesuffix("Cargo.toml") for name in names if Path(name).name == "Cargo.toml"
    ]

    def stays(name: str) -> bool:
        around = [package for package in packages if name.startswith(package)]
        if not around:
            return True
        if not name.endswith(".rs") or any(name.startswith(f"{p}target/") for p in around):
            return False
        targets = cargo.readable_targets((top / max(around, key=len)).resolve())
        target = targets.get((top / name).resolve())
        return target.kind == "bin" if target else not targets

    return list(filter(stays, names))


def _without_modules(top: Path, names: list[str]) -> list[str]:
    """A Rust file without a `main` is still a failed solution, unless it is a part of another."""
    texts = {name: start_of(top / name, 2**20) for name in names if name.endswith(".rs")}
    declared = re.findall(rb'\bmod\s+(\w+)\s*;|(\w+)\.rs"', b"".join(texts.values()))
    parts = {"lib", "mod", *(b"".join(either).decode() for either in declared)}

    def is_a_module(name: str) -> bool:
        return name in texts and Path(name).stem in parts and b"fn main" not in texts[name]

    return [name for name in names if not is_a_module(name)]
