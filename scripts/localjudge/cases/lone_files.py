"""Reads a file that has no partner by the way that the cases beside it are named."""

import os
import re
from typing import NamedTuple

from localjudge.cases import Pair, table, words
from localjudge.cases.table import Fit, Layout
from localjudge.cases.words import Words, words_in


class Half(NamedTuple):
    file: str
    case_name: str
    lacks: str
    """In the words of a fault."""
    is_input: bool


def inputs_among(lone: list[str], pairs: list[Pair]) -> list[Pair]:
    """The cases that a reference can answer. Not every input, since gen_input.txt is none."""
    if not lone:
        return []
    habits = _Habits(pairs)
    inputs = []
    for name in lone:
        pair = habits.pair_for(name)
        if pair and pair.input == name:
            inputs.append(pair)
    certain = [pair for pair in inputs if habits.vouch_for(pair.input)]
    return certain if certain or pairs else inputs


def halves_among(lone: list[str], pairs: list[Pair]) -> list[Half]:
    """Where there are no pairs, the inputs that a reference could answer are halves too."""
    if not lone:
        return []
    habits = _Habits(pairs or inputs_among(lone, []))
    halves = []
    for name in lone:
        pair = habits.pair_for(name)
        if pair and habits.make_a_half_of(name):
            halves.append(Half(name, pair.name, _lacks(name, pair), is_input=name == pair.input))
    return halves


class _Habits:
    """How the cases of one folder are named."""

    def __init__(self, pairs: list[Pair]) -> None:
        self.layouts: set[Layout] = set()
        self.shapes = {_shape(file) for pair in pairs for file in (pair.input, pair.answer)}
        self.models: dict[Words, Pair] = {}
        """The cases of the word rule, by the words of either file."""
        self.input_folders: set[str] = set()
        """Of those of them whose answers are in another."""

        for pair in pairs:
            if layout := table.layout_of(pair):
                self.layouts.add(layout)
                continue
            self.models.setdefault(words_in(pair.input), pair)
            self.models.setdefault(words_in(pair.answer), pair)
            if os.path.dirname(pair.input) != os.path.dirname(pair.answer):
                self.input_folders.add(os.path.dirname(pair.input))

    def pair_for(self, name: str) -> Pair | None:
        """The one that the file would be in: like a case's if it can be, or else the likeliest."""
        if fit := _most_exact(self._fits_in_use(name)):
            return fit.pair
        if model := self.models.get(words_in(name)):
            return words.pair_like(model, name)
        if fit := _most_exact(table.fits(name)):
            return fit.pair
        return words.likely_pair(name)

    def vouch_for(self, given: str) -> bool:
        """Whether a lone input is surely a case's."""
        fits_the_table = any(fit.is_input for fit in table.fits(given))
        has_a_cases_words = words_in(given) in self.models
        return fits_the_table or has_a_cases_words or os.path.dirname(given) in self.input_folders

    def make_a_half_of(self, name: str) -> bool:
        if name.lower().endswith((".in", ".ans", ".out")):
            return True
        return bool(self._fits_in_use(name)) or _shape(name) in self.shapes

    def _fits_in_use(self, name: str) -> list[Fit]:
        """Those of a layout that a case has. Many a .sol is no answer, so that does not count."""
        in_use = [fit for fit in table.fits(name) if fit.layout in self.layouts]
        return [fit for fit in in_use if fit.template != "*.sol"]


def _most_exact(fits: list[Fit]) -> Fit | None:
    return max(fits, key=lambda fit: len(fit.template), default=None)


def _shape(name: str) -> tuple[Words, str]:
    """The same for two files that are named alike but for their numbers."""
    return words_in(name), re.sub(r"\d+", "#", os.path.basename(name).lower())


def _lacks(name: str, pair: Pair) -> str:
    is_input = name == pair.input
    layout = table.layout_of(pair)
    if layout == table.USUAL:
        return ".ans or .out file beside it" if is_input else ".in file beside it"
    return pair.answer if is_input else pair.input
