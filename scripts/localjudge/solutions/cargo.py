"""Runs Cargo, and reads what it says."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from localjudge.running.programs import Environment, run_tool
from localjudge.solutions.compiling import CompileError, require_linker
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


def reply_to(command: list[str], folder: Path, environment: Environment = None) -> Reply:
    """It runs in the package's folder, to find the package's own settings and toolchain."""
    cargo = ["cargo", *command, "--quiet", "--color=never"]
    succeeded, said = run_tool(cargo, folder=folder, environment=environment)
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


def metadata(folder: Path, environment: Environment = None) -> Message:
    """What Cargo says of the workspace that the package in this folder belongs to."""
    reply = reply_to(["metadata", "--no-deps", "--format-version=1"], folder, environment)
    reply.require_success()
    [workspace] = reply.messages
    return workspace
