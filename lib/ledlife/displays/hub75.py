"""A HUB75 panel. CircuitPython's `rgbmatrix` scans it, from a buffer of RGB565 pixels."""

import struct

from ledlife.displays.rgb import RgbDisplay, problem_with_order
from ledlife.system.memory import spare_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ledlife.displays import Colour
    from ledlife.system.settings import Settings

NEEDED_BY = ("room",)
SIZES = {"hub75": (64, 32)}
PINS = ("pins",)
CHAIN_START = "top right"

_MOST_COLUMNS = 2040  # `rgbmatrix` does not check this limit of its own
_AMPLE_BYTES = 42_000  # for the game, beside the quickest painter
_LEAST_BYTES = 20_000  # for the game
_ADDRESS_LINES = {16: 3, 32: 4, 64: 5}  # by height
_DIMMEST = 32  # of 255; the panel shows the top four bits of each channel


def problem_with(key: str, value: "Any") -> str:
    if key == "panel" and not (value[0] in (32, 64, 96, 128) and value[1] in _ADDRESS_LINES):
        return "use a width of 32, 64, 96 or 128, and a height of 16, 32 or 64"
    return problem_with_order(value, False) if key == "order" else ""


def problem_with_tiles(count: int, setup: "Settings") -> str:
    is_too_long = count * setup["panel"][0] > _MOST_COLUMNS
    return f"use a chain of up to {_MOST_COLUMNS} columns" if is_too_long else ""


class Hub75Panel(RgbDisplay):
    typecode = "H"

    def __init__(self, setup: "Settings") -> None:
        import displayio
        import rgbmatrix

        from ledlife.displays.hub75_pins import check_pins, name_pins

        self.tile_count = setup.get("tile_count", 1)
        width, height = self.tile_count * setup["panel"][0], setup["panel"][1]
        super().__init__((width, height), setup.get("order", "RGB"), setup.get("brightness", 10))
        # A white column draws 62.5 mA, and its rows take turns. A level is 16/255 of one colour.
        self.level_microamps = 1307 // height + 1
        self.pin_names = name_pins(setup.get("pins", ""), _ADDRESS_LINES[height])
        displayio.release_displays()  # a display outlives the program that made it
        pins = check_pins(self.pin_names)
        count = width * height
        whole_frame = f"{2 * count}s"
        # Failing to find room for its frame is as bad for `rgbmatrix` as a wrong pin.
        if spare_bytes() < 4 * count + _LEAST_BYTES:
            raise MemoryError
        # With one buffer it flickers a little at each frame, but takes a third less memory.
        for has_two, wanted_bytes in ((True, _AMPLE_BYTES + 3 * count), (False, _LEAST_BYTES)):
            try:
                self._matrix = matrix = rgbmatrix.RGBMatrix(
                    width=width,
                    height=height,
                    bit_depth=4,
                    rgb_pins=pins[:6],
                    addr_pins=pins[6:-3],
                    clock_pin=pins[-3],
                    latch_pin=pins[-2],
                    output_enable_pin=pins[-1],
                    doublebuffer=has_two,
                )
            except MemoryError:
                continue
            # It is already showing whatever was in that memory, which may be far over the limit
            # of current. 10.2 takes no buffer of ours, so this must come before all else.
            struct.pack_into(whole_frame, memoryview(matrix), 0, b"")  # type: ignore[arg-type]
            matrix.refresh()
            if spare_bytes() >= wanted_bytes:
                break
            self.deinit()
        else:
            raise MemoryError
        pixels: Any = memoryview(matrix)  # type: ignore[arg-type]
        self.pixels = pixels

    def top_level(self, percent: int) -> int:
        return (_DIMMEST + (255 - _DIMMEST) * percent // 100) >> 4

    def pack(self, levels: "Colour") -> "Colour":
        first, second, third = super().pack(levels)
        return [first << 12 | second << 7 | third << 1]

    def light(self) -> int:
        light = 0
        for pixel in self.pixels:
            if pixel:
                light += (pixel >> 12) + (pixel >> 7 & 15) + (pixel >> 1 & 15)
        return light

    def is_within(self, light: int, heaviest: int) -> bool:
        """Look for so many dark pixels as would show that. Often the first few rows have them."""
        lacking = len(self.pixels) - light // (heaviest or 1)
        for pixel in self.pixels if light else ():
            if not pixel:
                lacking -= 1
                if lacking <= 0:
                    return True
        return False

    def deinit(self) -> None:
        self._matrix.deinit()

    def send(self) -> None:
        self._matrix.refresh()


create = Hub75Panel
