"""A chain of MAX7219 modules, each 8x8, with DIN on the right. Several rows of them are chained
from the bottom right, so what is sent first ends up top left, and the rest follow as one reads.

A transfer gives every chip a register's number and its value. Nothing can be read back, and noise
makes real modules lose their registers, so all are sent again twice a second.
"""

from ledlife.displays import Display, reverse_bits
from ledlife.displays.tally import tally
from ledlife.system.memory import drop_init_after_start_up
from ledlife.system.pins import find_pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from busio import SPI
    from microcontroller import Pin

    from ledlife.system.settings import Settings

SIZES = {"max7219": (32, 8)}
PINS = ("data", "clock", "select")
WIRINGS = ("fc16", "generic", "parola", "icstation")
CHAIN_START = "bottom right"

_MOST_MODULES = 256
_BAUDRATE = 1_000_000  # a tenth of the chip's limit, for long wires and 3.3 V signals
_RESEND_MS = 500
_DECODE = 9
_INTENSITY = 10
_SCAN_LIMIT = 11
_RUN = 12
_LAMP_TEST = 15
_REGISTER_ONES = 13  # the bits that are set in the numbers 1 to 8, which go out with each picture


def problem_with(key: str, value: "Any") -> str:
    if key == "panel" and (
        value[0] % 8 or value[1] % 8 or value[0] * value[1] > _MOST_MODULES * 64
    ):
        return f"use multiples of 8, such as 32x8, and up to {_MOST_MODULES} modules"
    if key == "wiring" and value not in WIRINGS:
        return "use one of " + ", ".join(WIRINGS)
    return ""


def problem_with_tiles(count: int, setup: "Settings") -> str:
    width, height = setup["panel"]
    return problem_with("panel", (count * width, height)) and f"use up to {_MOST_MODULES} modules"


def _open_bus(clock: "Pin", data: "Pin") -> "SPI":
    import board
    from busio import SPI

    if board.board_id != "microbit_v2":
        return SPI(clock, data)
    # CircuitPython gives this board's first SPI unit no buffer, so a write to it never ends.
    # While that unit is kept busy on two idle pins, we are given the second.
    decoy = SPI(find_pin("ROW1"), find_pin("ROW2"))
    try:
        return SPI(clock, data)
    finally:
        decoy.deinit()


class Chain(Display):
    level_microamps = 157  # 40 mA for an eighth of the time, in 32 steps

    def __init__(self, setup: "Settings") -> None:
        drop_init_after_start_up(Chain)
        import digitalio

        self.tile_count = tiles = setup.get("tile_count", 1)
        tile_width, self.height = setup["panel"]
        self.width = tiles * tile_width
        wiring = setup.get("wiring", "fc16")
        self.by_columns = wiring == "generic"  # where a register holds a column, not a row
        self._is_mirrored = wiring in ("parola", "icstation")
        across, down = self.width // 8, self.height // 8
        # For each chip: the byte of a frame for its first register. The next is `_step` on.
        self._step = down if self.by_columns else across
        self._sources = [
            8 * x * down + y if self.by_columns else 8 * y * across + x
            for left in range(0, across, tile_width // 8)
            for y in range(down)
            for x in range(left, left + tile_width // 8)
        ]
        if wiring in ("generic", "icstation"):
            self._sources = [source + 7 * self._step for source in self._sources]
            self._step = -self._step
        self.idle_milliamps = 8 * len(self._sources)
        self._picture = [self._transfer(register, 0) for register in range(1, 9)]
        self._counts, self._order = [0] * 8, list(range(8))
        self._intensity = self._transfer(_INTENSITY, 0)
        modes = [
            self._transfer(*mode) for mode in ((_LAMP_TEST, 0), (_DECODE, 0), (_SCAN_LIMIT, 7))
        ]
        # The picture is random at power-up, so it is set before the chips are brightened or woken.
        self._everything = modes + self._picture + [self._intensity, self._transfer(_RUN, 1)]

        # The pins come last, so that they stay free if the memory runs out.
        data, clock, select = [find_pin(setup[key]) for key in PINS]
        self._spi = spi = _open_bus(clock, data)
        try:
            self._select = digitalio.DigitalInOut(select)
        except ValueError:
            spi.deinit()
            raise
        self._select.switch_to_output(True)
        spi.try_lock()  # for good: nothing else is on this bus
        spi.configure(baudrate=_BAUDRATE)

        self.brightness: int = setup.get("brightness", 10)
        self.dim(self.top_level(self.brightness))
        self._sent_level = self._level
        self._waited_ms = 0
        self.tick(_RESEND_MS)

    def _transfer(self, register: int, value: int) -> bytearray:
        return bytearray(bytes([register, value]) * len(self._sources))

    def top_level(self, percent: int) -> int:
        return percent * 15 // 100 + 1

    def dim(self, level: int) -> None:
        self._level = level
        for chip in range(len(self._sources)):
            self._intensity[2 * chip + 1] = level - 1

    def light(self) -> int:
        lit = tally(self._picture, self._counts, self._order) - _REGISTER_ONES * len(self._sources)
        return lit * (2 * self._level - 1)

    def most_light(self) -> int:
        return self.width * self.height * (2 * self._level - 1)

    def show(self, frame: bytearray, follows: bool) -> None:
        offset = 0
        for transfer in self._picture:
            place = 1
            for source in self._sources:
                pixels = frame[source + offset]
                transfer[place] = reverse_bits(pixels) if self._is_mirrored else pixels
                place += 2
            offset += self._step
        if self.guard:
            self.guard()
        self.send()

    def send(self) -> None:
        if self._level < self._sent_level:
            self._write(self._intensity)
        for line in self._order:
            self._write(self._picture[line])
        if self._level > self._sent_level:
            self._write(self._intensity)
        self._sent_level = self._level

    def tick(self, elapsed_ms: int) -> None:
        self._waited_ms += elapsed_ms
        if self._waited_ms >= _RESEND_MS:
            self._waited_ms = 0
            for transfer in self._everything:
                self._write(transfer)

    def deinit(self) -> None:
        self._spi.deinit()
        self._select.deinit()

    def _write(self, transfer: bytearray) -> None:
        self._select.value = False
        self._spi.write(transfer)
        self._select.value = True  # all the chips latch now


create = Chain
