"""`random`. It has the board's generator, Yasmarang, so a seed gives the board's own numbers."""

from collections.abc import Sequence
from random import Random
from types import ModuleType
from typing import TypeVar

from ledlife_sim.modules import module
from ledlife_sim.modules.checks import integer, number

Item = TypeVar("Item")

_WORD = 0xFFFF_FFFF
_FRACTION = 1 << 23  # a float's bits after the point
_FUNCTIONS = "seed", "getrandbits", "randrange", "randint", "choice", "random", "uniform"


def random_module(noise: Random) -> ModuleType:
    generator = _Generator(noise.getrandbits(32))  # seeded by the hardware, as on a board
    return module("random", **{name: getattr(generator, name) for name in _FUNCTIONS})


class _Generator:
    def __init__(self, seed: int) -> None:
        self.seed(seed)

    def seed(self, seed: int, /) -> None:
        self._state = integer(seed) & _WORD, 69, 233, 0

    def getrandbits(self, count: int, /) -> int:
        if not 0 <= integer(count) <= 32:
            raise ValueError
        return self._next() % (1 << count) if count else 0

    def randrange(self, first: int, /, *others: int) -> int:
        choices = range(*map(integer, (first, *others)))
        if not choices:
            raise ValueError("invalid step" if others[1:] else "stop not reachable from start")
        return self.choice(choices)

    def randint(self, least: int, most: int, /) -> int:
        if integer(least) > integer(most):
            raise ValueError
        return self.choice(range(least, most + 1))

    def choice(self, items: Sequence[Item], /) -> Item:
        count = len(items)
        if not count:
            raise IndexError("empty sequence")
        if count > _WORD >> 1:
            raise OverflowError("overflow converting long int to machine word")
        while (place := self.getrandbits(count.bit_length())) >= count:
            pass
        return items[place]

    def random(self) -> float:
        return self._next() % _FRACTION / _FRACTION

    def uniform(self, least: float, most: float, /) -> float:
        return number(least) + (number(most) - least) * self.random()

    def _next(self) -> int:
        pad, n, d, dat = self._state  # as the algorithm's author names them
        pad = pad + dat + d * n & _WORD
        pad = (pad << 3 | pad >> 29) & _WORD
        d ^= (pad << 31) + (pad >> 1) & _WORD
        dat = (dat ^ pad ^ d >> 8 ^ 1) & 0xFF
        self._state = pad, pad | 2, d, dat
        return (pad ^ d << 5 ^ pad >> 18 ^ dat << 1) & _WORD
