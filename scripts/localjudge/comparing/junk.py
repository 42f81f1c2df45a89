"""Outputs that a checker must not accept, to find out whether it can reject at all."""

import re
from collections.abc import Iterator
from pathlib import Path

from localjudge.comparing.streams import SPACES, read

# It fits in 32 bits. Few answers are negative, and no loop runs up to it.
_ABSURD = "-987654321"
_WORD = f"[^{SPACES}\n]+"


def junk_like(output: Path, folder: Path) -> Iterator[tuple[str, Path]]:
    """What each is, and its file. The second is made only if it is asked for."""
    empty, absurd = folder / "empty", folder / "absurd"
    empty.touch()
    yield "an empty output", empty
    with absurd.open("w", encoding="utf-8") as file:
        file.writelines(_with_absurd_words(output))
    yield f"an output with {_ABSURD} for each word", absurd


def _with_absurd_words(output: Path) -> Iterator[str]:
    """With at least one, or it would be the output itself."""
    has_a_word = is_within_a_word = False
    for block in filter(None, read(output, exact=False)):
        rest = re.sub(rf"\A{_WORD}", "", block) if is_within_a_word else block
        junk, words = re.subn(_WORD, _ABSURD, rest)
        yield junk
        has_a_word = has_a_word or words > 0
        is_within_a_word = bool(re.match(_WORD, block[-1]))
    if not has_a_word:
        yield f"{_ABSURD}\n"
