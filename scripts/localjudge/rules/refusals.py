"""The rules that change a verdict and that are not followed here. An empty one is no rule."""

import re
from pathlib import Path

from localjudge.rules import RuleFault
from localjudge.rules.package_settings import Flags, PackageSettings
from localjudge.rules.package_validator import files_in
from localjudge.rules.settings_files import Yaml
from localjudge.support.files import has_match, visible_names_in
from localjudge.support.text import cut, shell_path

_JUDGED_HERE = {"type": ("pass-fail", "scoring"), "validation": ("default", "custom", "score")}

# Each rule, what it does, and the flag to give instead.
_REFUSED = {
    "special_compare": ("names a comparison that only its judge has", "--compare or --validator"),
    "special_run": ("names a script that runs the solution", "--compare or --validator"),
    "a run script": ("takes the place of the validator's source", "--validator PROGRAM"),
    "the use of constants": ("fills in each {{name}}", "--compare or --validator"),
    "args": ("gives the solution arguments", "--compare or --validator"),
    "include/": ("adds files to the solution", "--compare or --validator"),
}


def require_one_plain_pass(problem_yaml: Yaml) -> None:
    for key, judged_here in _JUDGED_HERE.items():
        for word in problem_yaml.words(key) or []:
            if word not in judged_here:
                file = shell_path(problem_yaml.path)
                message = f"{file}: the {key} '{cut(word, 40)}' is not supported"
                raise RuleFault(message, "--compare or --validator")


def require_no_judges_scripts(settings: PackageSettings, has_validator: bool) -> None:
    if settings.ini.words("special_run"):
        raise _refusal("special_run", settings.ini.path)
    # Beside a validator, it is only that validator's name on the judge.
    if settings.ini.words("special_compare") and not has_validator:
        raise _refusal("special_compare", settings.ini.path)


def require_plain_validator(folder: Path, problem_yaml: Yaml) -> None:
    constant = _any_constant(problem_yaml)
    for name in files_in(folder):
        file = folder / name
        if file.name == "run":
            raise _refusal("a run script", file)
        if constant and has_match(file, constant):
            raise _refusal("the use of constants", file)


def require_no_constants(flags: Flags, problem_yaml: Yaml) -> None:
    constant = _any_constant(problem_yaml)
    if constant and re.search(constant, " ".join(flags.words).encode()):
        raise _refusal("the use of constants", flags.file)


def require_no_args(settings_of_a_case: list[Yaml]) -> None:
    """The nearest file that sets them counts, as for flags."""
    for settings in settings_of_a_case:
        args = settings.words("args")
        if args:
            raise _refusal("args", settings.path)
        if args is not None:
            return


def require_nothing_included(folder: Path) -> None:
    if visible_names_in(folder):
        raise _refusal("include/", folder)


def _any_constant(problem_yaml: Yaml) -> bytes | None:
    """A pattern for {{name}} or {{name.variant}}. In C++, other such braces are only code."""
    names = "|".join(map(re.escape, problem_yaml.keys_under("constants")))
    return rb"\{\{(%b)(\.\w+)?\}\}" % names.encode() if names else None


def _refusal(rule: str, file: Path) -> RuleFault:
    what_it_does, flag = _REFUSED[rule]
    return RuleFault(f"{shell_path(file)}: {rule} is not supported: it {what_it_does}", flag)
