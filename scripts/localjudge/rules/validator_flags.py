"""The package format's own comparison, and the flags that change it."""

from decimal import Decimal

from localjudge.comparing.comparison import Comparison
from localjudge.comparing.tolerance import Tolerance, allowed_error
from localjudge.rules import RuleFault
from localjudge.support.text import cut

_SWITCHES = ("case_sensitive", "space_change_sensitive")
_TOLERANCES = {
    "float_absolute_tolerance": ["absolute"],
    "float_relative_tolerance": ["relative"],
    "float_tolerance": ["absolute", "relative"],
}


def comparison_by(flags: list[str], origin: str) -> Comparison:
    """Of two tolerances of one kind, the later holds. `origin` names the files, for a fault."""
    switches = set()
    errors: dict[str, Decimal] = {}
    words = iter(" ".join(flags).split())
    for flag in words:
        if flag in _SWITCHES:
            switches.add(flag)
        elif flag in _TOLERANCES:
            error = _number_after(flag, next(words, ""), origin)
            errors.update(dict.fromkeys(_TOLERANCES[flag], error))
        else:
            known = f"The flags are {', '.join([*_SWITCHES, *_TOLERANCES])}."
            message = f"{origin}: unknown flag '{cut(flag, 40)}'"
            raise RuleFault(message, "--compare or --tolerance", [known])

    if errors and "space_change_sensitive" in switches:
        message = f"{origin}: a tolerance with space_change_sensitive is not supported"
        raise RuleFault(message, "--tolerance or --validator")
    ignore_case = "case_sensitive" not in switches
    return Comparison(
        mode="lines" if "space_change_sensitive" in switches else "tokens",
        ignore_case=ignore_case,
        only_a_to_z=ignore_case,
        tolerance=Tolerance(**errors) if errors else None,
    )


def _number_after(flag: str, word: str, origin: str) -> Decimal:
    number = allowed_error(word)
    if number is None:
        found = f"'{cut(word, 40)}'" if word else "nothing"
        message = f"{origin}: expected a number from 0 up after {flag}, found {found}"
        raise RuleFault(message, "--tolerance")
    return number


def in_words(comparison: Comparison) -> str:
    parts = ["words with any white space between" if comparison.mode == "tokens" else "lines"]
    if comparison.ignore_case:
        parts.append("any letter case from A to Z")
    if comparison.tolerance is not None:
        parts.append(f"numbers within {comparison.tolerance}")
    return ", ".join(parts)
