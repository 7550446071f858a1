"""Reads and writes a world's cells upright, whichever way round it is stored.

A cell's address is its strip, its word and its bit, packed into one number. In every layout that
number is one part that depends only on x, plus one that depends only on y. So two short tables
replace a call to `locate` for each cell, and nothing here allocates once they are made.
"""

from ledlife.engine import create_world
from ledlife.system.breath import breathe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.world import Grid, World

    Orientation = tuple[bool, bool, bool]  # flip x; flip y; then swap x and y

_WORD_SHIFT = 5
_STRIP_SHIFT = 20
_BIT_MASK = 0x1F
_WORD_MASK = 0x7FFF


def turned(
    x: int, y: int, size: "tuple[int, int]", orientation: "Orientation"
) -> "tuple[int, int]":
    """Return where a place in an upright rectangle of this size is stored."""
    if orientation[0]:
        x = size[0] - 1 - x
    if orientation[1]:
        y = size[1] - 1 - y
    return (y, x) if orientation[2] else (x, y)


def create_canvas(grid: "Grid", orientation: "Orientation") -> "Canvas":
    """Return a canvas of this shape, on a new world that is stored with this orientation."""
    width, height, wrap = grid
    if orientation[2]:
        width, height = height, width
    return Canvas(create_world(width, height, wrap=wrap), orientation)


class Canvas:
    """A world that is `width` by `height` as the user sees it. A row has a byte for each cell."""

    def __init__(self, world: "World", orientation: "Orientation" = (False, False, False)) -> None:
        self.world = world
        size = (world.height, world.width) if orientation[2] else (world.width, world.height)
        self.width, self.height = size

        def address(x: int, y: int) -> int:
            strip, index, bit = world.locate(*turned(x, y, size, orientation))
            return strip << _STRIP_SHIFT | index << _WORD_SHIFT | bit

        corner = address(0, 0)
        # Made whole, since a list that grows takes up to twice the room.
        self._across, self._down = [0] * self.width, [0] * self.height
        for x in range(self.width):
            self._across[x] = address(x, 0) - corner
        for y in range(self.height):
            self._down[y] = address(0, y)

    def flip(self, x: int, y: int) -> None:
        self.light(x, y, True)

    def light(self, x: int, y: int, flips: bool = False) -> None:
        """Bring a cell to life or, if it `flips`, make it what it is not."""
        at = self._across[x] + self._down[y]
        words = self.world.strips[at >> _STRIP_SHIFT]
        index, bit = at >> _WORD_SHIFT & _WORD_MASK, 1 << (at & _BIT_MASK)
        words[index] = words[index] ^ bit if flips else words[index] | bit

    def add_row(self, y: int, row: bytearray) -> None:
        """Bring to life the cells that are set in `row`."""
        strips, start, x = self.world.strips, self._down[y], 0
        for at in self._across:
            if row[x]:
                at += start
                strips[at >> _STRIP_SHIFT][at >> _WORD_SHIFT & _WORD_MASK] |= 1 << (at & _BIT_MASK)
            x += 1  # noqa: SIM113 (`enumerate` allocates)
        breathe()

    def read_row(self, y: int, row: bytearray) -> None:
        strips, start, x = self.world.strips, self._down[y], 0
        for at in self._across:
            at += start
            word = strips[at >> _STRIP_SHIFT][at >> _WORD_SHIFT & _WORD_MASK]
            row[x] = word >> (at & _BIT_MASK) & 1
            x += 1  # noqa: SIM113
        breathe()
