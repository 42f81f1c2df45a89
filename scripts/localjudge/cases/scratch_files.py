"""The input.txt and output.txt that a contestant keeps for trying things, which are no case."""

import os
import re

from localjudge.cases import Pair, table


def scratch_among(pairs: list[Pair], lone: list[str]) -> set[str]:
    """The bare files that are beside a case with a name of its own, or at the top.

    In a folder of their own, as in 1/input.txt, they are a case.
    """
    bare_pairs = {pair for pair in pairs if _is_bare_pair(pair)}
    bare_lone = [name for name in lone if _is_bare(name)]
    if not bare_pairs and not bare_lone:
        return set()

    named_pairs = [pair for pair in pairs if pair not in bare_pairs]
    if not named_pairs:
        # No whole pair yields to another that is as bare, but a lone file at the top does.
        at_the_top = {name for name in bare_lone if "/" not in name}
        has_other_cases = any(pair.input not in at_the_top for pair in pairs)
        return at_the_top if has_other_cases else set()

    folders = {"", *map(os.path.dirname, _files_of(named_pairs))}
    bare = bare_lone + _files_of(list(bare_pairs))
    return {name for name in bare if os.path.dirname(name) in folders}


def _is_bare(name: str) -> bool:
    is_one_word = re.fullmatch(r"(?i)(in|out|input|output)(\.[a-z]+)?", os.path.basename(name))
    return bool(is_one_word) and not table.fits(name)


def _is_bare_pair(pair: Pair) -> bool:
    """Not input/in.txt with output/in.txt, where the folders make the pair."""
    if not (_is_bare(pair.input) and _is_bare(pair.answer)):
        return False
    return os.path.dirname(pair.input) == os.path.dirname(pair.answer)


def _files_of(pairs: list[Pair]) -> list[str]:
    return [file for pair in pairs for file in (pair.input, pair.answer)]
