"""Brushes that work on the whole picture at once, in the C code of `bitmapfilter`.

Python needs about 25 us to move one pixel on and colour it. `false_color` needs 0.4 us to replace
one by an entry of a palette. So each pixel's state is kept in a Bitmap, and three palettes do it:

    1. Every state moves on, as if its pixel were lit.
    2. Under a mask of the frame, the unlit ones are put right.
    3. In a copy, states become colours. A later stage of a fade repeats only this.

`false_color` takes 16 bits for RGB565 with its bytes swapped, and picks the entry by its luma. A
state is kept as a shade of green, as all of those have different lumas.
"""

from array import array
from struct import pack_into

from bitmapfilter import false_color
from bitmaptools import arrayblit
from displayio import Bitmap, Palette

from ledlife.system.breath import breathe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

NEEDED_BY = ("room",)

_STATES = 32
_LUMAS = bytes([(green << 2 | green >> 4) * 75 >> 7 for green in range(_STATES)])
_GREEN = 10  # the shift that makes a state a colour of a palette
_PAIRS = 256  # so many pairs of small numbers can be added up in 30 bits
_SMALL = 64
_GROUP = 4  # so many pixels of a chain fill whole words, as a row of a Bitmap must


def _view(bitmap: "Any") -> "Any":
    return memoryview(bitmap)


class _LookupBrush:
    needs_last_shade = True

    def __init__(self, width: int, height: int, mask_values: int, band: int) -> None:
        """The states are copied `band` pixels at a time, which spares a large panel's heap."""
        self._states = Bitmap(width, height, 65536)
        self._mask = Bitmap(width, height, mask_values)
        self._mask_format = f"{len(_view(self._mask))}s"
        self._copy, self._band_format = Bitmap(band, 1, 65536), f"{2 * band}s"
        self._bands = [_view(self._states)[at : at + band] for at in range(0, width * height, band)]
        self._copied = _view(self._copy)
        self._pairs = array("I", bytes(4 * min(_PAIRS, band // 2)))
        self._pairs_format = f"{4 * len(self._pairs)}s"
        self._runs = [self._copied[at : at + 2 * _PAIRS] for at in range(0, band, 2 * _PAIRS)]
        self._as_if_lit, self._unlit, self._palette = Palette(256), Palette(256), Palette(256)
        for state in range(_STATES):
            self._unlit[_LUMAS[state]] = (state & ~1) << _GREEN
        self._moves = b""
        self._colours: Sequence[int] = b""

    def _move(self, moves: bytes) -> None:
        if moves is not self._moves:
            self._moves = moves
            for state in range(len(moves) // 2):
                self._as_if_lit[_LUMAS[state]] = moves[2 * state + 1] << _GREEN
        false_color(self._states, self._as_if_lit)
        false_color(self._states, self._unlit, self._mask)
        breathe()

    def _set_entry(self, state: int, word: int) -> None:
        self._palette[_LUMAS[state]] = (
            (word & 0xF8) << 16 | (word & 7) << 13 | word >> 3 & 0x1C00 | word >> 5 & 0xF8
        )

    def _look_up(self, band: "Any") -> None:
        pack_into(self._band_format, self._copy, 0, band)  # to assign to a slice would allocate
        false_color(self._copy, self._palette)

    def _add_up(self, greatest: int) -> int:
        """Return the sum of the palette's entries over all pixels. `sum` takes 2 us an item."""
        total = 0
        for band in self._bands:
            self._look_up(band)
            if greatest >= _SMALL:
                total += sum(self._copied)
                continue
            for run in self._runs:
                pack_into(self._pairs_format, self._pairs, 0, run)
                halves = sum(self._pairs)
                total += (halves >> 16) + (halves & 0xFFFF)
        return total


class RowsBrush(_LookupBrush):
    """For a HUB75 panel: 16 bits a pixel, in reading order, and a multiple of 32x16 of them."""

    def __init__(self, width: int, height: int, pixels: "Any") -> None:
        super().__init__(width, height, 2, 512 if width * height % 2048 else 2048)
        self._pixels = pixels

    def paint(self, frame: bytearray, moves: bytes, colours: "Sequence[int]") -> None:
        if moves:
            pack_into(self._mask_format, self._mask, 0, frame)  # which is laid out as a frame is
            self._move(moves)
        self._colours = colours
        for state in range(len(colours)):
            self._set_entry(state, colours[state])
        offset = 0
        for band in self._bands:
            self._look_up(band)
            pack_into(self._band_format, self._pixels, offset, self._copy)
            offset += 2 * len(band)

    def light(self) -> int:
        for state in range(len(self._colours)):
            word = self._colours[state]
            self._set_entry(state, (word >> 12) + (word >> 7 & 15) + (word >> 1 & 15))
        return self._add_up(3 * 15)


class ChainBrush(_LookupBrush):
    """For WS2812s: `size` bytes a pixel, at any `places`.

    The chain's bytes are a Bitmap with four pixels in a row, and `arrayblit` fills a column of that
    at a time. So the states have a row for every first pixel of four, one for every second, ...
    """

    def __init__(
        self, width: int, height: int, pixels: "Any", places: "Sequence[int]", size: int
    ) -> None:
        groups = len(pixels) // (size * _GROUP * 4) * 4 + 4  # whole words, and some to spare
        super().__init__(groups, _GROUP, 256, groups * _GROUP)
        self._pixels, self._pixels_format, self._size = pixels, f"{len(pixels)}s", size
        self._wire, self._groups = Bitmap(size * _GROUP, groups, 256), groups
        self._rows = [self._copied[row * groups :] for row in range(_GROUP)]
        self._marks = _view(self._mask)
        # For each bit of a frame, its place in the mask. Bits beyond a row's end get a spare one.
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
        self._colours = colours
        palette, size, lumas = self._palette, self._size, _LUMAS
        for item in range(size):
            for state in range(len(colours) // size):
                byte = colours[size * state + item]
                palette[lumas[state]] = byte << 16 | (byte & 7) << 13
            self._look_up(self._states)
            column = item
            for row in self._rows:
                arrayblit(self._wire, row, column, 0, column + 1, self._groups)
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

    def light(self) -> int:
        colours, size = self._colours, self._size
        greatest = 0
        for state in range(len(colours) // size):
            first = size * state
            light = colours[first] + colours[first + 1] + colours[first + 2]
            if size > 3:
                light += colours[first + 3]
            self._set_entry(state, light)
            greatest |= light
        return self._add_up(greatest)
