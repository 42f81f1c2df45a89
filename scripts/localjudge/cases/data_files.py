"""Which files of a folder may be part of a case."""

import os
import re
from pathlib import Path

from localjudge.cases import table
from localjudge.cases.words import blanked, words_in
from localjudge.support.files import is_hidden
from localjudge.support.suffixes import COPIES, NEITHER_SOURCE_NOR_DATA, SOURCE

# Folders of a package, each with the file that marks that kind of package.
VALIDATOR_TESTS = {
    "invalid_(input|answer|output)|valid_output": "../../problem.yaml",
    "(validator|checker)-tests": "../../../problem.xml",
    "gen": "../info.toml",
}
# A case in one of these counts, but no other file is worth a fault or a note.
WORKSHOPS = {"generators": "../problem.yaml", "target": "../Cargo.toml"}

_NOT_DATA = re.compile(
    rf"""  (.*/)? (?! \d+\.a\Z | .*\.(in|out)\.\w\Z )  # 01.a is no library, and x.in.c no source
           (?! .*/) ({NEITHER_SOURCE_NOR_DATA} | .*\.({SOURCE}|{COPIES}))
         | .* (input|output|\bin|\bout) [^/]? (format|spec|specification|description) (\.txt)?
         | (.*/)? (input|output|answer)(_format)?_(validator|visualizer)s? /.*
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


def is_named_as_data(name: str) -> bool:
    if name.lower().endswith((".yaml", ".yml")) and not words_in(name):  # Unlike input1.yaml.
        return False
    return not is_hidden(name) and not _NOT_DATA.fullmatch(name)


def may_be_paired(name: str) -> bool:
    """Data, or else NAME.in.md and the like, which with their partner are a case too."""
    if is_named_as_data(name):
        return True
    is_a_copy = re.search(rf"(?i)\.({COPIES})\Z", name)
    return (
        bool(re.search(r"(?i)\.(in|out)\.[^/]+\Z", name)) and not is_a_copy and not is_hidden(name)
    )


def may_be_case_file(name: str, among_cases: bool) -> bool:
    """Whether a file of this name could be a case's input or answer, if it had a partner.

    Away from cases, a word is not enough unless it is in the ending, or is all that there is.
    So 1.dat, x.in.1 and in1 count anywhere, but read_input.odin and output.xml do not.
    """
    if table.fits(name):
        return True
    if not words_in(name):
        return False
    _, dot, ending = os.path.basename(name).partition(".")
    has_other_letters = any(char.isalpha() for char in blanked(name))
    return among_cases or bool(words_in(dot + ending)) or not has_other_letters


def unpacked_name(name: str) -> str | None:
    """2.in for 2.in.gz, and None for a file that is not compressed."""
    stem, suffix = os.path.splitext(name)
    return stem if suffix.lower() in (".gz", ".bz2", ".xz", ".zst", ".zip", ".7z", ".rar") else None


def is_inside(marked_folders: dict[str, str], folder: Path, name: str) -> bool:
    parts = name.split("/")[:-1]
    return any(
        re.fullmatch(pattern, part) and folder.joinpath(*parts[:depth], mark).exists()
        for depth, part in enumerate(parts, 1)
        for pattern, mark in marked_folders.items()
    )
