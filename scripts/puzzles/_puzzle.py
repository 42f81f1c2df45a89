"""What a problem's module adds to it, and the board that the modules share."""

from random import Random

from localjudge.problem import RandomInputs
from puzzles._crate import CrateProblem

FILES = "abcdefgh"
RANKS = "12345678"


class Puzzle(CrateProblem, RandomInputs):
    """A problem with random inputs. Its module defines one subclass of this."""

    def seeded_inputs(self) -> dict[str, list[str]]:
        """The stored random cases. The larger of two draws, since small cases are written out."""
        inputs = {}
        for seed in range(1, 9):
            random = Random(seed)
            inputs[f"random-{seed}"] = max(self.draw(random), self.draw(random), key=len)
        return inputs


def random_squares(random: Random, most: int) -> list[str]:
    """Often crowded into a few ranks, since pieces far apart seldom affect each other."""
    height = random.choice([2, 3, 4, 8])
    lowest = random.randint(0, 8 - height)
    area = [file + rank for rank in RANKS[lowest : lowest + height] for file in FILES]
    return random.sample(area, random.randint(1, most))
