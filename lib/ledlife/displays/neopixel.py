"""The BPI-Bit's 5x5 NeoPixels: survivors are green and newcomers amber."""

import digitalio
from neopixel_write import neopixel_write

from ledlife.displays import Display, Past, find_pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.settings import Settings


def create(name: str, settings: "Settings", usual: "Settings") -> Display:
    return NeoPixelMatrix(settings.get("brightness", 10))


class NeoPixelMatrix(Display):
    width = height = 5
    by_columns = True
    memory = 1

    def __init__(self, brightness: int) -> None:
        self._pin = digitalio.DigitalInOut(find_pin("NEOPIXEL"))
        self._pin.switch_to_output()
        self._past = Past(5)
        self._level = max(2, brightness * 255 // 100)
        self._bytes = bytearray(75)  # green, red and blue for each pixel

    def note(self, frame: bytearray, follows: bool) -> None:
        self._past.note(frame, follows)

    def show(self, frame: bytearray, follows: bool) -> None:
        self.note(frame, follows)
        previous = self._past.previous
        data, level = self._bytes, self._level
        for x in range(5):
            for y in range(5):
                green = 3 * (20 - 5 * x + y)  # the chain starts top right, and runs down columns
                lit = frame[x] << y & 0x80
                new = lit & ~previous[x] << y
                data[green] = level // 2 if new else level if lit else 0
                data[green + 1] = level if new else 0
        neopixel_write(self._pin, data)
