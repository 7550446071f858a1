"""`framebufferio`, and as much of `displayio` as whole-screen layers need.

Boards that an earlier ledlife flashed draw a HUB75 panel in layers.
"""

import struct
from dataclasses import KW_ONLY, dataclass
from types import ModuleType

from ledlife_sim.chips.hub75 import Hub75
from ledlife_sim.circuit import Circuit
from ledlife_sim.modules import bitmaps, module
from ledlife_sim.modules.bitmaps import Bitmap, overlay
from ledlife_sim.modules.rgbmatrix import RGBMatrix


class Palette:
    def __init__(self, color_count: int) -> None:
        self.rgb565: list[int | None] = [0] * color_count

    def __setitem__(self, index: int, colour: int) -> None:
        if not 0 <= colour <= 0xFFFFFF:
            raise TypeError("color must be between 0x000000 and 0xffffff")
        self.rgb565[index] = colour >> 8 & 0xF800 | colour >> 5 & 0x07E0 | colour >> 3 & 0x001F

    def make_transparent(self, index: int) -> None:
        self.rgb565[index] = None


@dataclass
class TileGrid:
    bitmap: Bitmap
    _: KW_ONLY
    pixel_shader: Palette


class Group(list[TileGrid]):
    pass


class FramebufferDisplay:
    def __init__(self, framebuffer: RGBMatrix, *, auto_refresh: bool = True) -> None:
        if auto_refresh:
            raise NotImplementedError("a simulated display needs auto_refresh=False")
        self.root_group = Group()
        self._matrix = framebuffer

    def refresh(self) -> bool:
        """The whole picture is drawn again for each layer that is dirty."""
        dirty = [grid.bitmap for grid in self.root_group if grid.bitmap.is_dirty]
        if dirty:
            self._matrix.store(self._compose())
            self._matrix.refresh()
            self._matrix.panel.frames_sent += len(dirty) - 1
        for bitmap in dirty:
            bitmap.is_dirty = False
        return True

    def _compose(self) -> int:
        pixels = 0
        for grid in self.root_group:
            ones = grid.bitmap.ones
            for value, colour in enumerate(grid.pixel_shader.rgb565):
                if colour is not None:
                    pixels = overlay(pixels, ones * colour, ones ^ grid.bitmap.unlike(value))
        return pixels


def displayio_modules(circuit: Circuit) -> dict[str, ModuleType]:
    def release_displays() -> None:
        circuit.screen.release()
        if isinstance(circuit.panel, Hub75):
            circuit.panel.disconnect()

    return {
        "struct": module("struct", **vars(struct) | {"pack_into": bitmaps.pack_into}),
        "bitmaptools": module(
            "bitmaptools",
            arrayblit=bitmaps.arrayblit,
            blit=bitmaps.blit,
            replace_color=bitmaps.replace_color,
        ),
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
