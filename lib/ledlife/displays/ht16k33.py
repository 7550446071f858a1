"""Adafruit's HT16K33 backpacks, one or several side by side.

The driver sets the chips up. Its `show` allocates, so ready frames go straight to its devices.
"""

import busio
from adafruit_ht16k33.ht16k33 import HT16K33

from ledlife.boards.wiring import find_pin
from ledlife.displays.i2c import I2CDisplay, write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.settings import Settings

# The chip has its first LED in the lowest bit of a byte; a frame has it in the highest.
_REVERSED_NIBBLES = (0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15)
_OSCILLATOR_ON, _DISPLAY_ON, _BRIGHTNESS = 0x21, 0x81, 0xE0


def create(name: str, settings: "Settings", usual: "Settings") -> I2CDisplay:
    wires = settings.get("scl") or usual["scl"], settings.get("sda") or usual["sda"]
    try:
        busio.I2C(find_pin(wires[0]), find_pin(wires[1])).deinit()
    except ValueError as error:
        print(f"LIFE_SCL, LIFE_SDA: {error}; name a pair of I2C pins in settings.toml")
        wires = usual["scl"], usual["sda"]
    except RuntimeError:
        pass  # the pins are good, and the display may yet be plugged in
    return Backpacks(
        name[8:], wires, settings.get("address", [0x70]), settings.get("brightness", 30)
    )


def _reverse(byte: int) -> int:
    return _REVERSED_NIBBLES[byte & 15] << 4 | _REVERSED_NIBBLES[byte >> 4]


class Backpacks(I2CDisplay):
    height = 8

    def __init__(
        self, layout: str, wires: "tuple[str, str]", addresses: "list[int]", brightness: int
    ) -> None:
        self._layout = layout
        self._addresses = addresses
        self._level = brightness * 15 // 100
        self._commands = [
            bytes([n]) for n in (_OSCILLATOR_ON, _DISPLAY_ON, _BRIGHTNESS | self._level)
        ]
        self._packets = [bytearray(17) for _ in addresses]  # RAM address 0, then the chip's RAM
        self._readback = bytearray(17)
        self.width = len(addresses) * (16 if layout in ("16x8", "wing") else 8)
        self.by_columns = layout in ("wing", "bicolor")
        super().__init__([wires], 100_000)

    def set_up(self, bus: busio.I2C) -> None:
        # With auto_write the driver clears the random RAM before it switches the LEDs on.
        self._chips = HT16K33(bus, self._addresses, True, self._level / 15).i2c_device

    def send(self, frame: bytearray, previous: bytearray) -> None:
        layout, count = self._layout, len(self._chips)
        for chip in range(count):
            packet = self._packets[chip]
            for line in range(8):  # each of the chip's common lines has two bytes of RAM
                if layout == "8x8":  # wired one column round
                    pixels = frame[line * count + chip]
                    first, second = (pixels << 1 | pixels >> 7) & 0xFF, 0
                elif layout == "16x8":
                    index = 2 * (line * count + chip)
                    first, second = frame[index], frame[index + 1]
                elif layout == "wing":
                    first, second = frame[16 * chip + line], frame[16 * chip + line + 8]
                else:  # green, then red, which makes new pixels yellow
                    first = frame[8 * chip + line]
                    second = first & ~previous[8 * chip + line]
                packet[2 * line + 1] = _reverse(first)
                packet[2 * line + 2] = _reverse(second)
            write(self._chips[chip], packet)

    def revive(self) -> None:
        # The chip cannot say that it lost power, but its RAM can be read, and commands repeated.
        readback = self._readback
        for index in range(len(self._chips)):
            chip, packet = self._chips[index], self._packets[index]
            with chip:
                chip.write_then_readinto(packet, readback, out_end=1, in_start=1)
            if readback != packet:
                write(chip, packet)
            for command in self._commands:
                write(chip, command)
