"""An ICPC/Kattis problem package, with what DOMjudge's importer reads as well."""

import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

from localjudge.problem import Problem
from localjudge.problem_yaml import package_limits, package_title
from localjudge.support.files import is_hidden, names_in

_STATEMENT = "statement/problem.en.md"
_PACKAGED = ("problem.yaml", "statement", "data", "input_validators", "submissions")


def lacking(problem: Problem) -> list[str]:
    """The files that it would need to be a package."""
    return [name for name in ("problem.yaml", _STATEMENT) if not (problem.folder / name).is_file()]


def file_name(problem: Problem) -> str:
    """Kattis's tools allow only these characters."""
    return re.sub("[^a-z0-9]", "", problem.name.lower()) + ".zip"


def write(problem: Problem, accepted: Iterable[Path], target: Path) -> None:
    files = {f"submissions/accepted/{path.name}": path.read_bytes() for path in accepted}
    for name in names_in(problem.folder):
        if name.split("/")[0] in _PACKAGED and not is_hidden(name):
            files[name] = (problem.folder / name).read_bytes()
    files = _for_domjudge(problem, files) | files

    with zipfile.ZipFile(target, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)  # Undated, so that every run gives the same bytes.
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def _for_domjudge(problem: Problem, files: dict[str, bytes]) -> dict[str, bytes]:
    """The time limit, the statement and the comparison again, where its importer looks for them."""
    problem_yaml = problem.folder / "problem.yaml"
    limits, _ = package_limits(problem_yaml)
    title = package_title(problem_yaml) or problem.name
    added = {
        ".timelimit": f"{limits.seconds:g}\n".encode(),
        "problem.txt": f"{title}\n\n".encode() + files[_STATEMENT],
    }
    # It applies comparison flags only to the cases in their own folder.
    if "data/testdata.yaml" in files:
        for name in files:
            if name.startswith("data/") and name.endswith(".in"):
                added[f"{name.rpartition('/')[0]}/testdata.yaml"] = files["data/testdata.yaml"]
    return added
