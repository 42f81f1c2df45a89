"""Builds a user's Cargo program from its files as they are now, and apart from their own builds."""

import json
import os
import shutil
import zlib
from functools import cache
from pathlib import Path

from localjudge.notes import Kind, Note
from localjudge.running.programs import Program
from localjudge.solutions.cargo import Target, metadata, reply_to
from localjudge.support.files import locked
from localjudge.support.lifetime import scratch
from localjudge.support.text import shell_path

_LONG_AGO = -1  # Not 0, since some archives give every file that date.


def build_afresh(source: Path, package_folder: Path, target: Target) -> Program:
    root = Path(target.workspace["workspace_root"])
    # A relative setting is from the user's folder, not from the one that Cargo runs in.
    outputs = os.environ.get("CARGO_TARGET_DIR") or target.workspace["target_directory"]
    # One for each workspace, since namesakes may share a target folder.
    own_folder = Path(os.path.abspath(outputs), f"judge-{zlib.crc32(bytes(root)):08x}")

    with locked(root):
        folder, is_kept = _outdated(own_folder)
        command = [
            "build",
            "--release",
            "--message-format=json",
            f"--package={target.package['name']}@{target.package['version']}",
            f"--{target.kind}={target.name}",
            *(f"--features={feature}" for feature in target.features),
            *_flags_to_build_in(folder, package_folder),
        ]
        reply = reply_to(command, package_folder)
        reply.require_success(target)
        executable = next(made["executable"] for made in reply.artifacts if made["executable"])
        copy = shutil.copy(executable, scratch())  # Another package's `a` has the same path.

    notes = [] if is_kept else [Note(Kind.BUILT_FROM_NOTHING, shell_path(own_folder))]
    return Program(str(source), [copy], notes=notes)


@cache
def _outdated(own_folder: Path) -> tuple[Path, bool]:
    """A folder where Cargo finds none of the user's code up to date. It is made so once a run.

    Also says whether the earlier builds are kept, so that a registry's crates need no rebuilding.
    """
    if _backdate(own_folder):
        return own_folder, True
    try:
        shutil.rmtree(own_folder)
    except OSError:
        return scratch(), False
    return own_folder, False


def _backdate(folder: Path) -> bool:
    """Cargo rebuilds the user's code that is newer than its output. Says whether the dates took.

    Only a file's owner may set its date, and some file systems store another than they are given.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path in folder.rglob("*"):
            os.utime(path, (_LONG_AGO, _LONG_AGO), follow_symlinks=False)
            if path.lstat().st_mtime != _LONG_AGO:
                return False
    except OSError:
        return False
    return True


@cache
def _flags_to_build_in(folder: Path, package_folder: Path) -> list[str]:
    """Cargo's build folder follows its target folder, unless the user has set one."""
    flags = [f"--target-dir={folder}"]
    workspace = metadata(package_folder, {**os.environ, "CARGO_TARGET_DIR": str(folder)})
    if Path(workspace.get("build_directory", folder)) != folder:
        # In this setting, braces would be read as a variable.
        build_folder = scratch() if set("{}") & set(str(folder)) else folder
        flags.append(
            f"--config=build.build-dir={json.dumps(str(build_folder), ensure_ascii=False)}"
        )
    return flags
