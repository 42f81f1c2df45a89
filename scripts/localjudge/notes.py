"""What a run left out, or did in another way than a person would expect."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from localjudge.support.faults import warn
from localjudge.support.text import visible


class Kind(Enum):
    """Each is one line of a report. The names are public, since the JSON report has them."""

    STRAY = "left out, since no whole pair is named that way: {names}"
    NO_LAYOUT = "Left out, since no layout has such names: {names}"
    SCRATCH = "Left out as scratch files, since there are other cases: {names}"
    COMPRESSED = "Left out until you unpack them: {names}"
    AMONG_OUTPUTS = "Left out, since these inputs are in a folder of saved outputs: {names}"
    HALF_A_PAIR = "Half a pair, which would be a fault without --case: {names}"
    UNUSED_SOURCE = "Not judged, and no part of a package or program: {names}"
    UNREADABLE_PACKAGE = (
        "building the files in {names} alone, since cargo could not build the package: {reasons}"
    )
    BUILT_ALONE = "Built {names} alone, since Cargo failed on something else: {reasons}"
    BUILT_FROM_NOTHING = "Built every dependency again, since no dates can be set in {names}"
    ONE_OF_SEVERAL = "No default-run chooses among the binaries of {names}; built {reasons}"
    STD_OVERRULED = "The package's edition overruled --std for {names}"
    CARGO_RUN = "cargo run builds within the time limit; --source FILE builds beforehand"
    LOOSE_TOLERANCE = "With --tolerance {names}, 0 passes for any number. A millionth is 1e-6."
    NO_CASES = "Crates that have no cases, and so were not judged: {names}"
    UNREADABLE_LIMIT = (
        "Not applied: {reasons} in {names}. "
        "A limit must be a plain number. In problem.yaml it is time_limit, memory or output, "
        "on a line of its own under limits."
    )
    OTHER_LIMITS = (
        "The limits and comparison in {names} were not applied; give that package alone as --cases."
    )
    PASSED_OVER = (
        "The rules in {names} differ and were not applied, since {reasons} comes first. "
        "To have them, give them as flags."
    )
    UNREAD_FLAGS = (
        "The flags in {names} were not applied, since they are in no package's data. "
        "Keep the cases in a folder called data, with a problem.yaml beside it, even an empty one."
    )
    PACKAGE_RULES = "Compared by the rules in {names}: {reasons}"
    UNUSED_VALIDATOR = "Not used, since the package does not say 'validation: custom': {names}"
    WHITE_SPACE = (
        "PE means that only white space differs. --compare trimmed ignores it at the ends of "
        "lines and of the file, and --compare tokens everywhere."
    )


WARNINGS = (Kind.STRAY, Kind.UNREADABLE_PACKAGE, Kind.CARGO_RUN)
"""A terminal gets these on standard error, before the judging. The rest end its report."""


class Note(NamedTuple):
    kind: Kind
    name: str
    reason: str = ""
    """Already safe to print."""


class Line(NamedTuple):
    kind: Kind
    text: str
    names: list[str]
    """All of them, where the text has a few."""


def summary(notes: list[Note]) -> list[Line]:
    lines = []
    for kind in Kind:
        of_this_kind = [note for note in notes if note.kind == kind]
        if not of_this_kind:
            continue
        names = list(dict.fromkeys(visible(note.name) for note in of_this_kind))
        reasons = [note.reason for note in of_this_kind]
        text = kind.value.format(names=_a_few(names, ", "), reasons=_a_few(reasons, "; "))
        lines.append(Line(kind, text, names))
    return lines


def warn_of(notes: list[Note], kinds: Iterable[Kind] = Kind) -> None:
    for line in summary([note for note in notes if note.kind in kinds]):
        warn(line.text)


def _a_few(texts: Iterable[str], separator: str) -> str:
    listed = list(dict.fromkeys(texts))
    if len(listed) > 3:
        listed = [*listed[:3], f"and {len(listed) - 3:,} more"]
    return separator.join(listed)
