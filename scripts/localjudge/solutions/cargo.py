"""Runs Cargo, and sees that what it builds comes from the files as they are now."""

import json
import shutil
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from localjudge.running.programs import Command, run_tool
from localjudge.solutions.compiling import CompileError, files_read, require_linker
from localjudge.support.lifetime import scratch
from localjudge.support.text import excerpt

FAILED = "cargo could not build the package"
Message = dict[str, Any]

_one_build_at_a_time = Lock()
_built_in_this_run = set[str]()


class Target(NamedTuple):
    """A binary or an example."""

    name: str
    kind: str
    edition: str
    rank: int
    """0 for the package's `default-run`, 1 if it needs no features, and more if it does."""
    flags: list[str]
    place: list[str]
    """The flags that say where it is built."""


class PackageError(CompileError):
    """Cargo failed before it came to the program's own files."""


class Reply(NamedTuple):
    succeeded: bool
    messages: list[Message]
    errors: bytes
    """Without the warnings, which could crowd them out."""


def ask(command: list[str], folder: Path) -> Reply:
    """It runs in the package's folder, to find the package's own settings and toolchain."""
    succeeded, said = run_tool(["cargo", *command, "--quiet", "--color=never"], folder=folder)
    messages, errors = [], b""
    for line in said.splitlines(keepends=True):
        message: Message = {}
        with suppress(ValueError):  # A procedural macro may print anything.
            message = json.loads(line) if line.startswith(b'{"') else {}
        if not message:
            errors += line
            continue
        messages.append(message)
        if _is_an_error(message):
            errors += message["message"]["rendered"].encode()
    return Reply(succeeded, messages, errors)


def build(folder: Path, target: Target) -> Command:
    command = ["build", "--release", "--message-format=json", *target.flags, *target.place]
    # The executable is copied at once, since another package's `a` may be built to the same path.
    with _one_build_at_a_time:
        reply = ask(command, folder)
        if stale := {f"--package={package}" for package in _stale_packages(reply)}:
            cleaned = ask(["clean", "--release", *stale, *target.place], folder)
            reply = ask(command, folder) if cleaned.succeeded else cleaned
        _built_in_this_run.update(a["filenames"][0] for a in _local(reply) if not a["fresh"])
        if reply.succeeded:
            return [shutil.copy(_executable(reply), scratch())]
    require_linker(reply.errors)
    culprits = [message["target"] for message in reply.messages if _is_an_error(message)]
    is_its_own = any((c["name"], c["kind"]) == (target.name, [target.kind]) for c in culprits)
    raise (CompileError if is_its_own else PackageError)(FAILED, excerpt(reply.errors, 40))


def _is_an_error(message: Message) -> bool:
    return message.get("reason") == "compiler-message" and message["message"]["level"] == "error"


def _local(reply: Reply) -> list[Message]:
    """What was built, or found fresh, from the user's own folders."""
    artifacts = [m for m in reply.messages if m.get("reason") == "compiler-artifact"]
    return [artifact for artifact in artifacts if "path+file:" in artifact["package_id"]]


def _executable(reply: Reply) -> Path:
    return next(Path(made["executable"]) for made in _local(reply) if made["executable"])


def _stale_packages(reply: Reply) -> Iterator[str]:
    """Cargo goes by modification times, which `mv`, `unzip` and `cp -p` can set back."""
    for artifact in _local(reply):
        file = artifact["filenames"][0]
        if artifact["fresh"] and file not in _built_in_this_run:
            # Cargo lists the files that it read only after a success, and not a build script's.
            is_listed = reply.succeeded and artifact["target"]["kind"] != ["custom-build"]
            if not is_listed or _has_backdated_source(Path(file), _executable(reply)):
                yield artifact["package_id"].split()[0]  # Older Cargos give "NAME VERSION (URL)".


def _has_backdated_source(artifact: Path, executable: Path) -> bool:
    """Whether a source is dated before the artifact, but may have come to its path since."""
    try:
        built, sources = artifact.stat().st_mtime_ns, files_read(executable.with_suffix(".d"))
        return any(s.stat().st_mtime_ns <= built <= _arrival(s, executable.parent) for s in sources)
    except OSError:
        return True


@cache
def _arrival(path: Path, output_folder: Path) -> int:
    """By change times, which cannot be set back. Moving a folder changes no file in it, so the
    folders count too, up to the one that holds Cargo's output as well."""
    if output_folder.is_relative_to(path):
        return 0
    ways_in = [path.parent, path.resolve()] if path.is_symlink() else [path.parent]
    return max(path.lstat().st_ctime_ns, *(_arrival(way, output_folder) for way in ways_in))
