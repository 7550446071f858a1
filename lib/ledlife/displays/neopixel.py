"""A panel of WS2812 LEDs, or NeoPixels: one chain, which starts top left."""

from array import array

from ledlife.displays.rgb import RgbDisplay, problem_with_order
from ledlife.system.memory import drop_init_after_start_up
from ledlife.system.pins import find_pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ledlife.system.settings import Settings

SIZES = {"neopixel": (8, 8)}
PINS = ("data",)
WIRINGS = ("rows", "columns", "zigzag-rows", "zigzag-columns")
CHAIN_START = "top left"

_MOST_LEDS = 16_384  # of four bytes each, so that every place fits in 16 bits
_MOST_IN_PLAIN_ROWS = 64  # larger panels are sold as zigzag columns


def problem_with(key: str, value: "Any") -> str:
    if key == "panel" and value[0] * value[1] > _MOST_LEDS:
        return f"use up to {_MOST_LEDS} LEDs, such as 16x16"
    if key == "wiring" and value not in WIRINGS:
        return "use one of " + ", ".join(WIRINGS)
    return problem_with_order(value, True) if key == "order" else ""


def problem_with_tiles(count: int, setup: "Settings") -> str:
    width, height = setup["panel"]
    if count > 1 and setup.get("own_leds", {}).get("data") == setup["data"]:
        return "the board's own LEDs are one tile, so set LIFE_DATA"
    return f"use up to {_MOST_LEDS} LEDs" if count * width * height > _MOST_LEDS else ""


class NeoPixels(RgbDisplay):
    level_microamps = 79  # 20 mA in 255 steps

    def __init__(self, setup: "Settings") -> None:
        drop_init_after_start_up(NeoPixels)
        import digitalio
        import microcontroller
        from neopixel_write import neopixel_write

        width, height = setup["panel"]
        self.tile_count = tiles = setup.get("tile_count", 1)
        in_tile, count = width * height, tiles * width * height
        wiring = setup.get("wiring", "zigzag-columns" if in_tile > _MOST_IN_PLAIN_ROWS else "rows")
        order = setup.get("order", "GRB")
        usual_brightness = max(4, min(10, 1024 // count))
        super().__init__((tiles * width, height), order, setup.get("brightness", usual_brightness))
        self.idle_milliamps = (6 * count + 9) // 10
        self.pixels = self._bytes = bytearray(len(order) * count)
        self._write = neopixel_write
        self._pin = digitalio.DigitalInOut(find_pin(setup["data"]))
        self._pin.switch_to_output()
        try:
            # At its first write an nRF, known by its pins' names, takes 16 bytes for each of ours.
            # It might not find them later, and would then stop the processor at every write.
            if hasattr(microcontroller.pin, "P0_02"):  # type: ignore[attr-defined]
                bytearray(16 * len(self._bytes) + 4)
            self.send()
            self.places = places = array("H", bytes(2 * count))
            for pixel in range(in_tile):
                x, y = pixel % width, pixel // width
                # Only a board's own LEDs run from right to left.
                column = width - 1 - x if "left" in wiring else x
                line, along, length = (
                    (column, y, height) if "columns" in wiring else (y, column, width)
                )
                link = line * length + (
                    length - 1 - along if "zigzag" in wiring and line % 2 else along
                )
                for tile in range(tiles):
                    places[(y * tiles + tile) * width + x] = len(order) * (tile * in_tile + link)
        except MemoryError:
            self.deinit()
            raise

    def deinit(self) -> None:
        self._pin.deinit()

    def top_level(self, percent: int) -> int:
        return max(2, percent * 255 // 100)

    def light(self) -> int:
        return sum(self._bytes)

    def send(self) -> None:
        self._write(self._pin, self._bytes)


create = NeoPixels
