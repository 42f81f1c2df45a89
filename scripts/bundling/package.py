"""An ICPC/Kattis problem package, with what DOMjudge's importer reads as well."""

import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

from localjudge.cases import Case
from localjudge.rules.package_comparison import PackageComparison
from localjudge.rules.package_settings import first_flags_in
from localjudge.rules.settings_files import Yaml
from localjudge.support.files import is_hidden, names_in
from puzzles import CrateProblem

_STATEMENT = "statement/problem.en.md"
_PACKAGED = ("problem.yaml", "statement", "data", "input_validators", "submissions")


def lacking(problem: CrateProblem) -> list[str]:
    """The files that it would need to be a package."""
    return [name for name in ("problem.yaml", _STATEMENT) if not (problem.folder / name).is_file()]


def file_name(problem: CrateProblem) -> str:
    """Kattis's tools allow only these characters."""
    return re.sub("[^a-z0-9]", "", problem.name.lower()) + ".zip"


def write(problem: CrateProblem, cases: list[Case], accepted: Iterable[Path], target: Path) -> None:
    comparison = problem.rulebook.package_comparison
    assert comparison, "no flag replaces it here"
    packaged = list(_PACKAGED)
    if comparison.validator_folder:
        packaged.append(comparison.validator_folder.name)

    # A judge passes over a case whose files have any other names.
    renamed = {case.input: f"data/{case.name}.in" for case in cases}
    renamed |= {case.expected: f"data/{case.name}.ans" for case in cases}

    files = {f"submissions/accepted/{path.name}": path.read_bytes() for path in accepted}
    for name in names_in(problem.folder):
        if name.split("/")[0] in packaged and not is_hidden(name):
            path = problem.folder / name
            files[renamed.get(path, name)] = path.read_bytes()
    files = _for_domjudge(problem, files) | _flags_beside(cases, comparison) | files

    with zipfile.ZipFile(target, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)  # Undated, so that every run gives the same bytes.
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def _for_domjudge(problem: CrateProblem, files: dict[str, bytes]) -> dict[str, bytes]:
    """The time limit and the statement again, where its importer looks for them."""
    title = Yaml(problem.folder / "problem.yaml").line("name") or problem.name
    return {
        ".timelimit": f"{problem.rulebook.limits.seconds:g}\n".encode(),
        "problem.txt": f"{title}\n\n".encode() + files[_STATEMENT],
    }


def _flags_beside(cases: list[Case], comparison: PackageComparison) -> dict[str, bytes]:
    """DOMjudge applies a testdata.yaml only to the cases in its own folder."""
    copies = {}
    for case in cases:
        flags = first_flags_in(comparison.settings.of_group(case.input.parent))
        if flags and flags.file.name == "testdata.yaml" and not is_hidden(case.name):
            beside = Path("data", case.name).with_name("testdata.yaml")
            copies[str(beside)] = flags.file.read_bytes()
    return copies
