"""Builds the programs of a Cargo package. Cargo is asked for every name and path."""

import json
import os
import shutil
import zlib
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from localjudge.running.programs import Command, run_tool
from localjudge.solutions.compiling import CompileError
from localjudge.support.faults import Fault, warn
from localjudge.support.lifetime import scratch
from localjudge.support.text import excerpt, shell_path

_one_build_at_a_time = Lock()


class Target(NamedTuple):
    kind: str
    """`bin` or `example`."""
    folder: Path
    """Where to run Cargo, so that it finds the package's own settings and toolchain."""
    flags: list[str]


@cache
def targets(folder: Path) -> dict[Path, Target]:
    """The programs of the workspace that has a package in this folder, by their source files."""
    [workspace] = _ask_cargo(["metadata", "--no-deps", "--format-version=1"], folder)
    found = {}
    for package in workspace["packages"]:
        for target in package["targets"]:
            kind = target["kind"][0]
            if kind in ("bin", "example") and target["crate_types"] == ["bin"]:
                flags = [f"--package={package['name']}@{package['version']}"]
                flags += [f"--{kind}={target['name']}", *_own_folder_flags(workspace)]
                flags += [f"--features={name}" for name in target.get("required-features", [])]
                found[Path(target["src_path"]).resolve()] = Target(kind, folder, flags)
    return found


def target_of(source: Path) -> Target | None:
    """None for a file that is in no package, or is no program of it."""
    for folder in (source.parent.resolve() / source.name).parents:
        if (folder / "Cargo.toml").is_file():
            return readable_targets(folder).get(source.resolve())
    return None


@cache
def readable_targets(folder: Path) -> dict[Path, Target]:
    """A package that Cargo cannot read has none, but its files may still build alone."""
    try:
        return targets(folder)
    except Fault as fault:
        warn(f"building the files in {shell_path(folder)} alone, since {fault}", fault.detail)
        return {}


def build(target: Target) -> Command:
    # The executable is copied at once, since another package's `a` may be built to the same path.
    with _one_build_at_a_time:
        command = ["build", "--release", "--message-format=json", *target.flags]
        messages = _ask_cargo(command, target.folder)
        [executable] = [message["executable"] for message in messages if message.get("executable")]
        return [shutil.copy(executable, scratch())]


def _own_folder_flags(workspace: dict[str, Any]) -> list[str]:
    """Where workspaces share a folder, Cargo takes two packages of one name for the same one."""
    root, target = workspace["workspace_root"], workspace["target_directory"]
    # A relative setting is from the user's folder, not from the one that Cargo runs in.
    target = os.path.abspath(os.environ.get("CARGO_TARGET_DIR") or target)
    if target == workspace.get("build_directory", target) == f"{root}/target":
        return []
    own = f"{target}/judge-{zlib.crc32(os.fsencode(root)):08x}"
    return [
        f"--target-dir={own}",
        f"--config=build.build-dir={json.dumps(own, ensure_ascii=False)}",
    ]


def _ask_cargo(command: list[str], folder: Path) -> list[dict[str, Any]]:
    """Its JSON messages. A failure quotes the errors alone, which warnings could crowd out."""
    succeeded, said = run_tool(["cargo", *command, "--quiet", "--color=never"], folder=folder)
    messages, complaints = [], b""
    for line in said.splitlines(keepends=True):
        if not line.startswith(b'{"'):
            complaints += line
            continue
        message = json.loads(line)
        messages.append(message)
        if message.get("reason") == "compiler-message" and message["message"]["level"] == "error":
            complaints += message["message"]["rendered"].encode()
    if not succeeded:
        raise CompileError("cargo could not build the package", excerpt(complaints, 40))
    return messages
