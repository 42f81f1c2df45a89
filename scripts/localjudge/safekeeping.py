"""Keeps the cases safe from the programs that run beside them."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from localjudge.escaping import shell_path
from localjudge.exiting import Fault, stopping

_BLOCK = 2**16


class _Copy(NamedTuple):
    stamp: object
    extent: range
    """Its bytes in the one file that holds every copy."""


@contextmanager
def kept_safe(files: Iterable[Path]) -> Iterator[None]:
    """However the run ends, put back each file that changed. Then no verdict stands."""
    with tempfile.TemporaryFile() as store:
        copies = {path: _copy(path, store) for path in dict.fromkeys(files) if os.path.isfile(path)}
        try:
            yield
        finally:
            changed = [path for path, copy in copies.items() if _stamp(path) != copy.stamp]
            if changed:
                stopping.set()
                for path in changed:
                    _put_back(path, copies[path], store)
                raise Fault(
                    "a case changed during the run; a solution must write only to standard output",
                    [f"put back: {shell_path(path)}" for path in changed],
                )


def _stamp(path: Path) -> object:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _copy(path: Path, store: IO[bytes]) -> _Copy:
    stamp, start = _stamp(path), store.tell()
    with open(path, "rb", buffering=0) as file:
        while block := file.read(_BLOCK):
            store.write(block)
    return _Copy(stamp, range(start, store.tell()))


def _put_back(path: Path, copy: _Copy, store: IO[bytes]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    store.seek(copy.extent.start)
    with path.open("wb") as file:
        for start in copy.extent[::_BLOCK]:
            file.write(store.read(min(_BLOCK, copy.extent.stop - start)))
