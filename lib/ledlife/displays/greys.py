"""Trails and fades by brightness, on displays of one colour."""

from ledlife.displays.brush import Brush
from ledlife.displays.painter import Painter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ledlife.displays.is31fl3731 import Charlieplex
    from ledlife.displays.scanned import ScannedMatrix
    from ledlife.settings import Settings

NEEDED_BY = ("trail", "fade")

_ONE_GREY = ((255,),)
_LEVEL_US = 8
_ROW_US = 1600  # less than without greys, which leaves time to paint them


def add_greys(display: "Any", setup: "Settings") -> Painter:
    return (ScannedGreys if display.is_scanned else ChipGreys)(display, setup)


class ChipGreys(Painter):
    """For a chip that has a level for each LED."""

    def __init__(self, chip: "Charlieplex", setup: "Settings") -> None:
        self.width, self.height, self._chip = chip.width, chip.height, chip
        brush = Brush(chip.width, chip.height, chip.pixels, chip.places, 1)
        super().__init__(setup, _ONE_GREY, brush, chip.brightness)

    def top_level(self, percent: int) -> int:
        return self._chip.top_level(percent)

    def send(self) -> None:
        self._chip.send()

    def tick(self, elapsed_ms: int) -> None:
        self._chip.tick(elapsed_ms)
        super().tick(elapsed_ms)


class ScannedGreys(Painter):
    """The LEDs of a row come on one by one, the brightest first, and go out together."""

    width = height = 5
    is_scanned = True

    def __init__(self, matrix: "ScannedMatrix", setup: "Settings") -> None:
        self._matrix = matrix
        self._levels = bytearray(25)
        self._turns = [[0] * 5 for _ in range(5)]  # for each row: its LEDs, as level << 3 | x
        self._is_stale = False
        self._y = 0
        super().__init__(setup, _ONE_GREY, Brush(5, 5, self._levels, None, 1), matrix.brightness)

    def top_level(self, percent: int) -> int:
        return max(percent, 1) * _ROW_US // (100 * _LEVEL_US)

    def send(self) -> None:
        self._is_stale = True

    def scan(self) -> None:
        y = self._y
        self._y = (y + 1) % 5
        if self._is_stale and not y:  # so that no frame is half one picture and half the next
            self._plan_turns()
        columns, row = self._matrix.columns, self._matrix.rows[y]
        delay_us = self._matrix.delay_us
        left = _ROW_US // _LEVEL_US
        row.value = True
        for turn in self._turns[y]:
            level = -turn >> 3
            if not level:
                break
            if level < left:
                delay_us((left - level) * _LEVEL_US)
                left = level
            columns[-turn & 7].value = False
        delay_us(left * _LEVEL_US)
        row.value = False
        for column in columns:
            column.value = True

    def _plan_turns(self) -> None:
        self._is_stale = False
        for y in range(5):
            turns = self._turns[y]
            for x in range(5):
                turns[x] = -(self._levels[5 * y + x] << 3 | x)  # negative, to sort brightest first
            turns.sort()
