"""Reads LIFE_TILES: how chained tiles stand in a wall. It needs no hardware.

"2 1 / 3v 4v"   rows of tiles as seen from the front, each by its place in the chain
v  <  >         after a number: where that tile's top points
-               a gap
"3x2"           three across and two down, upright, in the display's usual chain
"""

from ledlife.world import MAX_WORLD_SIDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.life.canvas import Orientation

    # Its left and top in the wall, and how a place in it, as seen, turns into its own upright one.
    Tile = tuple[int, int, Orientation]

NEEDED_BY = ("tiles", "ring-tiles")
UNLOAD_AFTER_USE = True

_TURNS = {
    "^": (False, False, False),
    "v": (True, True, False),
    ">": (True, False, True),
    "<": (False, True, True),
}
_ADVICE = 'use a size such as "2x2", or rows of tiles such as "2 1 / 3v 4v"'


class Layout:
    """A wall's `width` and `height` in LEDs, and its `tiles` in the order of the chain."""

    def __init__(self, width: int, height: int, tiles: "list[Tile]") -> None:
        self.width, self.height, self.tiles, self.count = width, height, tiles, len(tiles)


def parse_tiles(text: str, tile_size: "tuple[int, int]", start: str = "top left") -> Layout:
    """Lay out tiles of this size, whose usual chain has this `start`, or raise ValueError."""
    text = text.lower()
    if "x" in text:
        rows = _usual_chain(text, tile_size, start)
    else:
        rows = [row.replace(",", " ").split() for row in text.split("/")]
    if any(len(row) != len(rows[0]) for row in rows):
        raise ValueError("its rows differ in length: write - for a gap")
    found = sorted(
        _read_tile(word) + (x, y)
        for y, row in enumerate(rows)
        for x, word in enumerate(row)
        if word != "-"
    )
    if not found:
        raise ValueError(_ADVICE)
    if [tile[0] for tile in found] != list(range(1, len(found) + 1)):
        raise ValueError(f"number its tiles from 1 to {len(found)}, each once")
    width, height = tile_size
    sideways = [mark for _, mark, _, _ in found if mark in "<>"]
    if sideways:
        if width != height and len(sideways) < len(found):
            raise ValueError(f"tiles of {width}x{height} must all lie on their sides, or none")
        width, height = height, width
    _check_size(len(rows[0]) * width, len(rows) * height)
    tiles = [(x * width, y * height, _TURNS[mark]) for _, mark, x, y in found]
    return Layout(len(rows[0]) * width, len(rows) * height, tiles)


def _usual_chain(text: str, tile_size: "tuple[int, int]", start: str) -> "list[list[str]]":
    words = [word.strip() for word in text.split("x")]
    if len(words) != 2 or not all(_is_number(word) and int(word) for word in words):
        raise ValueError(_ADVICE)
    across, down = int(words[0]), int(words[1])
    _check_size(across * tile_size[0], down * tile_size[1])
    xs = range(across, 0, -1) if "right" in start else range(1, across + 1)
    ys = range(down - 1, -1, -1) if "bottom" in start else range(down)
    return [[str(y * across + x) for x in xs] for y in ys]


def _read_tile(word: str) -> "tuple[int, str]":
    digits, mark = (word[:-1], word[-1]) if word[-1] in _TURNS else (word, "^")
    if not _is_number(digits):
        raise ValueError(f"{word} is no tile: {_ADVICE}")
    return int(digits), mark


def _is_number(word: str) -> bool:
    return 0 < len(word) < 6 and not word.strip("0123456789")


def _check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_WORLD_SIDE:
        raise ValueError(f"the wall is {width}x{height}, and no side may pass {MAX_WORLD_SIDE}")
