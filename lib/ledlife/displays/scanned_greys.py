"""The micro:bit's own 5x5, with a level of light for each LED.

A row is flashed once for each level in it. Its brightest LEDs are in every flash, and dimmer ones
join in later. As without greys, the columns change only in the dark.
"""

from ledlife.displays import Display
from ledlife.system.memory import drop_init_after_start_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.displays import Colour
    from ledlife.displays.scanned import ScannedMatrix

NEEDED_BY = ("trail", "fade")

_LEVEL_US = 8
_ROW_US = 1400  # less than without greys, which leaves time to paint them


class ScannedGreys(Display):
    width = height = 5
    is_scanned = True
    typecode = "B"
    places = None
    level_microamps = 15  # 13 mA for a fifth of the time, in 175 steps

    def __init__(self, matrix: "ScannedMatrix") -> None:
        drop_init_after_start_up(ScannedGreys)
        self._matrix = matrix
        self.brightness = matrix.brightness
        self.pixels = bytearray(25)
        # For each row, its LEDs from the brightest down, as `level << 3 | x`; then 0 for the rest.
        self._queues = [[0] * 6 for _ in range(5)]
        self._is_stale = False
        self._y = 0

    def pack(self, levels: "Colour") -> "Colour":
        return levels

    def top_level(self, percent: int) -> int:
        return max(percent * _ROW_US // (100 * _LEVEL_US), 2)

    def light(self) -> int:
        return sum(self.pixels)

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
        for level in self.pixels:
            self._queues[y][x] = level << 3 | x if level else 0
            x += 1
            if x == 5:
                self._queues[y].sort(reverse=True)
                x, y = 0, y + 1
