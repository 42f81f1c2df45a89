"""Refuses a program that Cargo adds to. A judge runs only rustc, and would build another."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bundling.modules import with_its_modules
from localjudge.solutions.cargo import Message, Target
from localjudge.solutions.compiling import CompileError
from localjudge.solutions.packages import Package
from localjudge.solutions.rust_scanner import masked
from localjudge.support.faults import Fault
from localjudge.support.text import shell_path, visible
from puzzles import CHESS_CORE

# rustc's errors for an import, a path and an `extern crate` that lead nowhere.
_UNRESOLVED = ("error[E0432]", "error[E0433]", "error[E0463]")


def require_no_extras(main: Path, cargos_view: Package | None) -> None:
    """A file that is no program of a Cargo package has none."""
    targets = cargos_view.programs.get(main.resolve()) if cargos_view else None
    if not targets:
        return
    target = targets[0]
    extras = _built_in(target.package, target.features) + _own_library(main, target.package)
    extras += _of_chess_core(target)
    if extras:
        raise Fault(f"{shell_path(main)}: cannot bundle it, since a judge runs no Cargo", extras)


@contextmanager
def naming_other_crates(cargos_view: Package | None) -> Iterator[None]:
    """Only once the compiler misses one, since a `cfg` may leave out every use of it."""
    try:
        yield
    except CompileError as error:
        unresolved = [line for line in error.detail if line.startswith(_UNRESOLVED)]
        quoted = re.findall(r"`(\w+)", "\n".join(unresolved))
        missed = [name for name in _other_crates(cargos_view) if name in quoted]
        if not missed:
            raise
        message = f"a judge has no crates, and without {' and '.join(missed)}, {error}"
        raise Fault(message, error.detail) from error


def _other_crates(cargos_view: Package | None) -> list[str]:
    """All that its workspace depends on but chess-core, by their names in code."""
    dependencies = cargos_view.dependencies if cargos_view else []
    names = {(needed["rename"] or needed["name"]).replace("-", "_") for needed in dependencies}
    return sorted(names - {CHESS_CORE.name})


def _built_in(package: Message, asked_for: list[str]) -> list[str]:
    """Its build script, and the features that are on."""
    extras = []
    for target in package["targets"]:
        if "custom-build" in target["kind"]:
            script = shell_path(Path(target["src_path"]))
            extras.append(f"{script} is a build script: put what it makes in the source instead")
    manifest = shell_path(Path(package["manifest_path"]))
    for feature in dict.fromkeys([*package["features"].get("default", []), *asked_for]):
        advice = "make its code unconditional, or turn it off"
        extras.append(f"the feature {feature!r} of {manifest} is on: {advice}")
    return extras


def _of_chess_core(target: Target) -> list[str]:
    """It is bundled too, unless only the tests need it."""
    members = {member["name"]: member for member in target.workspace["packages"]}
    extras = []
    for needed in target.package["dependencies"]:
        if needed["name"] == "chess-core" and needed["kind"] is None and "chess-core" in members:
            extras += _built_in(members["chess-core"], needed["features"])
    return extras


def _own_library(main: Path, package: Message) -> list[str]:
    """Only if the program uses it, since a contest's other programs may be what it is for."""
    for target in package["targets"]:
        name = target["name"].replace("-", "_")
        if not {"lib", "rlib"}.intersection(target["kind"]) or name == CHESS_CORE.name:
            continue
        code = masked(with_its_modules(main))
        if re.search(rf"\b(use|extern\s+crate)\s+{name}\b|\b{name}\s*::(?!<)", code):
            library = shell_path(Path(target["src_path"]))
            return [
                f"{library} is a library: make it a module instead",
                f"  move it to util/mod.rs beside {visible(main.name)}, and its modules into util/",
                "  in those files, write `crate::util` for `crate`",
                f"  in the program, add `mod util;` and write `crate::util` for `{visible(name)}`",
            ]
    return []
