"""A chain of MAX7219 modules, each 8x8, with DIN on the right. Several rows of them are chained
from the bottom right, so what is sent first ends up top left, and the rest follow as one reads.

A transfer gives every chip a register's number and its value. Nothing can be read back, and noise
makes real modules lose their registers, so all are sent again twice a second.
"""

from ledlife.displays import Display, reverse_bits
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

_BAUDRATE = 1_000_000  # a tenth of the chip's limit, for long wires and 3.3 V signals
_RESEND_MS = 500
_DECODE = 9
_INTENSITY = 10
_SCAN_LIMIT = 11
_RUN = 12
_LAMP_TEST = 15


def problem_with(key: str, value: "Any") -> str:
    if key == "panel" and (value[0] % 8 or value[1] % 8 or value[0] * value[1] > 16 * 64):
        return "use multiples of 8, such as 32x8, and up to 16 modules"
    if key == "wiring" and value not in WIRINGS:
        return "use one of " + ", ".join(WIRINGS)
    return ""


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
    def __init__(self, setup: "Settings") -> None:
        drop_init_after_start_up(Chain)
        import digitalio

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

        self.width, self.height = setup["panel"]
        wiring = setup.get("wiring", "fc16")
        self.by_columns = wiring == "generic"  # where a register holds a column, not a row
        self._is_mirrored = wiring in ("parola", "icstation")
        across, down = self.width // 8, self.height // 8
        lines = [7 - line if wiring in ("generic", "icstation") else line for line in range(8)]
        # For each of the eight picture registers, and each chip: which byte of a frame it gets.
        self._sources = bytes(
            [
                (8 * x + line) * down + y if self.by_columns else (8 * y + line) * across + x
                for line in lines
                for y in range(down)
                for x in range(across)
            ]
        )
        self._chips = across * down
        self._picture = [self._transfer(register, 0) for register in range(1, 9)]
        self.set_brightness(setup.get("brightness", 10))

    def _transfer(self, register: int, value: int) -> bytearray:
        return bytearray([register, value] * self._chips)

    def set_brightness(self, percent: int) -> None:
        modes = (_LAMP_TEST, 0), (_DECODE, 0), (_SCAN_LIMIT, 7), (_INTENSITY, percent * 15 // 100)
        # The picture is random at power-up, so it is set before the chips are woken.
        self._everything = [self._transfer(register, value) for register, value in modes]
        self._everything += self._picture + [self._transfer(_RUN, 1)]
        self._waited_ms = 0
        self._send(self._everything)

    def show(self, frame: bytearray, follows: bool) -> None:
        sources, index = self._sources, 0
        for transfer in self._picture:
            for chip in range(self._chips):
                pixels = frame[sources[index]]
                transfer[2 * chip + 1] = reverse_bits(pixels) if self._is_mirrored else pixels
                index += 1
        self._send(self._picture)

    def tick(self, elapsed_ms: int) -> None:
        self._waited_ms += elapsed_ms
        if self._waited_ms >= _RESEND_MS:
            self._waited_ms = 0
            self._send(self._everything)

    def deinit(self) -> None:
        self._spi.deinit()
        self._select.deinit()

    def _send(self, transfers: "list[bytearray]") -> None:
        for transfer in transfers:
            self._select.value = False
            self._spi.write(transfer)
            self._select.value = True  # all the chips latch now


create = Chain
