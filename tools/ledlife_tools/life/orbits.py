"""Finds out whether a small group of cells, left alone, comes straight back to its own shape."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

from ledlife.rule import Rule
from ledlife_tools.life import bitmap
from ledlife_tools.life.bitmap import Cell

LARGEST = 400  # cells a side
_ROOM = 50  # how far it may swell or move in a period

Cells = frozenset[Cell]
Velocity = tuple[Fraction, Fraction]
AT_REST = Fraction(0), Fraction(0)


@dataclass(frozen=True)
class Orbit:
    """The phases of a still life, an oscillator or a spaceship, and its move after them."""

    rule: Rule
    phases: tuple[Cells, ...]
    dx: int
    dy: int

    @property
    def period(self) -> int:
        return len(self.phases)

    @cached_property
    def velocity(self) -> Velocity:
        return Fraction(self.dx, self.period), Fraction(self.dy, self.period)

    def cells_at(self, generation: int, x: int = 0, y: int = 0) -> Cells:
        """Return its cells at any generation, past or future, if it starts at (x, y)."""
        laps, phase = divmod(generation, self.period)
        return moved(self.phases[phase], x + laps * self.dx, y + laps * self.dy)


def moved(cells: Iterable[Cell], dx: int, dy: int) -> Cells:
    return frozenset((x + dx, y + dy) for x, y in cells)


def shape_of(cells: Cells) -> Cells:
    """Return the cells with the top left of their box at the origin."""
    left, top, _, _ = bitmap.box_around(cells)
    return moved(cells, -left, -top)


@lru_cache(20_000)
def find_orbit(shape: Cells, rule: Rule, longest_period: int) -> Orbit | None:
    _, _, width, height = bitmap.box_around(shape)
    if max(width, height) > LARGEST:
        return None
    stride, rows = width + 2 * _ROOM, height + 2 * _ROOM
    everywhere = (1 << stride * rows) - 1
    border = everywhere ^ bitmap.rectangle(range(1, stride - 1), range(1, rows - 1), stride)
    bits = sum(1 << (y + _ROOM) * stride + x + _ROOM for x, y in shape)
    history: dict[int, int] = {}  # each generation's bitmap, by that bitmap less its position
    while bits and not bits & border and len(history) <= longest_period:
        unplaced = bits >> _first_bit(bits)
        if unplaced in history:
            start = next(iter(history.values()))
            if history[unplaced] != start:
                return None
            (y0, x0), (y1, x1) = (divmod(_first_bit(each), stride) for each in (start, bits))
            pictures = (bitmap.live_cells(phase, stride) for phase in history.values())
            phases = tuple(moved(cells, -_ROOM, -_ROOM) for cells in pictures)
            return Orbit(rule, phases, x1 - x0, y1 - y0)
        history[unplaced] = bits
        bits = bitmap.step(bits, stride, everywhere, rule)
    return None


def _first_bit(bits: int) -> int:
    return (bits ^ bits - 1).bit_length() - 1
