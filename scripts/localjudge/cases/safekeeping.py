"""Keeps the cases safe while programs run beside them."""

import filecmp
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from localjudge.support.faults import Fault, warn
from localjudge.support.files import identity, start_of
from localjudge.support.lifetime import scratch, scratch_copy, stopping, uninterrupted
from localjudge.support.text import shell_path

_CHANGED = "a case changed during the run, so no verdict stands"


@contextmanager
def kept_safe(files: Iterable[Path]) -> Iterator[None]:
    """However the run ends, a file that changed survives in both versions, and no verdict does."""
    stamps = {path: _stamp(path) for path in files if os.path.isfile(path)}
    copies = {path: _copy(path) for path in stamps}
    try:
        yield
    finally:
        touched = [path for path in stamps if _stamp(path) != stamps[path]]
        # By identity, since links may give one file several names.
        changed = {identity(path): path for path in touched if _differs(path, copies[path])}
        if changed:
            whereabouts = []
            with uninterrupted():
                for path in changed.values():
                    whereabouts += _keep_both(path, copies[path])
            if not stopping.is_set():
                raise Fault(_CHANGED, whereabouts)
            warn(_CHANGED, whereabouts)  # After a fault, the script might go on despite Ctrl-C.


def backed_up(path: Path) -> Path:
    """A copy beside the file. The ~ makes it a backup, which is never taken for a case."""
    names = (Path(f"{path}.changed-{number}~") for number in count(1))
    unused = next(name for name in names if not os.path.lexists(name))
    return Path(shutil.copy(path, unused))


def _stamp(path: Path) -> object:
    """A program can restore a file's date, but not the time of its last change, ctime."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _copy(path: Path) -> bytes | Path:
    """A tiny file stays in memory, since making a file for each would add a tenth to a run."""
    if path.stat().st_size <= 4096:
        return path.read_bytes()
    return scratch_copy(path)


def _differs(path: Path, copy: bytes | Path) -> bool:
    if not path.is_file():
        return True
    if isinstance(copy, bytes):
        return start_of(path, len(copy) + 1) != copy
    return not filecmp.cmp(path, copy, shallow=False)


def _keep_both(path: Path, copy: bytes | Path) -> list[str]:
    """Says where each is. Either a program or a person may have made the change."""
    if isinstance(copy, bytes):
        content = copy
        copy = scratch() / "copy"
        copy.write_bytes(content)
    changed = "it had been removed"
    try:
        if path.exists():
            changed = f"the changed version is {shell_path(backed_up(path))}"
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(copy, path)
    except OSError as error:
        lasting = tempfile.mkdtemp(dir=Path(tempfile.gettempdir()).parent)
        earlier = shell_path(Path(shutil.move(copy, Path(lasting, path.name))))
        failure = f"could not be put back: {shell_path(path)} ({error.strerror})"
        return [failure, f"  the earlier version is {earlier}"]
    return [f"put back: {shell_path(path)}", f"  {changed}"]
