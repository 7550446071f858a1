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
_ROW_US = 1400  # less than without greys, which leaves time to paint them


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
    """A row is flashed once for each level in it. Its brightest LEDs are in every flash, and dimmer
    ones join in later. As without greys, the columns change only in the dark.
    """

    width = height = 5
    is_scanned = True

    def __init__(self, matrix: "ScannedMatrix", setup: "Settings") -> None:
        self._matrix = matrix
        self._levels = bytearray(25)
        # For each row, its LEDs from the brightest down, as `level << 3 | x`; then 0 for the rest.
        self._queues = [[0] * 6 for _ in range(5)]
        self._is_stale = False
        self._y = 0
        super().__init__(setup, _ONE_GREY, Brush(5, 5, self._levels, None, 1), matrix.brightness)

    def top_level(self, percent: int) -> int:
        return max(percent * _ROW_US // (100 * _LEVEL_US), 2)

    def send(self) -> None:
        self._is_stale = True

    def scan(self) -> None:
        y = self._y
        self._y = (y + 1) % 5
        if self._is_stale and not y:  # so that no frame is half one picture and half the next
            self._queue_up()
        queue, delay_us = self._queues[y], self._matrix.delay_us
        columns, row = self._matrix.columns, self._matrix.rows[y]
        owed = _ROW_US // _LEVEL_US  # every row takes as long, whatever is lit in it
        for led in queue:
            if led >> 3 < owed:
                row.value = True
                delay_us((owed - (led >> 3)) * _LEVEL_US)
                row.value = False
                owed = led >> 3
            if not led:
                break
            columns[led & 7].value = False
        for led in queue:
            if not led:
                break
            columns[led & 7].value = True

    def _queue_up(self) -> None:
        self._is_stale = False
        x = y = 0
        for level in self._levels:
            self._queues[y][x] = level and level << 3 | x
            x += 1
            if x == 5:
                self._queues[y].sort(reverse=True)
                x, y = 0, y + 1
