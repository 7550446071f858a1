"""The HT16K33, and the four ways in which Adafruit wires LEDs to it."""

import random
from collections.abc import Callable

from ledlife_sim.board.clock import Clock
from ledlife_sim.board.wires import Wires
from ledlife_sim.chips.model import I2C_KEYS, Model, Setup
from ledlife_sim.chips.panel import Panel
from ledlife_sim.picture import DARK, Colour
from ledlife_sim.tiles import Tile

_RAM_BYTES = 16
_STEPS = 16
_RED, _GREEN = (255, 0, 0), (0, 255, 0)

# For a pixel of one backpack: the RAM byte, the bit and the colour of each LED in it.
Layout = Callable[[int, int], list[tuple[int, int, Colour]]]


class Ht16k33:
    def __init__(self, panel: "Backpacks", chance: random.Random) -> None:
        self._panel = panel
        self._chance = chance
        self.power(True)

    def power(self, is_on: bool) -> None:
        self.is_powered = is_on
        self.ram = bytearray(self._chance.randbytes(_RAM_BYTES))
        self._pointer = 0
        self._oscillates = self._displays = False
        self._duty = _STEPS

    def light(self) -> tuple[bytes, int]:
        """Return the RAM, and for how many sixteenths of the time its LEDs are lit."""
        return (bytes(self.ram), self._duty) if self._oscillates and self._displays else (b"", 0)

    def write(self, data: bytes) -> None:
        if not data:
            return
        command, argument = divmod(data[0], 16)
        if command == 0x0:
            self._pointer = argument
            if len(data) > 1:
                self._panel.frames_sent += 1
            for byte in data[1:]:
                self.ram[self._advance()] = byte
        elif command == 0x2:
            self._oscillates = bool(argument & 1)
        elif command == 0x8:
            self._displays = bool(argument & 1)
            if argument & 6:
                raise NotImplementedError("the simulated HT16K33 does not blink")
        elif command == 0xE:
            self._duty = argument + 1
        self._panel.update()

    def read(self, count: int) -> bytes:
        return bytes(self.ram[self._advance()] for _ in range(count))

    def _advance(self) -> int:
        address, self._pointer = self._pointer, (self._pointer + 1) % _RAM_BYTES
        return address


class Backpacks(Panel):
    """One or more backpacks of a kind, each of which is a tile."""

    can_unplug = True

    def __init__(self, clock: Clock, setup: Setup, layout: Layout) -> None:
        super().__init__(clock, setup)
        self._layout = layout
        width, height = setup.wall.tile_size
        leds = (led for x in range(width) for y in range(height) for led in layout(x, y))
        self._bits_with_leds = sum(1 << 8 * byte + bit for byte, bit, _ in leds)
        self.chips = [Ht16k33(self, random.Random(place)) for place in range(len(setup.addresses))]

    def power(self, is_on: bool) -> None:
        for chip in self.chips:
            if chip.is_powered != is_on:
                chip.power(is_on)
        self.update()

    def update(self) -> None:
        lights = [chip.light() for chip in self.chips]

        def colour_at(tile: Tile, x: int, y: int) -> Colour:
            ram, duty = lights[tile.number - 1]
            lit = [tint for byte, bit, tint in self._layout(x, y) if duty and ram[byte] >> bit & 1]
            red, green, blue = (
                sum(parts) * duty // _STEPS for parts in zip(DARK, *lit, strict=True)
            )
            return red, green, blue

        def light() -> float:
            return sum(self._count_lit(ram) * duty for ram, duty in lights) / _STEPS

        if any(duty for _, duty in lights) or self._state:
            self.show(lights, lambda: self.setup.wall.paint(colour_at), light)

    def _count_lit(self, ram: bytes) -> int:
        return (int.from_bytes(ram, "little") & self._bits_with_leds).bit_count()


class Backpack(Model):
    addresses = range(0x70, 0x78)
    pin_keys = I2C_KEYS
    chain_start = "top left"
    led_ma = 25 / 8  # a ROW pin gives 25 mA, to eight lines in turn

    def __init__(self, kind: str, title: str, width: int, layout: Layout) -> None:
        self.name, self.title = "ht16k33-" + kind, title
        self.size, self.colours = (width, 8), len(layout(0, 0))
        self._layout = layout

    def build(self, setup: Setup, wires: Wires) -> Backpacks:
        backpacks = Backpacks(wires.clock, setup, self._layout)
        bus = wires.bus(*map(wires.pin, setup.pins))
        bus.chips.update(zip(setup.addresses, backpacks.chips, strict=True))
        return backpacks

    def driver_bytes(self, setup: Setup) -> int:
        has_limit = (self.name, setup.led_count, setup.allowed_ma) != ("ht16k33-8x8", 64, 190)
        return (4250 if has_limit else 2850) + 550 * len(setup.addresses)


MODELS = (
    Backpack("8x8", "8x8 backpack", 8, lambda x, y: [(2 * y, (x + 7) % 8, _RED)]),
    Backpack("16x8", "16x8 backpack", 16, lambda x, y: [(2 * y + x // 8, x % 8, _RED)]),
    Backpack("wing", "8x16 FeatherWing", 16, lambda x, y: [(2 * (x % 8) + x // 8, y, _RED)]),
    Backpack(
        "bicolor", "Bicolour backpack", 8, lambda x, y: [(2 * x, y, _GREEN), (2 * x + 1, y, _RED)]
    ),
)
