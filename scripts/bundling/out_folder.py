"""The folder that bundles go to. Only what a bundler made is ever replaced or removed there."""

import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from localjudge.support.faults import Fault
from localjudge.support.files import checksum, locked
from localjudge.support.lifetime import scratch

LEDGER = ".bundled.json"
"""The name and checksum of each file made, so that one edited since counts as the user's."""


@contextmanager
def replacing(folder: Path, names: Sequence[str]) -> Iterator[Path]:
    """A place to make these files. Those that get made move to `folder` together.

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
        if not _is_ours(path, ledger):
            raise Fault(f"{path} is not as a bundler made it; move it, or choose another --out")
    for path in paths:
        path.unlink(missing_ok=True)
        ledger.pop(path.name, None)
    _write_ledger(folder / LEDGER, ledger)
    return ledger


def _is_ours(path: Path, ledger: dict[str, str]) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    return checksum(path) == ledger.get(path.name)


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
