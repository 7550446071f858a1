"""Adafruit's HT16K33 backpacks, one or several side by side.

Their driver sets the chips up. Its `show` allocates, so ready frames go straight to the chips.
"""

from ledlife.displays import reverse_bits
from ledlife.displays.i2c import I2CDisplay
from ledlife.system.memory import drop_init_after_start_up, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

    from ledlife.system.settings import Settings

SIZES = {
    "ht16k33-8x8": (8, 8),
    "ht16k33-16x8": (16, 8),
    "ht16k33-wing": (16, 8),
    "ht16k33-bicolor": (8, 8),
}
PINS = ("scl", "sda")

_OSCILLATOR_ON = 0x21
_DISPLAY_ON = 0x81
_BRIGHTNESS = 0xE0


class Backpacks(I2CDisplay):
    advice = ", or set LIFE_ADDRESS"

    def __init__(self, setup: "Settings") -> None:
        drop_init_after_start_up(Backpacks)
        from adafruit_ht16k33.ht16k33 import HT16K33

        unload("adafruit_ht16k33", "adafruit_bus_device")
        self._driver: type[HT16K33] | None = HT16K33  # let go after one use, to free its memory
        self._layout = layout = setup["display"][8:]
        addresses = setup.get("address", [0x70])
        self.width = len(addresses) * SIZES[setup["display"]][0]
        self.by_columns = layout in ("wing", "bicolor")
        self.memory = 1 if layout == "bicolor" else 0
        self._previous = bytearray(self.width)
        # A packet is RAM address 0, then the chip's RAM.
        self._packets = [(address, bytearray(17)) for address in addresses]
        self.address = addresses[0]
        self._readback = bytearray(17)
        self._set_level(setup.get("brightness", 30))
        super().__init__([(setup["scl"], setup["sda"])])

    def _set_level(self, percent: int) -> None:
        self._level = percent * 15 // 100
        self._commands = [
            bytes([n]) for n in (_OSCILLATOR_ON, _DISPLAY_ON, _BRIGHTNESS | self._level)
        ]

    def set_brightness(self, percent: int) -> None:
        self._set_level(percent)
        self._check()

    def set_up(self, bus: "I2C") -> None:
        if self._driver:  # with auto_write it clears the random RAM before it switches the LEDs on
            for address, _ in self._packets:
                self.address = address
                self._driver(bus, address, True, self._level / 15)
            self._driver = None
            bus.try_lock()
        self.revive()

    def note(self, frame: bytearray, follows: bool) -> None:
        if self.memory:
            for index in range(self.width):
                self._previous[index] = frame[index]

    def show(self, frame: bytearray, follows: bool) -> None:
        layout, count = self._layout, len(self._packets)
        for chip in range(count):
            packet = self._packets[chip][1]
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
                    second = first & ~self._previous[8 * chip + line] if follows else 0
                # The chip has its first LED in the lowest bit of a byte.
                packet[2 * line + 1] = reverse_bits(first)
                packet[2 * line + 2] = reverse_bits(second)
        self.note(frame, follows)
        self.send()

    def write_picture(self) -> None:
        for address, packet in self._packets:
            self.address = address
            self.write(packet)

    def revive(self) -> None:
        # The chip cannot say that it lost power, but its RAM can be read, and commands repeated.
        for address, packet in self._packets:
            self.address = address
            self.read(packet, self._readback)
            if self._readback != packet:
                self.write(packet)
            for command in self._commands:
                self.write(command)


create = Backpacks
