"""`framebufferio`, and as much of `displayio` as whole-screen one-bit layers need.

Folders that an earlier ledlife flashed draw a HUB75 panel this way.
"""

from dataclasses import KW_ONLY, dataclass
from types import ModuleType

from ledlife_sim.chips.hub75 import Hub75
from ledlife_sim.circuit import Circuit
from ledlife_sim.modules import module
from ledlife_sim.modules.rgbmatrix import RGBMatrix


class Bitmap(bytearray):
    """Rows are padded to four bytes, with the leftmost pixel in the top bit."""

    def __init__(self, width: int, height: int, value_count: int) -> None:
        if value_count != 2 or width % 32:
            raise NotImplementedError("a simulated Bitmap has two colours, and a panel's width")
        self.width, self.height = width, height
        super().__init__(width // 8 * height)
        self.dirty()

    def dirty(self) -> None:
        """What is written through the buffer is not drawn until this is called."""
        self.is_dirty = True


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
            memoryview(self._matrix).cast("B")[:] = self._compose()
            self._matrix.refresh()
            self._matrix.panel.frames_sent += len(dirty) - 1
        for bitmap in dirty:
            bitmap.is_dirty = False
        return True

    def _compose(self) -> bytes:
        """Lay the layers over each other, as long integers with 16 bits a pixel."""
        count = self._matrix.width * self._matrix.height
        pixels = 0
        for grid in self.root_group:
            digits = f"{int.from_bytes(grid.bitmap):0{count}b}".encode("utf-16-le")
            for digit, colour in zip(b"01", grid.pixel_shader.rgb565, strict=True):
                if colour is not None:
                    ones = digits.translate(bytes(byte == digit for byte in range(256)))
                    places = int.from_bytes(ones, "little")
                    pixels = pixels & ~(places * 0xFFFF) | places * colour
        return pixels.to_bytes(2 * count, "little")


def displayio_modules(circuit: Circuit) -> dict[str, ModuleType]:
    def release_displays() -> None:
        circuit.screen.release()
        if isinstance(circuit.panel, Hub75):
            circuit.panel.disconnect()

    return {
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
