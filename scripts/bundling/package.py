"""An ICPC/Kattis problem package, with what DOMjudge's importer reads as well."""

import json
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

from localjudge.cases import Case
from localjudge.rules.package_comparison import PackageComparison
from localjudge.rules.package_settings import KEYS_FOR_FLAGS, PackageSettings, first_flags_in
from localjudge.rules.settings_files import Ini, Yaml
from localjudge.support.faults import Fault
from localjudge.support.files import is_hidden, visible_names_in
from localjudge.support.text import shell_path
from puzzles import CrateProblem

_STATEMENT = "statement/problem.en.md"
_PACKAGED = ("problem.yaml", "statement", "attachments", "data", "input_validators", "submissions")
_VERSION = "2023-07-draft"
_STRICT = b"output_validator_flags: case_sensitive space_change_sensitive\n"


def lacking(problem: CrateProblem) -> list[str]:
    """The files that it would need to be a package."""
    return [name for name in ("problem.yaml", _STATEMENT) if not (problem.folder / name).is_file()]


def file_name(problem: CrateProblem) -> str:
    """Kattis's tools allow only these characters."""
    return re.sub("[^a-z0-9]", "", problem.name.lower()) + ".zip"


def write(problem: CrateProblem, cases: list[Case], accepted: Iterable[Path], target: Path) -> None:
    comparison = problem.rulebook.package_comparison
    assert comparison, "no flag replaces it here"
    _require_flags_in_their_places(comparison.settings)
    packaged = list(_PACKAGED)
    if comparison.validator_folder:
        packaged.append(comparison.validator_folder.name)

    # A judge passes over a case whose files have any other names.
    renamed = {case.input: f"data/{case.name}.in" for case in cases}
    renamed |= {case.expected: f"data/{case.name}.ans" for case in cases}

    files = {f"submissions/accepted/{path.name}": path.read_bytes() for path in accepted}
    for name in visible_names_in(problem.folder):
        if name.split("/")[0] in packaged:
            path = problem.folder / name
            files[renamed.get(path, name)] = path.read_bytes()
    files = _for_domjudge(problem, files) | _flags_beside(cases, comparison) | files
    if not comparison.more_than_limits:
        files |= _made_strict(cases, files)
    if _needs_a_version(comparison.settings):
        files["problem.yaml"] = _with_a_version(comparison.settings.problem_yaml, problem.name)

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
            copies[_settings_beside(case)] = flags.file.read_bytes()
    return copies


def _made_strict(cases: list[Case], files: dict[str, bytes]) -> dict[str, bytes]:
    """Each testdata.yaml, with flags. Without them, other judges ignore letter case and spacing."""
    beside_cases = {_settings_beside(case) for case in cases if not is_hidden(case.name)}
    strict = {}
    for name in {"data/testdata.yaml", *beside_cases}:
        strict[name] = files[name] + b"\n" + _STRICT if name in files else _STRICT
    return strict


def _settings_beside(case: Case) -> str:
    return str(Path("data", case.name).with_name("testdata.yaml"))


def _needs_a_version(settings: PackageSettings) -> bool:
    """With none it is read as legacy, which has no `time_limit` and no output_validator/."""
    if settings.problem_yaml.mentions("problem_format_version"):
        return False
    has_a_time_limit = "time_limit" in settings.problem_yaml.keys_under("limits")
    return has_a_time_limit or settings.package.has_validator_folder


def _with_a_version(problem_yaml: Yaml, name: str) -> bytes:
    """That version demands a name, and has lost the key `validation`."""
    if "validation" in problem_yaml.values:
        cause = f"the zip's format, {_VERSION}, has no key validation"
        advice = "remove it, and keep any validator in output_validator/"
        raise Fault(f"{shell_path(problem_yaml.path)}: {cause}; {advice}")
    lines = [f"problem_format_version: {_VERSION}"]
    if "name" not in problem_yaml.values:
        lines.append(f"name: {json.dumps(name)}")  # In quotes, or a name such as no is no text.
    return problem_yaml.with_lines_first(lines)


def _require_flags_in_their_places(settings: PackageSettings) -> None:
    """Here they count under any key in any file, but problemtools would pass over these."""
    misplaced: list[tuple[Yaml | Ini, str]] = [(settings.ini, key) for key in KEYS_FOR_FLAGS]
    misplaced.append((settings.problem_yaml, "output_validator_flags"))
    misplaced.append((settings.problem_yaml, "output_validator_args"))
    if _needs_a_version(settings):
        misplaced.append((settings.problem_yaml, "validator_flags"))
    for in_data in settings.in_data():
        misplaced.append((in_data, "validator_flags"))
        if in_data.path.name != "testdata.yaml":
            misplaced.append((in_data, "output_validator_flags"))
        if not settings.has_format_from("2025-09"):
            misplaced.append((in_data, "output_validator_args"))

    for file, key in misplaced:
        if file.words(key):
            cause = f"problemtools does not read {key} there"
            advice = "for the zip, give the flags as output_validator_flags in data/testdata.yaml"
            raise Fault(f"{shell_path(file.path)}: {cause}; {advice}")
