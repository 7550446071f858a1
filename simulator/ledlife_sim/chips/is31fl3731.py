"""The IS31FL3731 in picture mode, wired as on the Pico:ed."""

import random

from ledlife_sim.chips import Panel
from ledlife_sim.clock import Clock
from ledlife_sim.picture import DARK, Colour, paint

_CHOOSE_PAGE = 0xFD
_CONTROL_PAGE = 0x0B
_FRAME_PAGES = 8
_FRAME_SHOWN, _RUNNING = 0x01, 0x0A
_FIRST_LEVEL = 0x24
_PAGE_BYTES = _FIRST_LEVEL + 144


class Is31fl3731(Panel):
    def __init__(self, clock: Clock, size: tuple[int, int]) -> None:
        super().__init__(clock, size)
        self.chips = [self]
        self._chance = random.Random(0)
        self.power(True)

    def power(self, is_on: bool) -> None:
        self.is_powered = is_on
        self._pages = {
            page: bytearray(self._chance.randbytes(_PAGE_BYTES)) for page in range(_FRAME_PAGES)
        }
        self._pages[_CONTROL_PAGE] = bytearray(13)  # it wakes shut down
        self._page = self._pointer = 0

    def write(self, data: bytes) -> None:
        if not data:
            return
        if data[0] == _CHOOSE_PAGE:
            self._page = data[1]
            return
        self._pointer = data[0]
        for offset, byte in enumerate(data[1:]):
            self._pages[self._page][data[0] + offset] = byte
        self.frames_sent += self._page != _CONTROL_PAGE and len(data) > 1
        self.update()

    def read(self, count: int) -> bytes:
        return bytes(self._pages[self._page][self._pointer : self._pointer + count])

    def update(self) -> None:
        control = self._pages[_CONTROL_PAGE]
        page = bytes(self._pages[control[_FRAME_SHOWN] & 7]) if control[_RUNNING] & 1 else None

        def colour_at(x: int, y: int) -> Colour:
            led = 16 * x + 7 - y if x <= 8 else 16 * (17 - x) + 8 + y
            if page and page[led // 8] >> led % 8 & 1:
                return page[_FIRST_LEVEL + led], 0, 0
            return DARK

        self.show(page, lambda: paint(self.size, colour_at))
