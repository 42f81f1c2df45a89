"""Which files of a folder may be part of a case."""

import re
from pathlib import Path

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
         | .* (in|out)put[^/]?(format|spec|specification|description) (\.txt)?
         | (?! .*(in|out)put) .*\.ya?ml                # settings, unlike input1.yaml
         | (.*/)? (input|output|answer)(_format)?_(validator|visualizer)s? /.*
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


def is_named_as_data(name: str) -> bool:
    return not is_hidden(name) and not _NOT_DATA.fullmatch(name)


def is_inside(marked_folders: dict[str, str], folder: Path, name: str) -> bool:
    parts = name.split("/")[:-1]
    return any(
        re.fullmatch(pattern, part) and folder.joinpath(*parts[:depth], mark).exists()
        for depth, part in enumerate(parts, 1)
        for pattern, mark in marked_folders.items()
    )
