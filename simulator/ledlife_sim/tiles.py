"""Where the tiles of a wall hang, as seen from the front.

This reads LIFE_TILES for itself, and shares nothing with the firmware, so that a mistake in
either shows. It knows nothing of chips: a tile is any rectangle of LEDs.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ledlife_sim.picture import DARK, Colour, Picture, Size, spell_size

Corner = Literal["top left", "top right", "bottom right"]  # where a display's usual chain starts
Point = tuple[int, int]

LONGEST_SIDE = 512  # in LEDs, as for a world
_GAP = "-"
_GRID = re.compile(r"([0-9]{1,9}) *x *([0-9]{1,9})")
_TILE = re.compile(r"([0-9]{1,9})([v<>^]?)")
# For each way that its top can point: the directions in which a tile's own x and y then run.
_AXES = {"^": ((1, 0), (0, 1)), ">": ((0, 1), (-1, 0)), "v": ((-1, 0), (0, -1)),
         "<": ((0, -1), (1, 0))}  # fmt: skip


@dataclass(frozen=True)
class Tile:
    number: int  # its place in the chain: 1 is nearest the board
    column: int
    row: int
    top: str = "^"  # or ">", "v" or "<"

    @property
    def is_on_its_side(self) -> bool:
        return self.top in "<>"


@dataclass(frozen=True)
class Wall:
    tile_size: Size  # of one tile, upright
    tiles: tuple[Tile, ...] = (Tile(1, 0, 0),)  # in the order of the chain
    columns: int = 1
    rows: int = 1

    @property
    def cell_size(self) -> Size:
        """The room that a tile takes, as it hangs."""
        width, height = self.tile_size
        return (height, width) if self.tiles[0].is_on_its_side else (width, height)

    @property
    def size(self) -> Size:
        return self.columns * self.cell_size[0], self.rows * self.cell_size[1]

    @property
    def led_count(self) -> int:
        return len(self.tiles) * self.tile_size[0] * self.tile_size[1]

    @property
    def text(self) -> str:
        """The layout, as LIFE_TILES spells it in full."""
        words = [[_GAP] * self.columns for _ in range(self.rows)]
        for tile in self.tiles:
            words[tile.row][tile.column] = f"{tile.number}{tile.top.strip('^')}"
        return " / ".join(map(" ".join, words))

    def corner(self, tile: Tile) -> Point:
        """Return the top left of the room that a tile takes."""
        return tile.column * self.cell_size[0], tile.row * self.cell_size[1]

    def place(self, tile: Tile, x: int, y: int) -> Point:
        """Return where on the wall an LED is, which on the upright tile would be at (x, y)."""
        (across, down), (left, top) = _AXES[tile.top], self.corner(tile)
        width, height = self.cell_size
        # The tile's own top left LED is on the side that its axes lead away from.
        start_x = left + width - 1 if -1 in (across[0], down[0]) else left
        start_y = top + height - 1 if -1 in (across[1], down[1]) else top
        return start_x + x * across[0] + y * down[0], start_y + x * across[1] + y * down[1]

    def has_led(self, x: int, y: int) -> bool:
        return (x // self.cell_size[0], y // self.cell_size[1]) in self._filled_cells

    def led_at(self, x: int, y: int) -> tuple[Tile, int, int] | None:
        """Return the tile at a place of the wall, with the LED's own x and y on it."""
        return self._leds[y][x]

    def paint(self, colour_at: Callable[[Tile, int, int], Colour]) -> Picture:
        """Return the whole wall, given the colour of each tile's own (x, y). Gaps are dark."""
        return Picture(
            tuple(tuple(colour_at(*led) if led else DARK for led in row) for row in self._leds)
        )

    def join(self, pictures: Sequence[Picture]) -> Picture:
        """Return the whole wall, given each tile's upright picture in the order of the chain."""
        return self.paint(lambda tile, x, y: pictures[tile.number - 1].pixels[y][x])

    def arranger(
        self, index_of: Callable[[Tile, int, int], int]
    ) -> Callable[[Sequence[Colour]], Picture]:
        """Return a quick way to paint from a list of colours, given each LED's index in it."""
        indices = [[index_of(*led) if led else -1 for led in row] for row in self._leds]

        def arrange(colours: Sequence[Colour]) -> Picture:
            colour_at = [*colours, DARK].__getitem__
            return Picture(tuple(tuple(map(colour_at, row)) for row in indices))

        return arrange

    @cached_property
    def _filled_cells(self) -> set[Point]:
        return {(tile.column, tile.row) for tile in self.tiles}

    @cached_property
    def _leds(self) -> list[list[tuple[Tile, int, int] | None]]:
        width, height = self.size
        leds: list[list[tuple[Tile, int, int] | None]] = [[None] * width for _ in range(height)]
        for tile in self.tiles:
            for y in range(self.tile_size[1]):
                for x in range(self.tile_size[0]):
                    wall_x, wall_y = self.place(tile, x, y)
                    leds[wall_y][wall_x] = tile, x, y
        return leds


def grid_of(columns: int, rows: int, tile_size: Size, start: Corner = "top left") -> Wall:
    """Return upright tiles, chained from one corner, with every row running the same way."""
    across = range(columns)[::-1] if "right" in start else range(columns)
    down = range(rows)[::-1] if "bottom" in start else range(rows)
    cells = ((column, row) for row in down for column in across)
    tiles = tuple(Tile(number, *cell) for number, cell in enumerate(cells, 1))
    return Wall(tile_size, tiles, columns, rows)


def read_wall(text: str, tile_size: Size, start: Corner = "top left") -> Wall:
    """Return the wall that LIFE_TILES describes, or raise ValueError with the cause."""
    text = text.strip().lower()
    if grid := _GRID.fullmatch(text):
        columns, rows = map(int, grid.groups())
        if not (columns and rows):
            raise ValueError("it has no tile")
        _check_size((columns * tile_size[0], rows * tile_size[1]))
        return grid_of(columns, rows, tile_size, start)
    lines = [line.replace(",", " ").split() for line in text.split("/")]
    tiles = [
        _read_tile(word, column, row)
        for row, words in enumerate(lines)
        for column, word in enumerate(words)
        if word != _GAP
    ]
    _check_numbers([tile.number for tile in tiles])
    if len({len(words) for words in lines}) > 1:
        raise ValueError(f"its rows differ in length: write {_GAP} for each gap")
    if tile_size[0] != tile_size[1] and len({tile.is_on_its_side for tile in tiles}) > 1:
        raise ValueError(
            f"{spell_size(tile_size)} tiles are not square: turn all on their sides, or none"
        )
    tiles.sort(key=lambda tile: tile.number)
    wall = Wall(tile_size, tuple(tiles), len(lines[0]), len(lines))
    _check_size(wall.size)
    return wall


def _read_tile(word: str, column: int, row: int) -> Tile:
    if not (match := _TILE.fullmatch(word)):
        raise ValueError(
            f"{word!r} is no tile: write 2x2, or numbers such as '1 2 / 4 3', "
            f"with v, < or > after a turned tile and {_GAP} for a gap"
        )
    return Tile(int(match[1]), column, row, match[2] or "^")


def _check_numbers(numbers: list[int]) -> None:
    if not numbers:
        raise ValueError("it has no tile")
    advice = f"number the tiles from 1 to {len(numbers)}, along the chain"
    for number in numbers:
        if numbers.count(number) > 1:
            raise ValueError(f"tile {number} is there twice: {advice}")
    for number in range(1, len(numbers) + 1):
        if number not in numbers:
            raise ValueError(f"tile {number} is missing: {advice}")


def _check_size(size: Size) -> None:
    if max(size) > LONGEST_SIDE:
        raise ValueError(f"it would be {spell_size(size)}: use up to {LONGEST_SIDE} LEDs a side")
