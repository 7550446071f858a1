"""A HUB75 panel. CircuitPython's `rgbmatrix` scans it, from a buffer of RGB565 pixels."""

import struct

from ledlife.displays.rgb import RgbDisplay, problem_with_order
from ledlife.system.pins import find_pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ledlife.displays import Colour
    from ledlife.system.settings import Settings

NEEDED_BY = ("room",)
SIZES = {"hub75": (64, 32)}
PINS = ()

# A connector's names: their prefix, six colour lines, five address lines, clock, latch and enable.
_CONNECTORS = (
    ("MTX_", "R1 G1 B1 R2 G2 B2 ADDRA ADDRB ADDRC ADDRD ADDRE CLK LAT OE"),  # MatrixPortals
    ("", "R0 G0 B0 R1 G1 B1 ROW_A ROW_B ROW_C ROW_D ROW_E CLK LAT OE"),  # Interstate 75
    ("GP", "0 1 2 3 4 5 6 7 8 9 10 11 12 13"),  # a Pico, wired as an Interstate 75 is
)
_ADDRESS_LINES = {16: 3, 32: 4, 64: 5}  # by height
_DIMMEST = 32  # of 255; the panel shows the top four bits of each channel


def problem_with(key: str, value: "Any") -> str:
    if key == "panel" and not (value[0] in (32, 64, 96, 128) and value[1] in _ADDRESS_LINES):
        return "use a width of 32, 64, 96 or 128, and a height of 16, 32 or 64"
    return problem_with_order(value, False) if key == "order" else ""


def _connector() -> "list[Any]":  # the stubs have `rgbmatrix` take the wrong type of pin
    for prefix, names in _CONNECTORS:
        try:
            return [find_pin(prefix + name) for name in names.split()]
        except ValueError:
            pass
    raise ValueError("it lacks the pins")


class Hub75Panel(RgbDisplay):
    typecode = "H"

    def __init__(self, setup: "Settings") -> None:
        import displayio
        import rgbmatrix

        width, height = setup["panel"]
        super().__init__((width, height), setup.get("order", "RGB"), setup.get("brightness", 10))
        pins = _connector()
        displayio.release_displays()  # a display outlives the program that made it
        self._matrix = matrix = rgbmatrix.RGBMatrix(
            width=width,
            height=height,
            bit_depth=4,
            rgb_pins=pins[:6],
            addr_pins=pins[6 : 6 + _ADDRESS_LINES[height]],
            clock_pin=pins[11],
            latch_pin=pins[12],
            output_enable_pin=pins[13],
        )
        # It is already showing whatever was in that memory, and 10.2 takes no buffer of ours.
        pixels: Any = memoryview(matrix)  # type: ignore[arg-type]
        struct.pack_into(f"{2 * width * height}s", pixels, 0, b"")
        self.pixels = pixels
        self.send()

    def top_level(self, percent: int) -> int:
        return (_DIMMEST + (255 - _DIMMEST) * percent // 100) >> 4

    def pack(self, levels: "Colour") -> "Colour":
        first, second, third = super().pack(levels)
        return [first << 12 | second << 7 | third << 1]

    def send(self) -> None:
        self._matrix.refresh()


create = Hub75Panel
