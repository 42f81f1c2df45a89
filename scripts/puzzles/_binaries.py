"""Builds the workspace's binaries from their sources as they are now.

Cargo goes by dates, so it misses a source that comes back with an old one, as after `mv` or
`cp -p`. So beside each file that Cargo makes is a stamp: a checksum of that file and its sources.
Where Cargo says that there is nothing to do but the stamp disagrees, the package is built again.
"""

import os
import re
import shutil
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from localjudge.running.programs import Program
from localjudge.solutions import cargo
from localjudge.solutions.cargo import Message
from localjudge.support.faults import Fault
from localjudge.support.files import checksum, locked, start_of, visible_names_in
from localjudge.support.lifetime import scratch
from localjudge.support.text import shell_path
from puzzles._paths import ROOT, main_of


def binaries(names: Sequence[str]) -> list[Program]:
    """Only these are built, so a mistake in another crate does not matter."""
    command = ["build", "--release", "--message-format=json"]
    for name in names:
        command.extend([f"--package={name}", f"--bin={name}"])

    with locked(ROOT):
        reply = _truly_built(command)
        reply.require_success()
        return [_copy_of(name, reply.artifacts) for name in names]


def _truly_built(command: list[str]) -> cargo.Reply:
    """Even a failure is checked, since an outdated library may be its cause."""
    cleaned = set[str]()
    while True:
        reply = cargo.reply_to(command, ROOT)
        doubtful = _stamp_or_doubt(reply.artifacts)
        if not doubtful:
            return reply
        files = {artifact["filenames"][0] for artifact in doubtful}
        if files & cleaned:
            raise Fault("cargo keeps a build that may be out of date; run cargo clean")
        _clean(doubtful)
        cleaned |= files


def _stamp_or_doubt(artifacts: list[Message]) -> list[Message]:
    """Stamps what Cargo has just compiled, and returns what it kept against its stamp."""
    checksum_of = cache(checksum)  # Every binary has the library's sources.
    doubtful = []
    for artifact in artifacts:
        if "path+file:" not in artifact["package_id"]:  # A registry's crate never changes.
            continue
        made = Path(artifact["filenames"][0])
        stamp_file = made.with_name(f".{made.name}.stamp")
        stamp = "".join(map(checksum_of, [made, *_sources(artifact)])).encode()
        if not artifact["fresh"]:
            stamp_file.write_bytes(stamp)
        elif start_of(stamp_file, len(stamp) + 1) != stamp:
            doubtful.append(artifact)
    return doubtful


def _sources(artifact: Message) -> list[Path]:
    """The files of its package, and any others that Cargo lists for an executable."""
    package = Path(artifact["manifest_path"]).parent
    files = [package / name for name in visible_names_in(package) if not name.startswith("target/")]
    if artifact["executable"]:
        rule = os.fsdecode(start_of(Path(f"{artifact['executable']}.d"), 2**20))  # As for Make.
        for word in re.findall(r"(?:\\ |\S)+", rule.partition(": ")[2]):
            files.append(ROOT / word.replace("\\ ", " "))
    return [file for file in dict.fromkeys(files) if file.is_file()]


def _clean(artifacts: list[Message]) -> None:
    workspace = cargo.metadata(ROOT)
    for artifact in artifacts:
        package = artifact["package_id"].split()[0]  # Before Cargo 1.77, its name and then more.
        command = ["clean", "--release", f"--package={package}"]
        # `cargo clean` may ignore the setting build.target, so it is told the platform.
        if platform := _platform(artifact, workspace):
            command.append(f"--target={platform}")
        cargo.reply_to(command, ROOT).require_success()


def _platform(artifact: Message, workspace: Message) -> str | None:
    """For a file in target/PLATFORM/release, and not in target/release."""
    folders = Path(artifact["filenames"][0]).parents
    above = next(folder.parent for folder in folders if folder.name == "release")
    target_folder: str = workspace["target_directory"]
    build_folder: str = workspace.get("build_directory", target_folder)
    if above in (Path(target_folder), Path(build_folder)):
        return None
    return above.name


def _copy_of(name: str, artifacts: list[Message]) -> Program:
    """A copy, since the user may build again while it is being judged."""
    main = main_of(name)
    for artifact in artifacts:
        target = artifact["target"]
        if target["name"] == name and main.samefile(target["src_path"]):
            return Program(name, [shutil.copy(artifact["executable"], scratch())])
    raise Fault(f"the binary called {name} is not built from {shell_path(main)}")
