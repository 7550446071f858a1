"""A chain of WS2812 LEDs, laid out as on the BPI-Bit."""

from ledlife_sim.chips import Panel
from ledlife_sim.picture import Colour, paint

_CHAIN_BYTES = 3 * 25
_BYTE_US = 10


class NeoPixels(Panel):
    _latched = bytes(_CHAIN_BYTES)

    def write(self, data: bytes) -> None:
        self.clock.spend(_BYTE_US * len(data))
        self.frames_sent += 1
        self._latched = latched = data[:_CHAIN_BYTES] + self._latched[len(data) :]

        def colour_at(x: int, y: int) -> Colour:
            number = 20 - 5 * x + y
            green, red, blue = latched[3 * number : 3 * number + 3]
            return red, green, blue

        self.show(latched, lambda: paint(self.size, colour_at))
