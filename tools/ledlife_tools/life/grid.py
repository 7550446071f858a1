"""A finite world of any size, in one big integer. It behaves as the firmware's worlds do.

A frame of one cell surrounds the world. It stays dead or, if the edges wrap, is filled from the
opposite edges before each step.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from ledlife.rule import Rule
from ledlife_tools.life import bitmap
from ledlife_tools.life.bitmap import Box, Cell, Run

MAX_SIDE = 100_000
MAX_AREA = 100_000_000


@dataclass(frozen=True)
class Grid:
    rule: Rule
    width: int
    height: int
    wrap: bool
    bits: int = 0  # frame included

    @property
    def _stride(self) -> int:
        return (self.width + 9) // 8 * 8  # whole bytes, so that rows join quickly

    def with_runs(self, runs: Iterable[Run]) -> "Grid":
        """Return a world like this one, with only these (x, y, length) runs of cells alive."""
        rows = [0] * (self.height + 1)
        for x, y, length in runs:
            rows[y + 1] |= (1 << length) - 1 << x + 1
        packed = b"".join(row.to_bytes(self._stride // 8, "little") for row in rows)
        return replace(self, bits=int.from_bytes(packed, "little"))

    def after(self, generations: int) -> "Grid":
        bits, width, stride = self.bits, self.width, self._stride
        everywhere, west_edge, east_edge = _masks(width, self.height, stride)
        down, two_rows = self.height * stride, (1 << 2 * stride) - 1
        for _ in range(generations):
            if self.wrap:
                bits |= (bits & west_edge) << width | (bits & east_edge) >> width
                bits |= (bits & two_rows) << down | bits >> down
            bits = bitmap.step(bits, stride, everywhere, self.rule)
        return replace(self, bits=bits)

    @property
    def population(self) -> int:
        return self.bits.bit_count()

    def cells(self) -> Iterator[Cell]:
        """Yield the live cells in reading order."""
        return bitmap.live_cells(self.bits >> self._stride + 1, self._stride)

    @property
    def box(self) -> Box:
        """The left, top, width and height of the whole world."""
        return 0, 0, self.width, self.height

    @property
    def shape(self) -> bytes:
        """A value that is equal for two generations just when their cells are."""
        return self.bits.to_bytes((self.height + 1) * self._stride // 8)


@lru_cache(1)
def _masks(width: int, height: int, stride: int) -> tuple[int, int, int]:
    """Return the bitmaps of the whole world, of its first column and of its last."""
    rows = range(1, height + 1)
    west_edge = bitmap.rectangle(range(1, 2), rows, stride)
    return bitmap.rectangle(range(1, width + 1), rows, stride), west_edge, west_edge << width - 1
