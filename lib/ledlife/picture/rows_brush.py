"""The `LookupBrush` for a HUB75 panel."""

# The stubs give `false_color` no default mask, and a Bitmap no buffer.
# mypy: disable-error-code="call-arg, arg-type"

# The linker needs these imports to come first, as the others may fail.
from ledlife.picture.lookup_brush import LookupBrush
from ledlife.system.memory import drop_init_after_start_up

# isort: split
from struct import pack_into

from bitmapfilter import false_color
from displayio import Bitmap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

NEEDED_BY = ("room",)

_BAND = 2048  # pixels are coloured so many at a time, as a copy of all would take more heap


class RowsBrush(LookupBrush):
    """For 16 bits a pixel, in reading order, and a multiple of 32x16 of them."""

    def __init__(self, width: int, height: int, pixels: "Any", is_lean: bool) -> None:
        drop_init_after_start_up(RowsBrush)
        transpose: Any = None
        if not is_lean:
            try:  # A mask of a byte a pixel is quicker than one of bits. An RP2 can make one.
                import bitops
            except ImportError:
                pass
            else:
                transpose = bitops.bit_transpose
        self._transpose = transpose
        super().__init__(width, height, 256 if transpose else 2, 1, is_lean)
        # To `bit_transpose` this is a frame and a blank one, which become a byte for each pixel.
        self._frames = bytearray(width * height // 4 if transpose else 0)
        self._frames_format = f"{len(self._frames)}s"
        self._pixels = pixels
        self._bands, self._copy = self._runs, self._run
        if not is_lean:
            band = _BAND // 4 if width * height % _BAND else _BAND
            self._bands, self._copy = self._cut(band), Bitmap(band, 1, 65536)
        self._copy_format = f"{2 * len(self._bands[0])}s"

    def paint(self, frame: bytearray, moves: bytes, colours: "Sequence[int]") -> None:
        if moves:
            if self._transpose:
                pack_into(self._frames_format, self._frames, 0, frame)
                self._transpose(self._frames, self._mask, 2)
            else:
                pack_into(self._mask_format, self._mask, 0, frame)  # it is laid out as a frame is
            self._move(moves)
        self._table = colours
        self._load(0, 1)
        copy, layout = self._copy, self._copy_format
        offset = 0
        for band in self._bands:
            pack_into(layout, copy, 0, band)  # to assign to a slice would allocate
            false_color(copy, self._palette)
            pack_into(layout, self._pixels, offset, copy)
            offset += 2 * len(band)
