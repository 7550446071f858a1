"""`rgbmatrix`, `framebufferio`, and as much of `displayio` as whole-screen one-bit layers need."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from types import ModuleType

from ledlife_sim.circuit import Circuit
from ledlife_sim.modules import module
from ledlife_sim.picture import DARK, Colour, paint
from ledlife_sim.pins import HardwareError, Pin, claim


def matrix_names(circuit: Circuit) -> dict[str, object]:
    """Return the groups of pins that a MatrixPortal's `board` has."""
    if "MTX_CLK" not in circuit.pins:
        return {}
    return {
        "MTX_ADDRESS": _pins(circuit, "ADDRA ADDRB ADDRC ADDRD ADDRE"),
        "MTX_COMMON": _common(circuit),
    }


def _pins(circuit: Circuit, names: str) -> tuple[Pin, ...]:
    return tuple(circuit.pins["MTX_" + name] for name in names.split())


def _common(circuit: Circuit) -> dict[str, object]:
    controls = zip(
        ("clock_pin", "latch_pin", "output_enable_pin"), _pins(circuit, "CLK LAT OE"), strict=True
    )
    return {"rgb_pins": _pins(circuit, "R1 G1 B1 R2 G2 B2"), **dict(controls)}


class Bitmap(bytearray):
    """Rows are padded to four bytes, with the leftmost pixel in the top bit."""

    def __init__(self, width: int, height: int, value_count: int) -> None:
        if value_count != 2:
            raise NotImplementedError("a simulated Bitmap has two colours")
        self.width, self.height = width, height
        super().__init__((width + 31) // 32 * 4 * height)
        self.dirty()

    def dirty(self) -> None:
        """What is written through the buffer is not drawn until this is called."""
        self.drawn = bytes(self)


class Palette:
    def __init__(self, color_count: int) -> None:
        self.colours: list[int | None] = [0] * color_count

    def __setitem__(self, index: int, colour: int) -> None:
        if not 0 <= colour <= 0xFFFFFF:
            raise TypeError("color must be between 0x000000 and 0xffffff")
        self.colours[index] = colour

    def make_transparent(self, index: int) -> None:
        self.colours[index] = None


@dataclass
class TileGrid:
    bitmap: Bitmap
    _: KW_ONLY
    pixel_shader: Palette


class Group(list[TileGrid]):
    pass


class RGBMatrix:
    def __init__(
        self,
        circuit: Circuit,
        *,
        width: int,
        bit_depth: int,
        addr_pins: Sequence[Pin],
        height: int = 0,
        **common: object,
    ) -> None:
        if not 1 <= bit_depth <= 6:
            raise ValueError("bit_depth must be 1-6")
        if height not in (0, 2 << len(addr_pins)):
            raise ValueError(f"{len(addr_pins)} address pins do not indicate a height of {height}")
        if circuit.display_name != "hub75" or (width, tuple(addr_pins), common) != (
            circuit.panel.size[0],
            _pins(circuit, "ADDRA ADDRB ADDRC ADDRD"),
            _common(circuit),
        ):
            raise HardwareError("no such HUB75 panel is wired to those pins")
        claim(*addr_pins, *_pins(circuit, "R1 G1 B1 R2 G2 B2 CLK LAT OE"))
        self.panel = circuit.panel
        self.bit_depth = bit_depth


class FramebufferDisplay:
    def __init__(self, framebuffer: RGBMatrix, *, auto_refresh: bool = True) -> None:
        if auto_refresh:
            raise NotImplementedError("a simulated display needs auto_refresh=False")
        self.root_group = Group()
        self._matrix = framebuffer

    def refresh(self) -> bool:
        panel = self._matrix.panel
        layers = [
            (grid.bitmap.drawn, len(grid.bitmap) // grid.bitmap.height, self._shades(grid))
            for grid in reversed(self.root_group)
        ]

        def colour_at(x: int, y: int) -> Colour:
            for bits, stride, shades in layers:
                if colour := shades[bits[y * stride + x // 8] >> 7 - x % 8 & 1]:
                    return colour
            return DARK

        panel.frames_sent += 1
        panel.show(layers, lambda: paint(panel.size, colour_at))
        return True

    def _shades(self, grid: TileGrid) -> list[Colour | None]:
        """The panel shows only the top `bit_depth` bits of each channel."""
        kept = 0xFF00 >> self._matrix.bit_depth & 0xFF
        return [
            None if rgb is None else (rgb >> 16 & kept, rgb >> 8 & kept, rgb & kept)
            for rgb in grid.pixel_shader.colours
        ]


def hub75_modules(circuit: Circuit) -> dict[str, ModuleType]:
    def release_displays() -> None:
        for name, pin in circuit.pins.items():
            if name.startswith("MTX_"):
                pin.release()

    return {
        "rgbmatrix": module("rgbmatrix", RGBMatrix=partial(RGBMatrix, circuit)),
        "framebufferio": module("framebufferio", FramebufferDisplay=FramebufferDisplay),
        "displayio": module(
            "displayio",
            Bitmap=Bitmap,
            Group=Group,
            Palette=Palette,
            TileGrid=TileGrid,
            release_displays=release_displays,
        ),
    }
