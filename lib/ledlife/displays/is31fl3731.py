"""The Pico:ed's 17x7 matrix, on an IS31FL3731. Adafruit's driver would send each pixel apart."""

from ledlife.displays.i2c import I2CDisplay
from ledlife.system.memory import drop_init_after_start_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from busio import I2C

    from ledlife.displays import Colour
    from ledlife.system.settings import Settings

SIZES = {"is31fl3731": (17, 7)}
PINS = ()

_LEDS = 144
# A write is a register's number, then values for it and for those after it.
_CONTROL_PAGE, _FRAME_PAGE = b"\xfd\x0b", b"\xfd\x00"
_SHOW_FIRST_FRAME = bytes(3)
_SHUT_DOWN, _RUN = b"\x0a\x00", b"\x0a\x01"
_ALL_ENABLED_NONE_BLINKING = b"\x00" + b"\xff" * 18 + bytes(18)
_FIRST_LEVEL = 0x24


def create(setup: "Settings") -> "Charlieplex":
    # The first revision has its matrix on the edge connector's bus.
    return Charlieplex(setup, [("I2C0_SCL", "I2C0_SDA"), ("SCL", "SDA")], _led_at)


def _led_at(x: int, y: int) -> int:
    """The left nine columns count upwards, and the rest come back the other way."""
    return 16 * x + 7 - y if x < 9 else 16 * (17 - x) + 8 + y


class Charlieplex(I2CDisplay):
    width, height = 17, 7
    has_greys = True
    typecode = "B"
    address = 0x74
    frequency = 400_000  # a frame is 145 bytes
    level_microamps = 13  # 3.2 mA in 255 steps

    def __init__(
        self,
        setup: "Settings",
        wirings: "list[tuple[str, str]]",
        led_at: "Callable[[int, int], int]",
    ) -> None:
        drop_init_after_start_up(Charlieplex)
        self.pixels = bytearray([_FIRST_LEVEL]) + bytearray(_LEDS)
        self.places = bytes([1 + led_at(x, y) for y in range(7) for x in range(17)])
        self.brightness: int = setup.get("brightness", 12)
        self._level = self.top_level(self.brightness)
        self._running = bytearray(2)
        super().__init__(wirings)

    def with_greys(self) -> "Charlieplex":
        return self

    def pack(self, levels: "Colour") -> "Colour":
        return levels

    def top_level(self, percent: int) -> int:
        return max(1, percent * 255 // 100)

    def dim(self, level: int) -> None:
        self._level = level
        for place in self.places:
            if self.pixels[place]:
                self.pixels[place] = level

    def light(self) -> int:
        return sum(self.pixels) - _FIRST_LEVEL

    def most_light(self) -> int:
        return self._level * len(self.places)

    def set_up(self, bus: "I2C") -> None:
        self._start()

    def _start(self) -> None:
        for data in (
            _CONTROL_PAGE, _SHUT_DOWN, _SHOW_FIRST_FRAME,
            _FRAME_PAGE, _ALL_ENABLED_NONE_BLINKING, self.pixels,
            _CONTROL_PAGE, _RUN, _FRAME_PAGE,
        ):  # fmt: skip
            self.transfer(data)

    def show(self, frame: bytearray, follows: bool) -> None:
        pixels, places = self.pixels, self.places
        level = self._level
        for y in range(7):
            row = frame[3 * y] << 16 | frame[3 * y + 1] << 8 | frame[3 * y + 2]
            for x in range(17):
                pixels[places[17 * y + x]] = level if row >> 23 - x & 1 else 0
        if self.guard:
            self.guard()
        self.send()

    def write_picture(self) -> None:
        self.transfer(self.pixels)

    def revive(self) -> None:
        self.transfer(_CONTROL_PAGE)
        self.transfer(_RUN, self._running)
        self.transfer(_FRAME_PAGE)
        if not self._running[1]:
            self._start()
