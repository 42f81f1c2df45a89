"""Reads the few plain settings that matter from a package's files. A missing file has none."""

import os
import re
import textwrap
from pathlib import Path

from localjudge.rules import RuleFault
from localjudge.running.limits import MB
from localjudge.support.faults import Fault
from localjudge.support.files import require_plain, require_utf8
from localjudge.support.text import decoded, shell_path

_KEY = r"\w[\w-]*(?: [\w-]+)*"
_KEY_AT_THE_MARGIN = rf"""(?m)^["']?({_KEY})["']? *:"""
_QUOTED = r""""[^"\\\0]*"|'[^'\0]*'"""
_QUOTED_OR_COMMENT = rf"(?<![^\s\[,])({_QUOTED})|(?:^|\s)#.*"
# The start of an unfinished quote, a collection, an anchor or a tag; or a key; or a null byte.
_NO_PLAIN_STRING = r"""\A["'\[{&*!]|:(\s|$)|\0"""
# A byte-order mark, then blank lines, comments and the marks before a document; then an indent.
_BEFORE_THE_FIRST_KEY = r"(\ufeff?(?:\s*(?:[#%].*|---.*)?\n)*)( *)"
# A key; or, so that it is passed over, a quoted value or the text under a | or a >.
_ANY_KEY_OR_TEXT = rf"""(?mx)
    (?: ^ | [{{,] ) [ ]* (?P<quote> ["']? ) (?P<key> (?-x:{_KEY}) ) (?P=quote) [ ]* (?= [:=] )
    | (?<= [\s\[] ) (?: {_QUOTED} )
    | [|>] [+-]? \n (?P<indent> [ ]+ ) .* (?: \n (?P=indent) .* )*
"""


class Yaml:
    """This is no general YAML reader. It cuts the text at each key that is not indented."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = _without_comments(text_of(path))
        self.values = _values(self._text)
        """Each key's, as it is written."""

    def mentions(self, key: str) -> bool:
        """As a key, at any depth and in any style."""
        return key in _keys_in(self._text)

    def keys_under(self, key: str) -> list[str]:
        """At any depth, and in any style."""
        return _keys_in(self.values.get(key, ""))

    def line(self, key: str) -> str:
        """What follows the key on its own line."""
        return _unquoted(self.values.get(key, "").partition("\n")[0])

    def block(self, key: str) -> dict[str, str]:
        """The settings that are indented under the key."""
        values = _values(textwrap.dedent(self.values.get(key, "")))
        return {name: _unquoted(value) for name, value in values.items()}

    def words(self, key: str) -> list[str] | None:
        """Those of a string, or the items of a `[list]` or of `-` lines. None if it is not set."""
        if key not in self.values:
            if not self.values and self.mentions(key):  # As when the whole file is in braces.
                raise self._unreadable(key)
            return None
        value = self.values[key].strip()
        if value.startswith("[") and value.endswith("]"):
            items = re.findall(rf"{_QUOTED}|[^\s,][^,]*", value[1:-1])
        elif value.startswith("- "):
            items = re.split(r"\n\s*- ", value.removeprefix("- "))
        elif value in ("null", "~"):
            return []
        else:
            without_block_sign = re.sub(r"\A[|>][+-]?\n", "", value)
            return self._string(key, without_block_sign).split()
        return [self._string(key, item) for item in items]

    def with_lines_first(self, lines: list[str]) -> bytes:
        """The file as it is, but with these settings before its own."""
        if self._text and not re.match(_KEY_AT_THE_MARGIN, self._text):
            raise Fault(f"{shell_path(self.path)}: expected each key to start a line")
        text = decoded(self.path.read_bytes())
        if not text.endswith("\n"):
            text += "\n"
        found = re.match(_BEFORE_THE_FIRST_KEY, text)
        assert found, "all of it is optional"
        start, indent = found.groups()
        added = "".join(f"{indent}{line}\n" for line in lines)
        return (start + added + text.removeprefix(start)).encode("utf-8", "surrogateescape")

    def _string(self, key: str, text: str) -> str:
        text = text.strip()
        if not re.fullmatch(_QUOTED, text) and re.search(_NO_PLAIN_STRING, text):
            raise self._unreadable(key)
        return _unquoted(text)

    def _unreadable(self, key: str) -> RuleFault:
        expected = "expected plain words or a list of them, after a key that starts its line"
        return RuleFault(f"{shell_path(self.path)}: cannot read {key}: {expected}", "--compare")


class Ini:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.values = _ini_values(path)

    def words(self, key: str) -> list[str] | None:
        return self.values[key].split() if key in self.values else None


def _ini_values(path: Path) -> dict[str, str]:
    lines = [line.strip() for line in text_of(path).splitlines()]
    if not lines:
        return {}
    import configparser  # Slow to import.

    parser = configparser.ConfigParser(
        allow_no_value=True, inline_comment_prefixes=("#", ";"), interpolation=None, strict=False
    )
    try:
        parser.read_file(["[DEFAULT]", *lines])  # DOMjudge's has no section.
    except configparser.Error as error:
        raise Fault(f"{shell_path(path)}: expected lines such as timelimit = 2") from error
    sections = parser.values()
    return {key: _unquoted(value or "") for section in sections for key, value in section.items()}


def text_of(path: Path) -> str:
    if not os.path.lexists(path):
        return ""
    if require_plain(path).stat().st_size > MB:
        raise Fault(f"{shell_path(path)} is over 1 MB, which is too large for a settings file")
    return require_utf8(path).read_text(encoding="utf-8-sig", errors="replace")


def _without_comments(text: str) -> str:
    """Nor blank lines, nor the marks around a document."""
    lines = [re.sub(_QUOTED_OR_COMMENT, r"\1", line).rstrip() for line in text.splitlines()]
    return textwrap.dedent("".join(f"{line}\n" for line in lines if line not in ("", "---", "...")))


def _values(text: str) -> dict[str, str]:
    _, *keys_and_values = re.split(_KEY_AT_THE_MARGIN, text)
    return dict(zip(keys_and_values[::2], keys_and_values[1::2]))


def _keys_in(text: str) -> list[str]:
    """A name such as "Peak memory: hard" has none."""
    return [found["key"] for found in re.finditer(_ANY_KEY_OR_TEXT, text) if found["key"]]


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if re.fullmatch(_QUOTED, text) else text
