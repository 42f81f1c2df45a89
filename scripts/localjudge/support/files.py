"""People's folders and files, with the links and litter that they have."""

import codecs
import fcntl
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from localjudge.support.faults import Fault

_LITTER = re.compile(
    r"""  (.*/)? (\._ | \.\# | ~\$) [^/]*       # macOS's twin of a file; Emacs's and Office's locks
        | (.*/)? \# [^/]* \#                     # Emacs's autosave
        | .* (~ | \.bak | \.sw[op])              # backups and Vim's swap files
        | .* \W Zone\.Identifier                 # Windows's mark on a download
        | (.*/)? \.(ipynb_checkpoints|history)/.*  # Jupyter's and VS Code's earlier versions
    """,
    re.VERBOSE | re.DOTALL,
)


def names_in(folder: Path, prefix: str = "", above: tuple[Path, ...] = ()) -> Iterator[str]:
    """The path from `folder` of all but folders and litter, at any depth. Links are followed."""
    real = Path(os.path.realpath(folder))
    if any(earlier.is_relative_to(real) for earlier in above):
        raise Fault(f"{folder} is a link to a folder that it is in")
    for name in sorted(os.listdir(folder)):
        if os.path.isdir(f"{folder}/{name}"):
            yield from names_in(folder / name, f"{prefix}{name}/", (*above, real))
        elif not _LITTER.fullmatch(prefix + name):
            yield prefix + name


def names_so_far(folder: str | Path) -> list[str]:
    """As many as can be listed, for when the folder may be missing or be a fault's cause."""
    names = []
    with suppress(Fault, OSError):
        for name in names_in(Path(folder)):
            names.append(name)
    return names


def files_so_far(folder: str | Path) -> list[Path]:
    return [Path(folder, name) for name in names_so_far(folder)]


def visible_names_in(folder: Path) -> list[str]:
    """Of a folder that need not exist."""
    names = names_in(folder) if folder.is_dir() else []
    return [name for name in names if not is_hidden(name)]


def is_hidden(name: str) -> bool:
    return any(part.startswith((".", "__pycache__")) for part in name.split("/"))


def identity(path: str | Path) -> object:
    """The same for every name of one file, whether or not it exists yet."""
    if not os.path.exists(path):
        return os.path.realpath(path)
    status = os.stat(path)
    return status.st_dev, status.st_ino


def checksum(path: Path) -> str:
    from hashlib import sha256  # Slow to import, and judging needs none.

    digest = sha256()
    with path.open("rb") as file:
        while block := file.read(2**16):
            digest.update(block)
    return digest.hexdigest()


def copy_whole(source: Path, target: Path) -> Path:
    """A full disk or a signal leaves the target as it was, and never half written."""
    real = Path(os.path.realpath(target))
    unfinished = real.with_name(f".unfinished-{os.getpid()}~")  # Litter, should it ever be left.
    try:
        shutil.copyfile(source, unfinished)
        with suppress(OSError):  # The target may be new, or its file system have no permissions.
            shutil.copymode(real, unfinished)
        unfinished.replace(real)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from error
    finally:
        with suppress(OSError):
            unfinished.unlink()
    return target


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Other threads or runs may be using the folder, as under `make -j`."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def require_distinct(expected: Path, actual: Path) -> None:
    if os.path.samefile(expected, actual):
        raise Fault(f"{actual} is the expected file itself, so comparing it would prove nothing")


def require_plain(path: Path) -> Path:
    if not path.is_file():
        raise Fault(f"{path} is a broken link or not a plain file")
    return path


def require_utf8(path: Path) -> Path:
    if is_utf16(path):
        raise Fault(f"{path} is UTF-16; save it as UTF-8")
    return path


def is_utf16(path: Path) -> bool:
    return start_of(path, 2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def is_compiled(path: Path) -> bool:
    """Whether it is an executable for Linux or macOS. One that cannot be read does not count."""
    if not os.access(path, os.R_OK):
        return False
    return start_of(path, 4) in (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


def start_of(path: Path, size: int) -> bytes:
    """Nothing, unless it is a plain file."""
    if not os.path.isfile(path):
        return b""
    with open(path, "rb", buffering=0) as file:
        return file.read(size)


def ends_of(path: Path, size: int) -> bytes:
    """So many bytes of each end, with `...` for any between. Nothing, unless it is a plain file."""
    if not os.path.isfile(path) or path.stat().st_size <= 2 * size:
        return start_of(path, 2 * size)
    with open(path, "rb") as file:
        start = file.read(size)
        file.seek(-size, os.SEEK_END)
        return start + b"..." + file.read(size)


def has_match(path: Path, pattern: bytes) -> bool:
    """It holds only a block of the file at a time, so a match must be under 4 KB long."""
    text = b"\n"  # The first byte is never searched. It only tells `^` whether a line starts.
    with path.open("rb") as file:
        while block := file.read(2**16):
            text = text[-(2**12) :] + block
            if re.compile(pattern).search(text, pos=1):
                return True
    return False
