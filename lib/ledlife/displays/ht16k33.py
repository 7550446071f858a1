"""Adafruit's HT16K33 backpacks, one or several side by side.

The driver sets the chips up. Its `show` allocates, so ready frames go straight to its devices.
"""

import busio

from ledlife.displays import Past
from ledlife.displays.i2c import I2CDisplay, open_bus, write

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.settings import Settings

# The chip has its first LED in the lowest bit of a byte; a frame has it in the highest.
_REVERSED_NIBBLES = (0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15)
_OSCILLATOR_ON, _DISPLAY_ON, _BRIGHTNESS = 0x21, 0x81, 0xE0


def create(name: str, settings: "Settings", usual: "Settings") -> I2CDisplay:
    return Backpacks(name[8:], settings, usual)


def _reverse(byte: int) -> int:
    return _REVERSED_NIBBLES[byte & 15] << 4 | _REVERSED_NIBBLES[byte >> 4]


class Backpacks(I2CDisplay):
    height = 8

    def __init__(self, layout: str, settings: "Settings", usual: "Settings") -> None:
        self._layout = layout
        self._addresses = addresses = settings.get("address", [0x70])
        self._level = settings.get("brightness", 30) * 15 // 100
        self._commands = [
            bytes([n]) for n in (_OSCILLATOR_ON, _DISPLAY_ON, _BRIGHTNESS | self._level)
        ]
        self._packets = [bytearray(17) for _ in addresses]  # RAM address 0, then the chip's RAM
        self._readback = bytearray(17)
        self.width = len(addresses) * (16 if layout in ("16x8", "wing") else 8)
        self.by_columns = layout in ("wing", "bicolor")
        self.memory = int(layout == "bicolor")
        self._past = Past(self.width)
        self._usual = scl, sda = usual["scl"], usual["sda"]
        self._wires = settings.get("scl") or scl, settings.get("sda") or sda
        from adafruit_ht16k33.ht16k33 import HT16K33

        self._driver: type[HT16K33] | None = HT16K33  # let go after one use, to free its memory
        super().__init__()

    def connect(self) -> busio.I2C:
        try:
            return open_bus(*self._wires)
        except ValueError as error:
            if self._wires == self._usual:
                raise ValueError(f"{error}: set LIFE_SCL and LIFE_SDA")
            print(f"LIFE_SCL and LIFE_SDA are ignored: {error}")
        self._wires = self._usual
        return self.connect()

    def set_up(self, bus: busio.I2C) -> None:
        if self._driver:  # with auto_write it clears the random RAM before it switches the LEDs on
            self._chips = self._driver(bus, self._addresses, True, self._level / 15).i2c_device
            self._driver = None
        else:
            self.revive()

    def note(self, frame: bytearray, follows: bool) -> None:
        self._past.note(frame, follows)

    def send(self, frame: bytearray) -> None:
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
                    second = first & ~self._past.previous[8 * chip + line]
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
