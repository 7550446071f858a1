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

_MOST_LEDS = 1024


def problem_with(key: str, value: "Any") -> str:
    if key == "panel" and value[0] * value[1] > _MOST_LEDS:
        return f"use up to {_MOST_LEDS} LEDs, such as 16x16"
    if key == "wiring" and value not in WIRINGS:
        return "use one of " + ", ".join(WIRINGS)
    return problem_with_order(value, True) if key == "order" else ""


def _link_at(x: int, y: int, width: int, height: int, wiring: str) -> int:
    """Return how far along the chain a pixel is."""
    if "left" in wiring:  # from right to left, as only a board's own LEDs are
        x = width - 1 - x
    line, along, length = (x, y, height) if "columns" in wiring else (y, x, width)
    return line * length + (length - 1 - along if "zigzag" in wiring and line % 2 else along)


class NeoPixels(RgbDisplay):
    def __init__(self, setup: "Settings") -> None:
        drop_init_after_start_up(NeoPixels)
        import digitalio
        import microcontroller
        from neopixel_write import neopixel_write

        width, height = setup["panel"]
        wiring, order = setup.get("wiring", "rows"), setup.get("order", "GRB")
        count = width * height
        usual_brightness = max(4, min(10, 1024 // count))  # under 500 mA, up to 256 LEDs
        super().__init__((width, height), order, setup.get("brightness", usual_brightness))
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
            for pixel in range(count):
                link = _link_at(pixel % width, pixel // width, width, height, wiring)
                places[pixel] = len(order) * link
        except MemoryError:
            self.deinit()
            raise

    def deinit(self) -> None:
        self._pin.deinit()

    def top_level(self, percent: int) -> int:
        return max(2, percent * 255 // 100)

    def send(self) -> None:
        self._write(self._pin, self._bytes)


create = NeoPixels
