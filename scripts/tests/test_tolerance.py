"""Floats only hasten a tolerance: each verdict and message is that of the exact code alone."""

from decimal import Decimal, localcontext
from itertools import chain, zip_longest
from random import Random
from unittest.mock import patch

from localjudge.comparing.comparison import Comparison
from localjudge.comparing.float_screen import doubtful
from localjudge.comparing.tolerance import Tolerance, first_too_far
from localjudge.running.programs import NO_INPUT

from .harness import ScriptTest

SIZES = ["0", "1e-400", "1e-320", "1e-18", "1e-16", "1e-15", "1e-9", "1e-6", ".5", "3", "1e400"]
# Beside each, a number that `float` might take for the same.
ODD_WORDS = [
    *(("10", word) for word in ("1_0", "\u0661\u0660", "\uff11\uff10", "10\x1c", "\u00a010")),
    *(("0", word) for word in ("0e1234567890", "0E-1234567890", "1e-999999999", "-", ".", "e")),
    *(("1e999", word) for word in ("inf", "2e999", "1E999")),
    *(("nan", word) for word in ("nan", "NaN", "0")),
    ("inf", "Infinity"),
    ("Case", "Case"),
]


def any_tolerance(random):
    absolute, relative = (Decimal(random.choice(SIZES)) for _ in "ab")
    return random.choice(
        [Tolerance(absolute), Tolerance(relative=relative), Tolerance(relative, relative)]
    )


def any_pair(random, tolerance, reach):
    """Their error is `reach` times the allowed one, give or take a hair."""
    if random.random() < 0.05:
        return random.sample(random.choice(ODD_WORDS), 2)
    digits = random.choice([1, 6, 15, 18, 400])
    exponent = random.choice([0, 0, -1, -6, -digits, -320 - digits, 308 - digits])
    with localcontext() as context:
        context.prec = 2000
        right = Decimal(random.randint(-(10**digits), 10**digits)).scaleb(exponent)
        allowed = max(tolerance.absolute, tolerance.relative * abs(right))
        hair = random.choice([-1, 0, 1]) * Decimal(10) ** -random.choice([3, 9, 12, 16, 17, 30])
        error = allowed * (reach + hair) or random.choice([0, 1])
        given = right + random.choice([-1, 1]) * error
    return [format(number, random.choice("ffeE")) for number in (right, given)]


def in_one_batch(lefts, rights):
    both = zip_longest(chain(*lefts), chain(*rights), fillvalue="")
    return [tuple(map(list, zip(*both)))]


def everywhere(expected, *_):
    return range(len(expected))


def without_floats():
    return patch("localjudge.comparing.tolerance.doubtful", everywhere)


class Floats(ScriptTest):
    def test_they_pass_many_numbers_and_none_that_the_exact_code_fails(self):
        random, passed, failed = Random(1), 0, 0
        for _ in range(20_000):
            tolerance = any_tolerance(random)
            wanted, found = any_pair(random, tolerance, reach=random.choice([1, 1, 1, 0, 2]))
            with without_floats():
                place, _ = first_too_far([([wanted], [found])], tolerance)
            failed += place is not None
            if wanted != found and not doubtful([wanted], [found], *tolerance):
                self.assertIsNone(place, (wanted, found, tolerance))
                passed += 1
        self.assertGreater(min(passed, failed), 1000)

    def test_nor_two_that_are_too_small_for_floats_to_tell_apart(self):
        self.assertEqual(doubtful(["3e-324"], ["7e-324"], Decimal(0), Decimal("0.9")), [0])

    def test_equal_words_among_the_numbers_do_not_slow_them(self):
        expected, actual = (
            ["Case", "#1:", "0.5", "1e-05", "7"],
            ["Case", "#1:", ".50", "0.00001", "8"],
        )
        self.assertEqual(doubtful(expected, actual, Decimal("1e-6"), Decimal(0)), [4])

    def test_seeded_files_get_the_same_ruling_wherever_their_batches_end(self):
        random, verdicts = Random(2), []
        files = NO_INPUT, self.folder / "expected", self.folder / "actual"
        for _ in range(600):
            tolerance = any_tolerance(random)
            reaches = random.choices([Decimal(".5"), 1], [9, 1], k=random.randint(1, 8))
            pairs = [any_pair(random, tolerance, reach) for reach in reaches]
            sides = [list(words) for words in zip(*pairs)]
            if random.random() < 0.3:
                random.choice(sides).pop(random.choice([-1, random.randrange(len(pairs))]))
            texts = [random.choice([" ", "\n", " \r\n"]).join(words) for words in sides]
            self.write({"expected": texts[0], "actual": texts[1]})

            comparison = Comparison("tokens", tolerance=tolerance)
            with patch("localjudge.comparing.streams.BLOCK", random.choice([3, 20, 500])):
                ruling = comparison.rule(*files, "mine")
            whole = patch("localjudge.comparing.comparison.side_by_side", in_one_batch)
            with whole, without_floats():
                self.assertEqual(ruling, comparison.rule(*files, "mine"), (texts, tolerance))
            verdicts.append(ruling.verdict)
        self.assertGreater(min(verdicts.count("AC"), verdicts.count("WA")), 100)
