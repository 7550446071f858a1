"""The `LookupBrush` for WS2812s."""

# The stubs give `false_color` no default mask, and a Bitmap no buffer.
# mypy: disable-error-code="call-arg, arg-type"

# The linker needs these imports to come first, as the others may fail.
from ledlife.picture.lookup_brush import LookupBrush, view_of
from ledlife.system.memory import drop_init_after_start_up

# isort: split
from array import array
from struct import pack_into

from bitmapfilter import false_color
from bitmaptools import arrayblit
from displayio import Bitmap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

NEEDED_BY = ("room",)

_GROUP = 4  # so many pixels of a chain fill whole words, as a row of a Bitmap must


class ChainBrush(LookupBrush):
    """For `size` bytes a pixel, at any `places`.

    The chain's bytes are a Bitmap with four pixels in a row, and `arrayblit` fills a column of that
    at a time. So the states have a row for every first pixel of four, one for every second, ...
    """

    def __init__(
        self,
        width: int,
        height: int,
        pixels: "Any",
        places: "Sequence[int]",
        size: int,
        is_lean: bool,
    ) -> None:
        drop_init_after_start_up(ChainBrush)
        links = len(pixels) // size + (1 if width % 8 else 0)  # perhaps with a spare one
        groups = (links + 15) // 16 * 4  # whole words
        super().__init__(groups, _GROUP, 256, size, is_lean)
        self._pixels, self._pixels_format = pixels, f"{len(pixels)}s"
        self._copy, self._copy_format = Bitmap(groups, _GROUP, 65536), f"{2 * self._count}s"
        self._wire, self._groups = Bitmap(size * _GROUP, groups, 256), groups
        self._rows = [view_of(self._copy)[row * groups :] for row in range(_GROUP)]
        self._marks = view_of(self._mask)
        # For each bit of a frame, its place in the mask. Bits beyond a row's end get the spare one.
        stride = (width + 7) // 8 * 8
        self._cells = cells = array("H", bytes(2 * stride * height))
        for bit in range(len(cells)):
            x, y = bit % stride, bit // stride
            link = places[y * width + x] // size if x < width else groups * _GROUP - 1
            cells[bit] = link % _GROUP * groups + link // _GROUP

    def paint(self, frame: bytearray, moves: bytes, colours: "Sequence[int]") -> None:
        if moves:
            self._mark(frame)
            self._move(moves)
        self._table = colours
        size, wire = self._size, self._wire
        groups = self._groups
        for item in range(size):
            if not self._used >> item & 1:  # such as blue, in a fire
                continue
            self._load(item, size)
            pack_into(self._copy_format, self._copy, 0, self._states)
            false_color(self._copy, self._palette)
            column = item
            for row in self._rows:
                arrayblit(wire, row, column, 0, column + 1, groups)
                column += size
        pack_into(self._pixels_format, self._pixels, 0, self._wire)

    def _mark(self, frame: bytearray) -> None:
        """Copy a frame into the mask. A loop over each byte's bits would take twice as long."""
        marks, cells = self._marks, self._cells
        pack_into(self._mask_format, marks, 0, b"")
        first = 0
        for bits in frame:
            if bits > 15:
                if bits & 128:
                    marks[cells[first]] = 1
                if bits & 64:
                    marks[cells[first + 1]] = 1
                if bits & 32:
                    marks[cells[first + 2]] = 1
                if bits & 16:
                    marks[cells[first + 3]] = 1
            if bits & 15:
                if bits & 8:
                    marks[cells[first + 4]] = 1
                if bits & 4:
                    marks[cells[first + 5]] = 1
                if bits & 2:
                    marks[cells[first + 6]] = 1
                if bits & 1:
                    marks[cells[first + 7]] = 1
            first += 8
