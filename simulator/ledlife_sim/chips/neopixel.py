"""A chain of WS2812 LEDs, folded into panels. Each keeps its own bytes and passes on the rest."""

from collections.abc import Callable
from itertools import permutations

from ledlife_sim.board.boards import Board
from ledlife_sim.board.wires import Wires
from ledlife_sim.chips.model import Model, Setup
from ledlife_sim.chips.panel import Panel
from ledlife_sim.picture import Picture, Size
from ledlife_sim.tiles import Wall

_MOST_LEDS = 16_384
_MOST_IN_ROWS = 64  # larger panels, as they are sold, zigzag up and down
_STACK_BYTES = 3 * 24  # CircuitPython sends up to this many from the stack, with no heap
_PULSE_BYTES = 16  # for each byte that is sent

# From x, y, the width and the height: a pixel's place in the chain.
_PLACES: dict[str, Callable[[int, int, int, int], int]] = {
    "rows": lambda x, y, w, h: w * y + x,
    "columns": lambda x, y, w, h: h * x + y,
    "zigzag-rows": lambda x, y, w, h: w * y + (w - 1 - x if y % 2 else x),
    "zigzag-columns": lambda x, y, w, h: h * x + (h - 1 - y if x % 2 else y),
    "columns-from-right": lambda x, y, w, h: h * (w - 1 - x) + y,
}


def _pulse_bytes(board: Board, count: int) -> int:
    """Return the heap that `neopixel_write` keeps, in one block, to send so many bytes."""
    return _PULSE_BYTES * count if board.processor.stores_pulses and count > _STACK_BYTES else 0


class NeoPixels(Panel):
    def __init__(self, setup: Setup, wires: Wires) -> None:
        super().__init__(wires.clock, setup)
        self._order = setup.order
        width, height = setup.wall.tile_size
        place = _PLACES[setup.wiring]
        self._arrange = setup.wall.arranger(
            lambda tile, x, y: (tile.number - 1) * width * height + place(x, y, width, height)
        )
        self._latched = bytes(setup.led_count * len(setup.order))
        wires.pin(setup.pins[0]).on_pixels = self._write

    def _write(self, data: bytes) -> None:
        pulse_bytes = _pulse_bytes(self.setup.board, len(data))
        if pulse_bytes > self.heap_held and not self.setup.has_room_for(pulse_bytes):
            raise MemoryError(f"memory allocation failed, allocating {pulse_bytes} bytes")
        self.heap_held = max(self.heap_held, pulse_bytes)
        self.frames_sent += 1
        self._latched = latched = data[: len(self._latched)] + self._latched[len(data) :]
        self.show(latched, lambda: self._picture(latched), lambda: sum(latched) / 255)

    def _picture(self, latched: bytes) -> Picture:
        levels = {name: latched[at :: len(self._order)] for at, name in enumerate(self._order)}
        channels = [levels[name] for name in "RGB"]
        if "W" in levels:
            channels = [
                bytes(
                    min(255, level + white) for level, white in zip(each, levels["W"], strict=True)
                )
                for each in channels
            ]
        return self._arrange(list(zip(*channels, strict=True)))


class NeoPixelPanel(Model):
    name, title = "neopixel", "WS2812 (NeoPixel) panel"
    size = 8, 8
    sizes = (8, 8), (16, 8), (16, 16), (32, 8), (32, 32)
    size_rule = f"any size of up to {_MOST_LEDS:,} LEDs"
    wirings = "rows", "columns", "zigzag-rows", "zigzag-columns"
    orders = tuple("".join(order) + white for white in ("", "W") for order in permutations("GRB"))
    pin_keys = ("data",)
    chain_start = "top left"
    looks = "palette", "trail", "fade"
    is_colour = True
    advice = (
        "On 5 V, a WS2812 needs more than a 3.3 V signal: put a level shifter, such as a "
        "74AHCT125, and a resistor of 330 ohms before DIN."
    )
    led_ma = 20
    idle_ma = 0.6  # as users have measured it: the data sheet does not say

    def build(self, setup: Setup, wires: Wires) -> NeoPixels:
        return NeoPixels(setup, wires)

    def fits(self, board: Board) -> bool:
        return "neopixel_write" in board.modules

    def takes_size(self, width: int, height: int) -> bool:
        return width * height <= _MOST_LEDS

    def problem_with_wall(self, wall: Wall) -> str:
        if wall.led_count <= _MOST_LEDS:
            return ""
        return f"they have {wall.led_count:,} LEDs: use up to {_MOST_LEDS:,}"

    def usual_wiring(self, size: Size) -> str:
        return "rows" if size[0] * size[1] <= _MOST_IN_ROWS else "zigzag-columns"

    def driver_bytes(self, setup: Setup) -> int:
        # With a margin, since the block of pulses leaves the rest of the heap in pieces.
        looks = 80 * int(setup.looks.get("trail", 0)) + (450 if "fade" in setup.looks else 0)
        tables = setup.table_entries * (2 if setup.led_count < 256 else len(setup.order) + 3)
        return 5750 + setup.led_count * (len(setup.order) + 3) + looks + tables

    def held_bytes(self, setup: Setup) -> int:
        return _pulse_bytes(setup.board, setup.led_count * len(setup.order))


MODELS = (NeoPixelPanel(),)
