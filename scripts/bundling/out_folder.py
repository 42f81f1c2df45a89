"""The folder that bundles go to. Only what a bundler made is ever replaced or removed there."""

import json
import os
import shutil
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from localjudge.support.faults import Fault
from localjudge.support.files import checksum, locked
from localjudge.support.lifetime import scratch

LEDGER = ".bundled.json"
"""The name and checksum of each file made, so that one edited since counts as the user's."""

# The first release, f2060b4, kept no ledger. Its text files have these checksums, and its
# packages and executables are known by their form.
_FIRST_RELEASE = {
    "back-to-8-queens.rs": "cf2244c4810c9e0057e7ed5a5557c5ee2197b7a1d01ecd19a76ec891b1628dfa",
    "dancing-queens.rs": "789cd6a04b7a39d7d4ee279e85a4fcd0529b78133b3c7a256ed66d20c64e1690",
    "pawn-brotherhood.rs": "aed74a16bf98bf5d9d98dd6c2275cb03af84f12594dce2177d5cf36bedf53d13",
    "dancing-queens.py": "674043ce2718fde02cee8355efee57937f10c548068f4001350198a66000fe85",
    "pawn-brotherhood.py": "ebca70715d98bda8c9917ff83337207054e7342467d61b7b9a20b89c6ac7e334",
    "back-to-8-queens.c": "58c1ba02a070132c79eaf547fd08e325e9b398743ab7703630c543604ebafa05",
}


@contextmanager
def replacing(folder: Path, names: Sequence[str]) -> Iterator[Path]:
    """A place to make these files. They move to `folder` together, or not at all.

    An earlier run's go first, so that none looks ready after a failure.
    """
    if folder.exists():
        with locked(folder):
            _remove(folder, names)
    workshop = scratch()
    yield workshop

    made = {name: checksum(workshop / name) for name in names if (workshop / name).exists()}
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        _write_ledger(folder / LEDGER, _remove(folder, names) | made)
        try:
            for name in made:
                shutil.copy(workshop / name, folder / name)
        except BaseException:
            for name in made:
                (folder / name).unlink(missing_ok=True)
            raise


def _remove(folder: Path, names: Sequence[str]) -> dict[str, str]:
    """Returns what is left of the ledger."""
    ledger = _read_ledger(folder / LEDGER)
    paths = [folder / name for name in names]
    for path in filter(os.path.lexists, paths):
        if path.is_symlink() or not path.is_file() or not _is_ours(path, ledger):
            raise Fault(f"{path} is not as a bundler made it; move it, or choose another --out")
    for path in paths:
        path.unlink(missing_ok=True)
        ledger.pop(path.name, None)
    _write_ledger(folder / LEDGER, ledger)
    return ledger


def _is_ours(path: Path, ledger: dict[str, str]) -> bool:
    if path.name in ledger:
        return checksum(path) == ledger[path.name]
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as package:
            undated = {entry.date_time for entry in package.infolist()} == {(1980, 1, 1, 0, 0, 0)}
            bundles = (package.read(name) for name in package.namelist() if name.endswith(".rs"))
            return undated and any(b"// Made by scripts/bundle.py" in text for text in bundles)
    content = path.read_bytes()
    if content.startswith(b"\x7fELF"):
        marks = b"[--strict] [--explain] [FILE]", f"{path.name}.rs".encode()
        return all(mark in content for mark in marks) and b".symtab" not in content
    return checksum(path) == _FIRST_RELEASE.get(path.name)


def _read_ledger(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes())) if path.exists() else {}
    except (ValueError, TypeError) as error:
        raise Fault(f"{path} is damaged; delete it and the bundles beside it") from error


def _write_ledger(path: Path, ledger: dict[str, str]) -> None:
    if ledger:
        path.write_text(json.dumps(ledger, indent=2, sort_keys=True) + "\n")
    else:
        path.unlink(missing_ok=True)
