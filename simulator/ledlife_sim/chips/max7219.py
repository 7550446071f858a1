"""A chain of MAX7219s, each with 8x8 LEDs. It cannot answer, so nothing shows that it is missing.

The chain is one long shift register, 16 bits a chip. When the select line rises, each chip takes
its 16 as a register's number and a value. A tile's input is at its bottom right, and its far end at
its top left.
"""

import random
from collections.abc import Callable, Sequence

from ledlife_sim.board.pins import HardwareError
from ledlife_sim.board.wires import Wires
from ledlife_sim.chips.model import SPI_KEYS, Model, Setup
from ledlife_sim.chips.panel import Panel
from ledlife_sim.picture import Colour, Picture
from ledlife_sim.tiles import Tile, Wall

DIGITS = range(1, 9)
DECODE, INTENSITY, SCAN_LIMIT, RUNNING, LAMP_TEST = 0x09, 0x0A, 0x0B, 0x0C, 0x0F

_MOST_MODULES = 256
_FASTEST_HZ = 10_000_000
_CODE_B = bytes.fromhex("7e306d79335b5f707f7b014f370e6700")  # the segments of 0 to 9, -, E, H, L, P
_PAUSE_US = 1000  # writes that are closer together look like one
_LONGEST_LOOK_US = 50_000

# For a pixel of one module: its register and its bit.
_WIRINGS: dict[str, Callable[[int, int], tuple[int, int]]] = {
    "fc16": lambda x, y: (1 + y, 7 - x),
    "generic": lambda x, y: (8 - x, 7 - y),
    "parola": lambda x, y: (1 + y, x),
    "icstation": lambda x, y: (8 - y, x),
}


def _lit(registers: bytes) -> tuple[bytes, int]:
    """Return each digit's lit LEDs as bits, and for how many 32nds of their turn they are lit."""
    if registers[LAMP_TEST] & 1:
        return b"\xff" * len(DIGITS), 31
    scanned = (registers[SCAN_LIMIT] & 7) + 1 if registers[RUNNING] & 1 else 0
    digits = registers[1 : 1 + scanned]
    if decoded := registers[DECODE]:
        digits = bytes(
            segments & 0x80 | _CODE_B[segments & 15] if decoded >> place & 1 else segments
            for place, segments in enumerate(digits)
        )
    return digits.ljust(len(DIGITS), b"\0"), 2 * (registers[INTENSITY] & 15) + 1


def _light(registers: bytes) -> float:
    digits, duty = _lit(registers)
    return int.from_bytes(digits).bit_count() * duty / 32


class Chain(Panel):
    can_unplug = True

    def __init__(self, setup: Setup, wires: Wires) -> None:
        super().__init__(wires.clock, setup)
        self._wiring = _WIRINGS[setup.wiring]
        self._count = setup.led_count // 64
        self._chance = random.Random(0)
        self._data, self._clock_pin, self._select = map(wires.pin, setup.pins)
        self._clock_pin.on_change = self._clock_changed
        self._select.on_change = self._select_changed
        wires.spi_chips[self._clock_pin, self._data] = self._take_bytes
        self._busy_us = -_PAUSE_US
        self._is_mid_frame = self._is_powered = False
        self.power(True)

    def power(self, is_on: bool) -> None:
        if is_on != self._is_powered:
            self._is_powered, self._shifted = is_on, 0
            self.chips = [bytearray(self._chance.randbytes(16)) for _ in range(self._count)]
            for registers in self.chips:
                registers[RUNNING] = registers[LAMP_TEST] = 0
            self._update()

    def glitch(self, module: int, register: int, value: int) -> None:
        """Change a register, as noise on the wires does sooner or later."""
        self.chips[module][register] = value
        self._is_mid_frame = False
        self._update()

    def is_seen_whole(self, since_us: int) -> bool:
        now = self.clock.us
        return now - self._busy_us >= _PAUSE_US or now - since_us > _LONGEST_LOOK_US

    def _take_bytes(self, data: bytes, hertz: int, mode: int) -> None:
        if hertz > _FASTEST_HZ or mode not in (0, 3):
            raise HardwareError("a MAX7219 reads on the rising edge, at up to 10 MHz")
        self._shift(int.from_bytes(data), 8 * len(data), 8 * len(data) * 1_000_000 // hertz)

    def _clock_changed(self) -> None:
        if self._clock_pin.output:
            self._shift(self._data.output or 0, 1, 0)

    def _shift(self, bits: int, count: int, taking_us: int) -> None:
        if self.clock.us - self._busy_us >= _PAUSE_US:
            self._is_mid_frame = False
        self._busy_us = self.clock.us + taking_us
        self._shifted = (self._shifted << count | bits) % (1 << 16 * self._count)

    def _select_changed(self) -> None:
        if not (self._select.output and self._is_powered):
            return
        words = self._shifted.to_bytes(2 * self._count)
        numbers = [byte & 15 for byte in words[::2]]
        for registers, number, value in zip(self.chips, numbers, words[1::2], strict=True):
            if number:
                registers[number] = value
        writes_rows = any(number in DIGITS for number in numbers)
        if writes_rows and not self._is_mid_frame:
            self.frames_sent += 1
        self._update(keeps_last=not (writes_rows and self._is_mid_frame))
        self._is_mid_frame = writes_rows

    def _update(self, keeps_last: bool = True) -> None:
        chips: Sequence[bytes] = [bytes(registers) for registers in self.chips]
        if not any(each[RUNNING] & 1 or each[LAMP_TEST] & 1 for each in chips):
            chips = []

        if keeps_last:
            self._frame_begins = self.history[-1]
        elif chips != self._state and self.history[-1] is not self._frame_begins:
            self.history.pop()  # part of this frame, and gone before an eye could see it
        if chips or self._state:
            self.show(chips, lambda: self._picture(chips), lambda: sum(map(_light, chips)))

    def _picture(self, chips: Sequence[bytes]) -> Picture:
        wall = self.setup.wall
        across, down = wall.tile_size[0] // 8, wall.tile_size[1] // 8
        lit = [*map(_lit, chips)]

        def colour_at(tile: Tile, x: int, y: int) -> Colour:
            farther = (len(wall.tiles) - tile.number) * across * down
            digit, bit = self._wiring(x % 8, y % 8)
            digits, duty = lit[farther + y // 8 * across + x // 8]
            return 255 * duty // 32 if digits[digit - 1] >> bit & 1 else 0, 0, 0

        return wall.paint(colour_at) if chips else self.darkness()


class Max7219Modules(Model):
    name, title = "max7219", "MAX7219 modules"
    size = 32, 8
    sizes = (8, 8), (32, 8), (64, 8), (32, 16), (32, 32)
    size_rule = f"multiples of 8, for up to {_MOST_MODULES} modules of 8x8"
    wirings = tuple(_WIRINGS)
    pin_keys = SPI_KEYS
    chain_start = "bottom right"
    advice = (
        "3.3 V signals are just too low for it. That usually works; a level shifter makes sure."
    )
    led_ma = 40 / 8  # a segment pin gives 40 mA, to eight digits in turn
    idle_ma = 8 / 64

    def build(self, setup: Setup, wires: Wires) -> Chain:
        return Chain(setup, wires)

    def takes_size(self, width: int, height: int) -> bool:
        return width % 8 == height % 8 == 0 and width * height <= 64 * _MOST_MODULES

    def problem_with_wall(self, wall: Wall) -> str:
        modules = wall.led_count // 64
        if modules <= _MOST_MODULES:
            return ""
        return f"they have {modules} modules: use up to {_MOST_MODULES}"

    def driver_bytes(self, setup: Setup) -> int:
        return 2400 + setup.led_count * 3 // 2


MODELS = (Max7219Modules(),)
