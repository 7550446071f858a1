"""What the tests of palettes, trails and fades share."""

import pytest

from ledlife_sim.chips import DISPLAYS as MODELS
from oracle import cells_of, step
from rigs import DISPLAYS, boot_cleanly

# The least that each display can be given a lively soup on, for speed.
_SMALL_PANELS = {"hub75": {"panel": "32x16"}, "neopixel": {"panel": "11x9", "data": "IO1"}}


def every_display_with(look):
    names = [name for name, model in MODELS.items() if look in model.looks]
    return pytest.mark.parametrize("display", names)


def start(boot, display, **settings):
    board, rig = DISPLAYS[display]
    usual = {"seed": 7, "milliamps": 20_000}  # so that the current limit dims nothing
    return boot_cleanly(boot, board, rig | _SMALL_PANELS.get(display, {}) | usual | settings)


class Lives:
    """Follows a machine's world with the set-of-cells Life, from generation 0."""

    def __init__(self, picture):
        self._size = picture.width, picture.height
        self.ages = dict.fromkeys(cells_of(picture.rows), 1000)  # at first every cell is old
        self.dead_for = {}  # 1 in the first generation without it

    def step(self):
        cells = step(set(self.ages), self._size)
        dead_for = {cell: count + 1 for cell, count in self.dead_for.items()}
        dead_for |= dict.fromkeys(self.ages, 1)
        self.dead_for = {cell: count for cell, count in dead_for.items() if cell not in cells}
        self.ages = {cell: self.ages.get(cell, -1) + 1 for cell in cells}


def colours_by_cell(picture):
    """Return the colour of each lit LED."""
    return {(x, y): picture.pixels[y][x] for x, y in cells_of(picture.rows)}
