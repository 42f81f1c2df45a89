"""What Cargo says is in a package."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from localjudge.solutions.cargo import Message, Target, metadata
from localjudge.support.faults import Fault
from localjudge.support.files import start_of
from localjudge.support.text import visible


class Package(NamedTuple):
    """A folder with a `Cargo.toml`. What it knows, it knows of its whole workspace."""

    folder: Path
    complaint: list[str]
    """Why Cargo cannot read it, if it cannot. Then nothing more is known."""
    programs: Mapping[Path, list[Target]] = {}
    """By their source files, the one to judge first."""
    roots: Sequence[Path] = ()
    """The source files of all targets, libraries and tests among them."""
    dependencies: Sequence[Message] = ()
    """What Cargo says of each, for every member of the workspace."""
    own: Message | None = None
    """What Cargo says of the package itself. A workspace need not be one."""

    @property
    def binaries(self) -> list[str]:
        """The path of each one's source, from the package's folder."""
        targets = self.own["targets"] if self.own else []
        return [os.path.relpath(t["src_path"], self.folder) for t in targets if "bin" in t["kind"]]


def cargo_package_around(file: Path) -> Package | None:
    folders = (file.parent.resolve() / file.name).parents
    return next((package_in(up) for up in folders if (up / "Cargo.toml").is_file()), None)


@cache
def package_in(folder: Path) -> Package:
    try:
        workspace = metadata(folder)
    except Fault as fault:
        return Package(folder, fault.detail or [visible(str(fault))])

    own = None
    programs: dict[Path, list[Target]] = {}
    roots = []
    dependencies = []
    for member in workspace["packages"]:
        if Path(member["manifest_path"]).parent == folder:
            own = member
        dependencies.extend(member["dependencies"])
        for target in member["targets"]:
            source = Path(target["src_path"]).resolve()
            roots.append(source)
            if target["kind"][0] in ("bin", "example") and target["crate_types"] == ["bin"]:
                programs.setdefault(source, []).append(_target(target, member, workspace))
    for rivals in programs.values():
        rivals.sort(key=lambda rival: (rival.package is not own, rival.kind != "bin", rival.rank))
    return Package(folder, [], programs, roots, dependencies, own)


def written_edition(folder: Path) -> str | None:
    """For a package that Cargo cannot read. It may have its edition from its workspace."""
    text = start_of(folder / "Cargo.toml", 2**20)
    if re.search(rb"(?m)^\s*edition\b.*workspace", text):
        for parent in folder.parents:
            text += b"\n" + start_of(parent / "Cargo.toml", 2**20)
    if found := re.search(rb"""(?m)^\s*(?:package\.)?edition\s*=\s*["'](20\d\d)""", text):
        return found[1].decode()
    return "2015" if b"[package]" in text and b"edition" not in text else None


def _target(target: Message, package: Message, workspace: Message) -> Target:
    name = target["name"]
    kind = target["kind"][0]
    features = target.get("required-features", [])
    rank = 0 if name == package["default_run"] else 1 + len(features)
    return Target(name, kind, target["edition"], features, rank, package, workspace)
