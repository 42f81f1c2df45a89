"""The rule for names that the table lacks: two paths that differ only in their words are a pair.

With its words blanked out, in/input1.txt is _/_1.txt, and so is out/output1.txt. Wherever those two
differ, the first has an input's word and the second an answer's. So they are a case.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations

from localjudge.cases import Pair
from localjudge.support.faults import Fault

# Each input's word and its usual partner. Those that say most about a file come first.
_ANSWERS_WORD = {"input": "output", "in": "out", "dat": "ans"}
_INPUTS_WORD = {answer: given for given, answer in _ANSWERS_WORD.items()}
_INPUTS_FOLDERS = ("in", "input", "inputs")

_WORD = re.compile(
    r"""  (?ai: input | output )                                # anywhere
        | (?<! [^\W\d_] ) (?ai: in | out ) (?! [^\W\d_] )       # where no letter touches them
        | (?<= \. ) (?ai: dat | ans ) \Z                        # as an ending
    """,
    re.VERBOSE,
)

Words = tuple[str, ...]


def words_in(name: str) -> Words:
    return tuple(word.lower() for word in _WORD.findall(name))


def has_an_answers_word(name: str) -> bool:
    return any(word in _INPUTS_WORD for word in words_in(name))


def blanked(name: str) -> str:
    """What the files of one case have in common."""
    return re.sub(r"(?i)\.txt\Z", ".txt", _WORD.sub("\0", name))


def pairs_among(names: list[str]) -> tuple[list[Pair], list[str]]:
    """Also returns the names that are left."""
    groups = defaultdict(list)
    for name in names:
        groups[blanked(name)].append(name)

    pairs, taken = [], set[str]()
    for group in groups.values():
        possible = [files for files in permutations(group, 2) if _is_a_pair(*files)]
        if possible:
            _require_no_twins(group)
        for given, answer in sorted(possible, key=lambda files: _distance(*files)):
            if given not in taken and answer not in taken:
                pairs.append(_pair(given, answer))
                taken.update([given, answer])
    return pairs, [name for name in names if name not in taken]


def pair_like(model: Pair, name: str) -> Pair:
    """The one that a file would be in, if it has the words of the model's input or answer."""
    if words_in(name) == words_in(model.input):
        return _pair(name, _reworded(name, words_in(model.answer)))
    return _pair(_reworded(name, words_in(model.input)), name)


def likely_pair(name: str) -> Pair | None:
    """The one that a file would be in, going by its own words alone."""
    words = list(words_in(name))
    if not words:
        return None
    places = {_telling_place(name)}
    if name.lower().endswith((".in", ".out", ".ans")):
        places.add(len(words) - 1)
    for place in places:
        words[place] = (_ANSWERS_WORD | _INPUTS_WORD)[words[place]]

    other = _reworded(name, words)
    for given, answer in ((name, other), (other, name)):
        if _is_a_pair(given, answer):
            return _pair(given, answer)
    return None


def _telling_place(name: str) -> int:
    """Which of its words says what a file is: input/max_output.txt is an input.

    It is the one that says most. Of equals, it is the nearest folder's, or else the last.
    """
    words = words_in(name)
    in_folders = len(words_in(name[: name.rfind("/") + 1]))

    def rank(place: int) -> tuple[int, bool, int]:
        inputs_word = _INPUTS_WORD.get(words[place], words[place])
        return list(_ANSWERS_WORD).index(inputs_word), place >= in_folders, -place

    return min(range(len(words)), key=rank)


def _is_a_pair(given: str, answer: str) -> bool:
    """Of two names that are equal when blanked."""
    if given.lower().endswith((".out", ".ans")) or answer.lower().endswith(".in"):
        return False
    for old, new in _changes(given, answer).values():
        if old not in _ANSWERS_WORD or new not in _INPUTS_WORD:
            return False
    return words_in(given) != words_in(answer)


def _changes(given: str, answer: str) -> dict[int, tuple[str, str]]:
    """The words that differ, by their place among the words."""
    both = enumerate(zip(words_in(given), words_in(answer)))
    return {place: (old, new) for place, (old, new) in both if old != new}


def _distance(given: str, answer: str) -> tuple[bool, int, int, int]:
    """Where a file has several partners, one in the folder of answers wins.

    After that, it is the one with the fewest changes, the most usual, and the latest.
    """
    changes = _changes(given, answer)
    unusual = sum(_ANSWERS_WORD[old] != new for old, new in changes.values())
    return not _have_folders_of_their_own(given, answer), len(changes), unusual, -max(changes)


def _have_folders_of_their_own(given: str, answer: str) -> bool:
    """As input/ and output/ are. large_input/ and large_output/ may be two groups of cases."""
    folders = zip(given.lower().split("/")[:-1], answer.lower().split("/"))
    return any(left in _INPUTS_FOLDERS and left != right for left, right in folders)


def _require_no_twins(group: list[str]) -> None:
    seen: dict[Words, str] = {}
    for name in group:
        twin = seen.setdefault(words_in(name), name)
        if twin != name:
            raise Fault(f"{name} and {twin} differ only in letter case")


def _reworded(name: str, words: Sequence[str]) -> str:
    """A word that stays keeps its letter case."""
    new_words = iter(words)

    def replacement(old: re.Match[str]) -> str:
        new = next(new_words)
        return old[0] if old[0].lower() == new else new

    return _WORD.sub(replacement, name)


def _pair(given: str, answer: str) -> Pair:
    """It is named by its input's path, without its suffix or its folder of inputs."""
    name = given
    found = list(_WORD.finditer(given))
    for place in reversed(_changes(given, answer)):
        start, end = found[place].span()
        before, word, after = name[:start], name[start:end].lower(), name[end:]
        is_a_folder = f"/{before}".endswith("/") and after.startswith("/")
        if is_a_folder and not re.search("(?i)input|output", given[end:]):
            name = before + after.removeprefix("/")
        elif word == "dat":
            name = before.removesuffix(".")
        else:
            name = before + word + after
    return Pair(re.sub(r"(?i)\.(in|inp|txt)\Z", "", name), given, answer)
