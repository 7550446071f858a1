"""A wall of tiles, and a key to their numbers and their turns."""

from ledlife_sim.frontends.shapes import PLASTIC, Box, Point, Shape, Text
from ledlife_sim.tiles import Tile, Wall

_TOP_MARK, _SEAM = "#e0a93c", "#5a6272"
_LARGEST_KEY = 7, 30  # the side of one tile in it, and its whole height
_TOWARDS = {"^": (0, -1), ">": (1, 0), "v": (0, 1), "<": (-1, 0)}


def tile_frames(wall: Wall, pitch: float) -> list[Shape]:
    """Outline each tile, between the LEDs, with the wall's top left at (0, 0)."""
    size = width, height = wall.cell_size[0] * pitch, wall.cell_size[1] * pitch
    seam = min(0.4, pitch / 9)
    shapes: list[Shape] = []
    for tile in wall.tiles:
        x, y = _middle(tile, size)
        shapes += [Box(x, y, width + seam, height + seam, _SEAM, 0)]
    for tile in wall.tiles:
        x, y = _middle(tile, size)
        shapes += [Box(x, y, width - seam, height - seam, "#0c0d10", 0)]
    return shapes


def tile_key(wall: Wall, room: float) -> tuple[list[Shape], Point]:
    """Return a small wall as `test tiles` shows it, no wider than `room`, and its size."""
    side = min(_LARGEST_KEY[0], room / wall.columns, _LARGEST_KEY[1] / wall.rows)
    shapes: list[Shape] = []
    for tile in wall.tiles:
        (x, y), (across, down) = _middle(tile, (side, side)), _TOWARDS[tile.top]
        bar = (0.12 * side, 0.9 * side) if across else (0.9 * side, 0.12 * side)
        shapes += [
            Box(x, y, 0.9 * side, 0.9 * side, PLASTIC, 0),
            Box(x + across * 0.39 * side, y + down * 0.39 * side, *bar, _TOP_MARK, 0),
            Text(x, y, str(tile.number), side / 2),
        ]
    return shapes, (wall.columns * side, wall.rows * side)


def _middle(tile: Tile, size: Point) -> Point:
    return (tile.column + 0.5) * size[0], (tile.row + 0.5) * size[1]
