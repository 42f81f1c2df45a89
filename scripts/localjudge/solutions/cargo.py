"""Runs Cargo, and sees that a user's program comes from the files as they are now."""

import json
import os
import shutil
import zlib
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


class Reply(NamedTuple):
    succeeded: bool
    messages: list[Message]
    """All but the compiler's."""
    errors: bytes
    culprits: list[tuple[str, str]]
    """The kind and name of each target that has an error."""

    @property
    def artifacts(self) -> list[Message]:
        return [m for m in self.messages if m.get("reason") == "compiler-artifact"]

    def require_success(self, program: Target | None = None) -> None:
        """An error in that target is the program's. Any other is the package's."""
        if self.succeeded:
            return
        require_linker(self.errors)
        if program and (program.kind, program.name) in self.culprits:
            raise CompileError(FAILED, excerpt(self.errors, 40))
        raise PackageError(FAILED, excerpt(self.errors, 40))


def reply_to(command: list[str], folder: Path) -> Reply:
    """It runs in the package's folder, to find the package's own settings and toolchain."""
    succeeded, said = run_tool(["cargo", *command, "--quiet", "--color=never"], folder=folder)
    messages, errors, culprits = [], b"", []
    for line in said.splitlines(keepends=True):
        message = _message_in(line)
        if not message:
            errors += line
        elif message.get("reason") != "compiler-message":
            messages.append(message)
        elif message["message"]["level"] == "error":  # Warnings could crowd the errors out.
            errors += message["message"]["rendered"].encode()
            culprits.append((message["target"]["kind"][0], message["target"]["name"]))
    return Reply(succeeded, messages, errors, culprits)


def _message_in(line: bytes) -> Message | None:
    if not line.startswith(b'{"'):
        return None
    try:
        return dict(json.loads(line))
    except ValueError:  # A procedural macro may print anything.
        return None


def metadata(folder: Path) -> Message:
    """What Cargo says of the workspace that the package in this folder belongs to."""
    reply = reply_to(["metadata", "--no-deps", "--format-version=1"], folder)
    reply.require_success()
    [workspace] = reply.messages
    return workspace


def build_afresh(folder: Path, target: Target) -> Command:
    """In a folder for the workspace alone, apart from the user's builds and from any namesake's."""
    root = Path(target.workspace["workspace_root"])
    # A relative setting is from the user's folder, not from the one that Cargo runs in.
    outputs = os.environ.get("CARGO_TARGET_DIR") or target.workspace["target_directory"]
    own_folder = Path(os.path.abspath(outputs), f"judge-{zlib.crc32(bytes(root)):08x}")
    command = [
        *("build", "--release", "--message-format=json", f"--{target.kind}={target.name}"),
        f"--package={target.package['name']}@{target.package['version']}",
        *(f"--features={feature}" for feature in target.features),
        f"--target-dir={own_folder}",
        f"--config=build.build-dir={json.dumps(str(own_folder), ensure_ascii=False)}",
    ]
    with locked(root):
        _backdate_once(own_folder)
        reply = reply_to(command, folder)
        reply.require_success(target)
        executable = next(made["executable"] for made in reply.artifacts if made["executable"])
        return [shutil.copy(executable, scratch())]  # Another package's `a` has the same path.


@cache
def _backdate_once(own_folder: Path) -> None:
    """Cargo rebuilds the user's code that is newer than its output, and never a registry's."""
    for path in own_folder.rglob("*"):
        os.utime(path, (-1, -1), follow_symlinks=False)  # Some archives date every file 0.
