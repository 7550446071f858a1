"""Finds the law that a pattern's population follows, and tests it far into the future."""

from dataclasses import dataclass
from math import comb

from ledlife_tools.life.hashlife import HashLife

STEADY, LINEAR, QUADRATIC = range(3)

_FAR = 10**9  # generations
_ENOUGH_WORK = 400_000  # of HashLife's results: some seconds
_LEAST_REACH = 16  # a law is always tested to this many times the generations that showed it


@dataclass(frozen=True)
class Law:
    """Taken every `period` generations, the populations lie on a polynomial of this degree."""

    degree: int
    period: int
    populations: list[int]  # from generation 0 on

    def predict(self, generation: int) -> int:
        """Return the population at a later generation, by Newton's backward differences."""
        laps = (generation - len(self.populations)) // self.period + 1
        known = generation - laps * self.period
        return sum(
            comb(laps + order - 1, order) * _difference(self.populations, known, self.period, order)
            for order in range(self.degree + 1)
        )


def find_law(populations: list[int]) -> Law | None:
    """Return the simplest law that holds for the last ninth of the run."""
    first = len(populations) * 8 // 9
    generations = range(first, len(populations))
    for degree in (STEADY, LINEAR, QUADRATIC):
        for period in range(1, first // (degree + 1) + 1):
            if not any(_difference(populations, at, period, degree + 1) for at in generations):
                return Law(degree, period, populations[:])
    return None


def follow(law: Law, universe: HashLife) -> tuple[int, HashLife] | None:
    """Test a law from its last generation on, in leaps that double.

    Return a far generation and the universe then, or None if the law breaks on the way.
    """
    seen = generation = len(law.populations) - 1
    leap = 1 << seen.bit_length() - 1
    while generation < _LEAST_REACH * seen or (
        generation < _FAR and universe.table.results < _ENOUGH_WORK
    ):
        universe, generation, leap = universe.after(leap), generation + leap, 2 * leap
        if universe.population != law.predict(generation):
            return None
    return generation, universe


def _difference(values: list[int], at: int, lag: int, order: int) -> int:
    if not order:
        return values[at]
    return _difference(values, at, lag, order - 1) - _difference(values, at - lag, lag, order - 1)
