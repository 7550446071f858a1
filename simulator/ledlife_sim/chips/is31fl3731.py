"""The IS31FL3731 in picture mode, wired as on the Pico:ed and as on the scroll:bit."""

import random
from collections.abc import Callable

from ledlife_sim.board.boards import Board
from ledlife_sim.board.clock import Clock
from ledlife_sim.board.wires import Wires
from ledlife_sim.chips.model import I2C_KEYS, Model, Setup
from ledlife_sim.chips.panel import Panel
from ledlife_sim.picture import Colour, paint

_ADDRESS = 0x74
_CHOOSE_PAGE = 0xFD
_CONTROL_PAGE = 0x0B
_FRAME_PAGES = 8
_FRAME_SHOWN, _RUNNING = 0x01, 0x0A
_FIRST_LEVEL = 0x24
_PAGE_BYTES = _FIRST_LEVEL + 144


class Is31fl3731(Panel):
    can_unplug = True

    def __init__(
        self, clock: Clock, setup: Setup, led_at: Callable[[int, int], int], tint: Colour
    ) -> None:
        super().__init__(clock, setup)
        self._led_at, self._tint = led_at, tint
        self._leds = [led_at(x, y) for x in range(self.size[0]) for y in range(self.size[1])]
        self.is_powered = False
        self._chance = random.Random(0)
        self.power(True)

    def power(self, is_on: bool) -> None:
        if is_on == self.is_powered:
            return
        self.is_powered = is_on
        self._pages = {
            page: bytearray(self._chance.randbytes(_PAGE_BYTES)) for page in range(_FRAME_PAGES)
        }
        self._pages[_CONTROL_PAGE] = bytearray(13)  # it wakes shut down
        self._page = self._pointer = 0
        self.update()

    def write(self, data: bytes) -> None:
        if not data:
            return
        if data[0] == _CHOOSE_PAGE:
            self._page = data[1]
            return
        self._pointer = data[0]
        for offset, byte in enumerate(data[1:]):
            self._pages[self._page][data[0] + offset] = byte
        if self._page != _CONTROL_PAGE and len(data) > 1:
            self.frames_sent += 1
        self.update()

    def read(self, count: int) -> bytes:
        return bytes(self._pages[self._page][self._pointer : self._pointer + count])

    def update(self) -> None:
        control = self._pages[_CONTROL_PAGE]
        page = bytes(self._pages[control[_FRAME_SHOWN] & 7]) if control[_RUNNING] & 1 else None

        def level_of(led: int) -> int:
            return page[_FIRST_LEVEL + led] if page and page[led // 8] >> led % 8 & 1 else 0

        def colour_at(x: int, y: int) -> Colour:
            level = level_of(self._led_at(x, y))
            red, green, blue = (part * level // 255 for part in self._tint)
            return red, green, blue

        def light() -> float:
            return sum(map(level_of, self._leds)) / 255 * sum(self._tint) / 255

        self.show(page, lambda: paint(self.size, colour_at), light)


class PicoedMatrix(Model):
    name, title = "is31fl3731", "Pico:ed's own LEDs"
    size = 17, 7
    looks = "trail", "fade"
    led_ma = 3.2  # the data sheet's average
    tint = 255, 0, 0

    def led_at(self, x: int, y: int) -> int:
        return 16 * x + 7 - y if x <= 8 else 16 * (17 - x) + 8 + y

    def build(self, setup: Setup, wires: Wires) -> Is31fl3731:
        chip = Is31fl3731(wires.clock, setup, self.led_at, self.tint)
        wires.bus(*map(wires.pin, setup.pins)).chips[_ADDRESS] = chip
        return chip

    def fits(self, board: Board) -> bool:
        return bool(self.own_leds(board))

    def driver_bytes(self, setup: Setup) -> int:
        return 8100 + 4 * setup.table_entries if setup.looks else 3700


class ScrollBit(PicoedMatrix):
    name, title = "scrollbit", "Pimoroni scroll:bit"
    pin_keys = I2C_KEYS
    colours = 3  # as white counts
    led_ma = PicoedMatrix.led_ma / colours
    tint = 255, 255, 255

    def led_at(self, x: int, y: int) -> int:
        return 16 * (8 - x) + 6 - y if x <= 8 else 16 * (x - 8) + y - 8

    def fits(self, board: Board) -> bool:
        """Not on a bus where the board's own LEDs have the same address."""
        return not (board.leds and tuple(board.leds.pins.split()) == board.backpack_wires)


MODELS = PicoedMatrix(), ScrollBit()
