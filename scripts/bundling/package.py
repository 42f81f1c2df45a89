"""A problem's folder as one zip, with what DOMjudge's importer reads as well as Kattis's tools."""

import re
import zipfile
from pathlib import Path

from localjudge.exiting import Fault
from localjudge.folders import names_in

_PACKAGED = ("problem.yaml", "statement", "data", "input_validators", "submissions")


def write_package(folder: Path, accepted: list[Path], target: Path) -> None:
    files = {f"submissions/accepted/{path.name}": path.read_bytes() for path in accepted}
    for name in names_in(folder):
        parts = name.split("/")
        if parts[0] in _PACKAGED and not any(part.startswith((".", "__")) for part in parts):
            files[name] = (folder / name).read_bytes()

    title, time_limit = (_setting(folder / "problem.yaml", key) for key in ("name", "time_limit"))
    files[".timelimit"] = time_limit + b"\n"
    files["problem.txt"] = title + b"\n\n" + (folder / "statement" / "problem.en.md").read_bytes()
    # DOMjudge applies comparison flags only to the cases in their own folder.
    for group in {name.rpartition("/")[0] for name in files if re.match(r"data/.*\.in$", name)}:
        files.setdefault(f"{group}/testdata.yaml", (folder / "data/testdata.yaml").read_bytes())

    with zipfile.ZipFile(target, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)  # Undated, so that every run gives the same bytes.
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def _setting(file: Path, key: str) -> bytes:
    if not (found := re.search(rf"(?m)^ *{key}: *([^#\r\n]+)".encode(), file.read_bytes())):
        raise Fault(f"{file} has no {key}")
    return found[1].strip()
