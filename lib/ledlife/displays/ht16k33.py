"""Adafruit's HT16K33 backpacks, one or several side by side.

Their driver sets the chips up. Its `show` allocates, so ready frames go straight to the chips.
"""

from ledlife.displays import reverse_bits
from ledlife.displays.i2c import I2CDisplay
from ledlife.displays.tally import tally
from ledlife.system.memory import drop_init_after_start_up, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from busio import I2C

    from ledlife.system.settings import Settings

SIZES = {
    "ht16k33-8x8": (8, 8),
    "ht16k33-16x8": (16, 8),
    "ht16k33-wing": (16, 8),
    "ht16k33-bicolor": (8, 8),
}
PINS = ("scl", "sda")
CHAIN_START = "top left"

_OSCILLATOR_ON = 0x21
_DISPLAY_OFF = 0x80
_DISPLAY_ON = 0x81
_BRIGHTNESS = 0xE0
_TOP_ON_AN_EDGE = 15  # of 16 levels: with that, 64 LEDs draw under 190 mA


def problem_with_tiles(count: int, setup: "Settings") -> str:
    is_right = count == len(setup.get("address", [0x70]))
    return "" if is_right else f"list {count} backpacks in LIFE_ADDRESS"


class Backpacks(I2CDisplay):
    advice = ", or set LIFE_ADDRESS"
    level_microamps = 196  # 25 mA for an eighth of the time, in 16 steps
    _has_said = False

    def __init__(self, setup: "Settings") -> None:
        drop_init_after_start_up(Backpacks)
        self._driver: Any = None  # let go after one use, to free its memory
        if "tiles" not in setup:  # a micro:bit's drive cannot hold both it and the code of a wall
            from adafruit_ht16k33.ht16k33 import HT16K33

            unload("adafruit_ht16k33", "adafruit_bus_device")
            self._driver = HT16K33
        self._layout = layout = setup["display"][8:]
        self._addresses = addresses = setup.get("address", [0x70])
        self.tile_count = count = len(addresses)
        self.width = count * SIZES[setup["display"]][0]
        self.by_columns = layout in ("wing", "bicolor")
        self.memory = 1 if layout == "bicolor" else 0
        self._previous = bytearray(self.width)
        # A packet is RAM address 0, then the chip's RAM.
        self._packets = [bytearray(17) for _ in addresses]
        self._counts, self._order = [0] * count, list(range(count))
        self.address = addresses[0]
        self._readback = bytearray(17)
        # A chip starts at full brightness, so that is set before it lights anything.
        self._commands = [bytearray([n]) for n in (_OSCILLATOR_ON, _BRIGHTNESS, _DISPLAY_ON)]
        self.brightness: int = setup.get("brightness", 30)
        self.dim(self.top_level(self.brightness))
        self._sent_level = self._level
        super().__init__([(setup["scl"], setup["sda"])])

    def top_level(self, percent: int) -> int:
        return percent * 15 // 100 + 1

    def dim(self, level: int) -> None:
        self._level = level
        self._commands[1][0] = _BRIGHTNESS + level - 1

    def set_brightness(self, percent: int) -> None:
        """This is for one 8x8 on a micro:bit, which has no `picture.current` before it.

        Only its top level can draw too much there, and to leave that out spares 1,500 bytes.
        """
        level = self.top_level(percent)
        if level > _TOP_ON_AN_EDGE and not self._has_said:
            self._has_said = True
            print("dimmed to stay within LIFE_MILLIAMPS")
        self.dim(min(level, _TOP_ON_AN_EDGE))
        self.send()

    def set_hidden(self, is_hidden: bool) -> bool:
        self._commands[2][0] = _DISPLAY_OFF if is_hidden else _DISPLAY_ON
        if self.guard:  # the brightness may have been raised in the dark
            self.guard()
        self.send()
        self.check()
        return True

    def light(self) -> int:
        if self._commands[2][0] == _DISPLAY_OFF:
            return 0
        return self._level * tally(self._packets, self._counts, self._order)

    def most_light(self) -> int:
        return self._level * self.width * (16 if self._layout == "bicolor" else 8)

    def set_up(self, bus: "I2C") -> None:
        if self._driver and bus.try_lock():  # the driver would wait for ever for a program's lock
            bus.unlock()
            # With auto_write it clears the random RAM before it switches the LEDs on.
            for address in self._addresses:
                self.address = address
                self._driver(bus, address, True, (self._level - 1) / 15)
            self._driver = None
            self._sent_level = self._level
        else:  # a chip has a random picture, or an old one at an old level
            self.write_picture()
        self.revive()

    def note(self, frame: bytearray, follows: bool) -> None:
        if self.memory:
            for index in range(self.width):
                self._previous[index] = frame[index]

    def show(self, frame: bytearray, follows: bool) -> None:
        layout, count = self._layout, len(self._packets)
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
                    second = first & ~self._previous[8 * chip + line] if follows else 0
                # The chip has its first LED in the lowest bit of a byte.
                packet[2 * line + 1] = reverse_bits(first)
                packet[2 * line + 2] = reverse_bits(second)
        self.note(frame, follows)
        if self.guard:
            self.guard()
        self.send()

    def write_picture(self) -> None:
        if self._level < self._sent_level:
            self._write_level()
        for chip in self._order:
            self.address = self._addresses[chip]
            self.transfer(self._packets[chip])
        if self._level > self._sent_level:
            self._write_level()

    def _write_level(self) -> None:
        for address in self._addresses:
            self.address = address
            self.transfer(self._commands[1])
        self._sent_level = self._level

    def revive(self) -> None:
        # The chip cannot say that it lost power, but its RAM can be read, and commands repeated.
        for chip in self._order:
            self.address, packet = self._addresses[chip], self._packets[chip]
            self.transfer(packet, self._readback)
            if self._readback != packet:
                self.transfer(packet)
            for command in self._commands:
                self.transfer(command)


create = Backpacks
