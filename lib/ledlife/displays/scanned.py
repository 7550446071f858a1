"""The micro:bit's own 5x5, which has no controller: an LED is lit while its row is high and its
column low, so the rows take turns.

A row is lit only inside `scan`, for a counted time. However long other work takes, no row can
outshine the rest, and the columns change only in the dark, where they leave no ghost.
"""

from ledlife.displays import Display
from ledlife.system.memory import drop_init_after_start_up
from ledlife.system.pins import find_pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from digitalio import DigitalInOut

    from ledlife.system.settings import Settings

SIZES = {"scanned": (5, 5)}
PINS = ()

_ROW_US = 2000  # with up to 1.3 ms of other work between rows, 60 frames a second


def _outputs(prefix: str, level: bool) -> "list[DigitalInOut]":
    from digitalio import DigitalInOut

    pins = [DigitalInOut(find_pin(prefix + digit)) for digit in "12345"]
    for pin in pins:
        pin.switch_to_output(level)
    return pins


class ScannedMatrix(Display):
    width = height = 5
    is_scanned = has_greys = True
    level_microamps = 26  # 13 mA for a fifth of the time, in 100 steps

    def __init__(self, setup: "Settings") -> None:
        drop_init_after_start_up(ScannedMatrix)
        from microcontroller import delay_us

        self.delay_us = delay_us  # `time.sleep` counts whole milliseconds only
        self.rows = _outputs("ROW", False)
        self.columns = _outputs("COL", True)
        self.set_brightness(setup.get("brightness", 100))
        self._frame, self._next_frame = bytearray(5), bytearray(5)
        self._y = 0

    def set_brightness(self, percent: int) -> None:
        self.brightness = percent
        self._lit_us = _ROW_US * max(percent, 1) // 100

    def light(self) -> int:
        return max(self.brightness, 1) * sum([bin(row).count("1") for row in self._next_frame])

    def with_greys(self) -> Display:
        from ledlife.displays.scanned_greys import ScannedGreys

        return ScannedGreys(self)

    def show(self, frame: bytearray, follows: bool) -> None:
        self._next_frame = frame

    def scan(self) -> None:
        y = self._y
        self._y = (y + 1) % 5
        if not y:  # so that no frame is half one picture and half the next
            for index in range(5):
                self._frame[index] = self._next_frame[index]
        pixels = self._frame[y]
        for column in self.columns:
            column.value = not pixels & 0x80
            pixels <<= 1
        row = self.rows[y]
        row.value = True
        self.delay_us(self._lit_us)
        row.value = False
        self.delay_us(_ROW_US - self._lit_us)


create = ScannedMatrix
