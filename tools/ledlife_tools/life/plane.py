"""The unbounded plane, as square tiles of one big integer each. Empty tiles are not kept.

No cell can affect another that is more than n cells away within n generations. So a tile with a
margin of 30 cells, copied from its neighbours, can leap 30 generations on its own:

    +-------------+
    |   margin    |    What is wrong at the outer edge creeps in by a cell a generation,
    |  +-------+  |    and never reaches the tile.
    |  | tile  |  |
    |  +-------+  |
    +-------------+

Recent leaps are remembered. Most of a large pattern is ash or machinery whose period divides 30,
so most tiles meet the same surroundings again and cost a look-up.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby, product

from ledlife.rule import Rule
from ledlife_tools.errors import UserError
from ledlife_tools.life import bitmap
from ledlife_tools.life.bitmap import Box, Cell, Run

LEAP = 30
SIDE = 120
MAX_TILES = 20_000

_STRIDE = SIDE + 2 * LEAP
_TILE = bitmap.rectangle(range(SIDE), range(SIDE), _STRIDE)
_TILE_AND_MARGIN = (1 << _STRIDE**2) - 1
_REMEMBERED_LEAPS = 4096  # about 30 MB


@dataclass(frozen=True)
class Plane:
    rule: Rule
    tiles: dict[Cell, int]  # by (column, row)

    def with_runs(self, runs: Iterable[Run]) -> "Plane":
        """Return a plane like this one, with only these (x, y, length) runs of cells alive."""
        return Plane(self.rule, bitmap.cut_into_tiles(runs, SIDE, _STRIDE))

    def after(self, generations: int) -> "Plane":
        plane = self
        for done in range(0, generations, LEAP):
            leap = min(LEAP, generations - done)
            windows = plane._windows(-LEAP, -LEAP, _STRIDE).items()
            plane = plane._with_tiles(
                (at, _leap(window, leap, self.rule)) for at, window in windows
            )
        return plane

    def leap_and_count(self) -> tuple["Plane", list[int]]:
        """Return the plane LEAP generations on, and the population after each of them."""
        windows = self._windows(-LEAP, -LEAP, _STRIDE).items()
        leaps = {place: _leap_and_count(window, self.rule) for place, window in windows}
        counts = zip([0] * LEAP, *(counts for _, counts in leaps.values()), strict=True)
        plane = self._with_tiles((place, tile) for place, (tile, _) in leaps.items())
        return plane, list(map(sum, counts))

    def _with_tiles(self, tiles: Iterable[tuple[Cell, int]]) -> "Plane":
        occupied = {place: tile for place, tile in tiles if tile}
        check_tiles(len(occupied))
        return Plane(self.rule, occupied)

    @property
    def population(self) -> int:
        return sum(tile.bit_count() for tile in self.tiles.values())

    def cells(self) -> Iterator[Cell]:
        """Yield the live cells in reading order."""
        places = sorted(self.tiles, key=lambda place: place[1])
        for _, band in groupby(places, key=lambda place: place[1]):
            cells = [
                (row * SIDE + y, column * SIDE + x)
                for column, row in band
                for x, y in bitmap.live_cells(self.tiles[column, row], _STRIDE)
            ]
            yield from ((x, y) for y, x in sorted(cells))

    @cached_property
    def box(self) -> Box:
        """The left, top, width and height of the live cells."""
        if not self.tiles:
            return 0, 0, 0, 0
        columns, rows = zip(*self.tiles, strict=True)
        outer_columns, outer_rows = (min(columns), max(columns)), (min(rows), max(rows))
        outskirts = {
            (column, row): tile
            for (column, row), tile in self.tiles.items()
            if column in outer_columns or row in outer_rows
        }
        return bitmap.box_around(Plane(self.rule, outskirts).cells())

    @cached_property
    def shape(self) -> frozenset[tuple[Cell, int]]:
        """A value that is equal for two planes just when their cells are, but for a shift."""
        return frozenset(self._windows(*self.box[:2], SIDE).items())

    def _windows(self, left: int, top: int, size: int) -> dict[Cell, int]:
        """Cut out a square of `size` for each tile, starting (left, top) from its corner."""
        windows: dict[Cell, int] = defaultdict(int)
        for (across, columns, dx), (down, rows, dy) in product(
            _overlaps(left, size), _overlaps(top, size)
        ):
            mask, shift = _mask(columns, rows), dy * _STRIDE + dx
            for (column, row), tile in self.tiles.items():
                if part := tile & mask:
                    windows[column + across, row + down] |= (
                        part << shift if shift >= 0 else part >> -shift
                    )
        return windows


def tiles_under(runs: Iterable[Run]) -> int:
    """Count the tiles that these runs touch, but no further than just past the limit."""
    places: set[Cell] = set()
    for x, y, length in runs:
        columns = range(x // SIDE, (x + length - 1) // SIDE + 1)
        places.update((column, y // SIDE) for column in columns[: MAX_TILES + 1])
        if len(places) > MAX_TILES:
            break
    return len(places)


def check_tiles(tiles: int) -> None:
    if tiles > MAX_TILES:
        raise UserError(
            f"the pattern has outgrown the limit of {MAX_TILES:,} tiles of {SIDE}x{SIDE} cells: "
            "ask for fewer generations"
        )


def _overlaps(start: int, size: int) -> Iterator[tuple[int, range, int]]:
    """Along one axis, yield each window that sees part of a tile.

    Each is given as how many tiles away it is, the part that it sees, and how far that part moves.
    """
    for away in range((-start - size) // SIDE + 1, (SIDE - 1 - start) // SIDE + 1):
        edge = away * SIDE + start
        yield away, range(max(edge, 0), min(edge + size, SIDE)), -edge


@lru_cache
def _mask(columns: range, rows: range) -> int:
    return bitmap.rectangle(columns, rows, _STRIDE)


@lru_cache(_REMEMBERED_LEAPS)
def _leap(window: int, generations: int, rule: Rule) -> int:
    """Return the tile in the middle of a window, up to LEAP generations on."""
    for _ in range(generations):
        window = bitmap.step(window, _STRIDE, _TILE_AND_MARGIN, rule)
    return window >> LEAP * _STRIDE + LEAP & _TILE


@lru_cache(_REMEMBERED_LEAPS)
def _leap_and_count(window: int, rule: Rule) -> tuple[int, list[int]]:
    middle, counts = _TILE << LEAP * _STRIDE + LEAP, []
    for _ in range(LEAP):
        window = bitmap.step(window, _STRIDE, _TILE_AND_MARGIN, rule)
        counts.append((window & middle).bit_count())
    return window >> LEAP * _STRIDE + LEAP & _TILE, counts
