"""Which files of a folder may be part of a case."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from localjudge.cases import table
from localjudge.cases.words import blanked, words_in
from localjudge.problem_package import GROUP_SETTINGS, is_a_packages_data, package_at
from localjudge.support.files import is_hidden
from localjudge.support.suffixes import (
    COMPRESSED,
    SOURCE,
    is_a_copy,
    is_neither_source_nor_data,
    suffix_of,
)

# In a package's data/, under their present and their older names.
_VALIDATOR_TESTS = {
    *("invalid_input", "invalid_answer", "invalid_output", "valid_output"),
    *("invalid_inputs", "invalid_answers", "invalid_outputs", "valid_outputs", "bad"),
}
# The like in Polygon and Library Checker, each with the file that marks such a folder.
_OTHER_TOOLS_TESTS = {
    "validator-tests": "../../problem.xml",
    "checker-tests": "../../problem.xml",
    "gen": "info.toml",
}
_PACKAGE_SETTINGS = ("problem.yaml", *GROUP_SETTINGS)


def is_named_as_data(name: str) -> bool:
    if is_hidden(name) or _describes_a_format(name) or is_part_of_a_validator(name):
        return False
    suffix = suffix_of(name)
    if suffix in ("yaml", "yml"):
        # With no word it is settings, unlike input1.yaml.
        return bool(words_in(name)) and os.path.basename(name) not in _PACKAGE_SETTINGS
    if _is_lettered_case(name):
        return True
    return not (suffix in SOURCE or is_a_copy(name) or is_neither_source_nor_data(name))


def may_be_paired(name: str) -> bool:
    """Data, or else NAME.in.md and the like, which with their partner are a case too."""
    if is_named_as_data(name):
        return True
    file = os.path.basename(name).lower()
    return (".in." in file or ".out." in file) and not is_a_copy(name) and not is_hidden(name)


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
    stem, _ = os.path.splitext(name)
    return stem if suffix_of(name) in COMPRESSED else None


def is_validator_test(folder: Path, name: str) -> bool:
    for parent, subfolder in _folders_down_to(folder, name):
        if subfolder in _VALIDATOR_TESTS and is_a_packages_data(parent):
            return True
        if subfolder in _OTHER_TOOLS_TESTS and (parent / _OTHER_TOOLS_TESTS[subfolder]).exists():
            return True
    return False


def is_in_a_workshop(folder: Path, name: str) -> bool:
    """A case there counts, but no other file is worth a fault or a note."""
    for parent, subfolder in _folders_down_to(folder, name):
        if subfolder == "generators" and package_at(parent):
            return True
        if subfolder == "target" and (parent / "Cargo.toml").exists():
            return True
    return False


def _folders_down_to(folder: Path, name: str) -> Iterator[tuple[Path, str]]:
    """Each one that the file is in, as its parent and its own name."""
    for subfolder in name.split("/")[:-1]:
        yield folder, subfolder
        folder = folder / subfolder


def _describes_a_format(name: str) -> bool:
    """Such as input_format.txt."""
    ending = r"(input|output|\bin|\bout)[^/]?(format|spec|specification|description)(\.txt)?\Z"
    return bool(re.search(ending, name.lower()))


def is_part_of_a_validator(name: str) -> bool:
    """Such as a package's output_validators/run."""
    folder = r"(input|output|answer)(_format)?_(validator|visualizer)s?"
    return any(re.fullmatch(folder, part) for part in name.lower().split("/")[:-1])


def _is_lettered_case(name: str) -> bool:
    """Polygon's 01.a is no library, and COCI's x.in.c is no source."""
    return bool(re.fullmatch(r"\d+\.a|.*\.(in|out)\.\w", os.path.basename(name).lower()))
