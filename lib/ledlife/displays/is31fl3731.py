"""The Pico:ed's 17x7 matrix, on an IS31FL3731. Adafruit's driver would send each pixel apart."""

import busio
from adafruit_bus_device.i2c_device import I2CDevice

from ledlife.displays.i2c import I2CDisplay, open_bus, write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.settings import Settings

_ADDRESS = 0x74
_FREQUENCY = 400_000  # a frame is 145 bytes
_LEDS = 144
# A write is a register's number, then values for it and for those after it.
_CONTROL_PAGE, _FRAME_PAGE = b"\xfd\x0b", b"\xfd\x00"
_SHOW_FIRST_FRAME = bytes(3)
_SHUT_DOWN, _RUN = b"\x0a\x00", b"\x0a\x01"
_ALL_ENABLED_NONE_BLINKING = b"\x00" + b"\xff" * 18 + bytes(18)
_FIRST_LEVEL = 0x24


def create(name: str, settings: "Settings", usual: "Settings") -> I2CDisplay:
    return Charlieplex(settings.get("brightness", 12))


class Charlieplex(I2CDisplay):
    width, height = 17, 7
    by_columns = True

    def __init__(self, brightness: int) -> None:
        self._level = max(1, brightness * 255 // 100)
        self._packet = bytearray([_FIRST_LEVEL]) + bytearray(_LEDS)
        self._running = bytearray(1)
        super().__init__()

    def connect(self) -> busio.I2C:
        try:
            return open_bus("I2C0_SCL", "I2C0_SDA", _FREQUENCY)
        except RuntimeError:  # the first revision has its matrix on the edge connector's bus
            return open_bus("SCL", "SDA", _FREQUENCY)

    def set_up(self, bus: busio.I2C) -> None:
        self._chip = I2CDevice(bus, _ADDRESS)
        self._start()

    def _start(self) -> None:
        for data in (
            _CONTROL_PAGE, _SHUT_DOWN, _SHOW_FIRST_FRAME,
            _FRAME_PAGE, _ALL_ENABLED_NONE_BLINKING, self._packet,
            _CONTROL_PAGE, _RUN, _FRAME_PAGE,
        ):  # fmt: skip
            write(self._chip, data)

    def send(self, frame: bytearray) -> None:
        packet, level = self._packet, self._level
        for x in range(17):
            # The left nine columns count upwards, and the rest come back the other way.
            led, stride = 16 * x + 7, -1
            if x > 8:
                led, stride = 16 * (17 - x) + 8, 1
            pixels = frame[x]
            for _ in range(7):
                packet[led + 1] = level if pixels & 0x80 else 0
                pixels <<= 1
                led += stride
        write(self._chip, packet)

    def revive(self) -> None:
        write(self._chip, _CONTROL_PAGE)
        with self._chip:  # type: ignore[call-arg]
            self._chip.write_then_readinto(_RUN, self._running, out_end=1)
        write(self._chip, _FRAME_PAGE)
        if not self._running[0]:
            self._start()
