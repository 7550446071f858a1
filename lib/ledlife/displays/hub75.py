"""A 64x32 HUB75 panel on a MatrixPortal, in two colours from two one-bit layers.

The front layer is the frame: black where a pixel is dark, and a hole where it is lit. Through the
holes shows the previous frame: green where the pixel was lit then too, and amber where it is new.
So Python only copies two buffers, and `displayio` does the rest.
"""

import struct

import board
import displayio
import framebufferio
import rgbmatrix

from ledlife.displays import Display, Past

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.settings import Settings

_DIMMEST = 32  # of 255; the panel shows the top four bits of each channel


def create(name: str, settings: "Settings", usual: "Settings") -> Display:
    return Hub75Panel(settings.get("brightness", 10))


class Hub75Panel(Display):
    width, height = 64, 32
    memory = 1

    def __init__(self, brightness: int) -> None:
        self._past = Past(256)
        displayio.release_displays()  # a display outlives the program that made it
        rows, common = board.MTX_ADDRESS[:4], board.MTX_COMMON  # type: ignore[attr-defined]
        matrix = rgbmatrix.RGBMatrix(width=64, height=32, bit_depth=4, addr_pins=rows, **common)
        self._display = framebufferio.FramebufferDisplay(matrix, auto_refresh=False)

        level = _DIMMEST + (255 - _DIMMEST) * brightness // 100
        colours, holes = displayio.Palette(2), displayio.Palette(2)
        colours[0] = level << 16 | level // 2 << 8
        colours[1] = level << 8
        holes[0] = 0
        holes.make_transparent(1)
        self._back, self._front = displayio.Bitmap(64, 32, 2), displayio.Bitmap(64, 32, 2)
        layers = displayio.Group()
        layers.append(displayio.TileGrid(self._back, pixel_shader=colours))
        layers.append(displayio.TileGrid(self._front, pixel_shader=holes))
        self._display.root_group = layers

    def note(self, frame: bytearray, follows: bool) -> None:
        self._past.note(frame, follows)

    def show(self, frame: bytearray, follows: bool) -> None:
        self.note(frame, follows)
        _fill(self._front, frame)
        _fill(self._back, self._past.previous)
        self._display.refresh()


def _fill(bitmap: displayio.Bitmap, frame: bytearray) -> None:
    # A one-bit Bitmap is laid out as a frame is. Assigning to a slice would allocate the slice.
    struct.pack_into("256s", bitmap, 0, frame)  # type: ignore[arg-type]
    bitmap.dirty()
