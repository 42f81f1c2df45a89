"""Runs Cargo, and sees that a user's program comes from the files as they are now."""

import json
import os
import shutil
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from localjudge.running.programs import Command, run_tool
from localjudge.solutions.compiling import CompileError, require_linker
from localjudge.support.files import locked
from localjudge.support.lifetime import scratch
from localjudge.support.text import excerpt

FAILED = "cargo could not build the package"
Message = dict[str, Any]


class Target(NamedTuple):
    """A binary or an example."""

    name: str
    kind: str
    edition: str
    features: list[str]
    rank: int
    """0 for the package's `default-run`, 1 if it needs no features, and more if it does."""
    package: Message
    workspace: Message


class PackageError(CompileError):
    """Cargo failed before it came to the program's own files."""


def ask(command: list[str], folder: Path, kind: str = "", name: str = "") -> list[Message]:
    """It runs in the package's folder, to find the package's own settings and toolchain.

    An error in the target of that `kind` and `name` is the program's. Any other is the package's.
    """
    succeeded, said = run_tool(["cargo", *command, "--quiet", "--color=never"], folder=folder)
    messages, errors, culprits = [], b"", []
    for line in said.splitlines(keepends=True):
        message: Message = {}
        with suppress(ValueError):  # A procedural macro may print anything.
            message = json.loads(line) if line.startswith(b'{"') else {}
        if not message:
            errors += line
        elif message.get("reason") != "compiler-message":
            messages.append(message)
        elif message["message"]["level"] == "error":  # Warnings could crowd the errors out.
            errors += message["message"]["rendered"].encode()
            culprits.append((message["target"]["kind"], message["target"]["name"]))
    if succeeded:
        return messages
    require_linker(errors)
    failure = CompileError if ([kind], name) in culprits else PackageError
    raise failure(FAILED, excerpt(errors, 40))


def build(folder: Path, kind: str, name: str, flags: list[str]) -> Command:
    """The executable is copied, since another package's `a` may be built to the same path."""
    command = ["build", "--release", "--message-format=json", f"--{kind}={name}", *flags]
    made = [m for m in ask(command, folder, kind, name) if m.get("reason") == "compiler-artifact"]
    return [shutil.copy(next(m["executable"] for m in made if m["executable"]), scratch())]


def build_afresh(folder: Path, target: Target) -> Command:
    """In a folder for the workspace alone, apart from the user's builds and from any namesake's."""
    root = Path(target.workspace["workspace_root"])
    # A relative setting is from the user's folder, not from the one that Cargo runs in.
    outputs = os.environ.get("CARGO_TARGET_DIR") or target.workspace["target_directory"]
    own_folder = Path(os.path.abspath(outputs), f"judge-{zlib.crc32(bytes(root)):08x}")
    flags = [
        f"--package={target.package['name']}@{target.package['version']}",
        *(f"--features={feature}" for feature in target.features),
        f"--target-dir={own_folder}",
        f"--config=build.build-dir={json.dumps(str(own_folder), ensure_ascii=False)}",
    ]
    with locked(root):
        _backdate_once(own_folder)
        return build(folder, target.kind, target.name, flags)


@cache
def _backdate_once(own_folder: Path) -> None:
    """Cargo rebuilds the user's code that is newer than its output, and never a registry's."""
    for path in own_folder.rglob("*"):
        os.utime(path, (-1, -1), follow_symlinks=False)  # Some archives date every file 0.
