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
_BAND = 2048  # pixels are coloured so many at a time, as a copy of all would take more heap
_SHORT_RUN = 272
_LONG_RUN = 512  # so many pixels' lights can be added up in pairs within 30 bits, ...
_LOW_LIGHT = 64  # if each is less than this
_GROUP = 4  # so many pixels of a chain fill whole words, as a row of a Bitmap must


def _view(bitmap: "Any") -> "Any":
    return memoryview(bitmap)


def _find_bit_transpose() -> "Any":
    """A mask of a byte a pixel is quicker than one of bits, where this can make it: on an RP2."""
    try:
        from bitops import bit_transpose
    except ImportError:
        return None
    return bit_transpose


def _entry_for(word: int) -> int:
    """Return the colour that a palette needs, for `false_color` to write this word."""
    return (word & 0xF8) << 16 | (word & 7) << 13 | word >> 3 & 0x1C00 | word >> 5 & 0xF8


class _LookupBrush:
    """A table of colours has room for one more item a state, which `encode` fills."""

    def __init__(self, width: int, height: int, mask_values: int, size: int) -> None:
        self._size, self._count = size, width * height
        self._states = Bitmap(width, height, 65536)
        self._mask = Bitmap(width, height, mask_values)
        self._mask_format = f"{len(_view(self._mask))}s"
        self._as_if_lit, self._unlit, self._palette = Palette(256), Palette(256), Palette(256)
        for state in range(_STATES):
            self._unlit[_LUMAS[state]] = (state & ~1) << _GREEN
        self._moves = self._lumas = b""
        self._table: Sequence[int] = b""
        # Light is added up a run of pixels at a time, as a part of the picture often tells enough.
        length = min(self._count, _LONG_RUN if self._count > _BAND else _SHORT_RUN)
        self._runs = self._cut(length)
        self._run, self._run_format = Bitmap(length, 1, 65536), f"{2 * length}s"
        self._lights, self._pairs = _view(self._run), array("I", bytes(2 * length))

    def _cut(self, length: int) -> "list[Any]":
        return [_view(self._states)[at : at + length] for at in range(0, self._count, length)]

    def encode(self, table: "array[int]") -> None:
        """Make each item an entry for a palette, and put each state's light after all of them.

        The light of state 0 is known to be none, so the greatest light takes its place.
        """
        size = self._size
        states = len(table) // (size + 1)
        if not self._lumas:  # the first table is encoded at start-up
            self._lumas = _LUMAS[:states]
        greatest = 0
        for state in range(states):
            light = 0
            for place in range(size * state, size * state + size):
                item = table[place]
                light += item if size > 1 else (item >> 12) + (item >> 7 & 15) + (item >> 1 & 15)
                table[place] = _entry_for(item)
            table[size * states + state] = _entry_for(light)
            greatest = max(greatest, light)
        table[size * states] = greatest

    def light(self) -> int:
        return self._add_up(-1)

    def is_within(self, light: int) -> bool:
        return light > 0 and self._add_up(light) <= light

    def _add_up(self, enough: int) -> int:
        """Return the picture's light, or stop at a bound that is no more than `enough`."""
        table = self._table
        if not table:
            return 0
        first = len(table) // (self._size + 1) * self._size
        greatest = table[first]
        bound = greatest * self._count
        if bound > enough:
            self._load(first, 1)
            self._palette[0] = 0
            lights, layout = self._lights, self._run_format
            for run in self._runs:
                pack_into(layout, lights, 0, run)
                false_color(self._run, self._palette)
                if greatest < _LOW_LIGHT:  # `sum` takes 2 us an item, whatever its size
                    pack_into(layout, self._pairs, 0, lights)
                    halves = sum(self._pairs)
                    bound += (halves >> 16) + (halves & 0xFFFF) - greatest * len(run)
                else:
                    bound += sum(lights) - greatest * len(run)
                if bound <= enough:
                    break
        return bound

    def _move(self, moves: bytes) -> None:
        if moves is not self._moves:
            self._moves = moves
            for state in range(len(moves) // 2):
                self._as_if_lit[_LUMAS[state]] = moves[2 * state + 1] << _GREEN
        false_color(self._states, self._as_if_lit)
        false_color(self._states, self._unlit, self._mask)
        breathe()

    def _load(self, place: int, pitch: int) -> None:
        """Fill the palette from the table."""
        palette, table = self._palette, self._table
        for luma in self._lumas:
            palette[luma] = table[place]
            place += pitch


class RowsBrush(_LookupBrush):
    """For a HUB75 panel: 16 bits a pixel, in reading order, and a multiple of 32x16 of them."""

    def __init__(self, width: int, height: int, pixels: "Any") -> None:
        self._transpose = transpose = _find_bit_transpose() if width * height <= 2 * _BAND else None
        super().__init__(width, height, 256 if transpose else 2, 1)
        # To `bit_transpose` this is a frame and a blank one, which become a byte for each pixel.
        self._frames = bytearray(width * height // 4 if transpose else 0)
        self._frames_format = f"{len(self._frames)}s"
        band = _BAND // 4 if width * height % _BAND else _BAND
        self._pixels, self._bands = pixels, self._cut(band)
        self._copy, self._copy_format = Bitmap(band, 1, 65536), f"{2 * band}s"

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


class ChainBrush(_LookupBrush):
    """For WS2812s: `size` bytes a pixel, at any `places`.

    The chain's bytes are a Bitmap with four pixels in a row, and `arrayblit` fills a column of that
    at a time. So the states have a row for every first pixel of four, one for every second, ...
    """

    def __init__(
        self, width: int, height: int, pixels: "Any", places: "Sequence[int]", size: int
    ) -> None:
        groups = len(pixels) // (size * _GROUP * 4) * 4 + 4  # whole words, and some to spare
        super().__init__(groups, _GROUP, 256, size)
        self._pixels, self._pixels_format = pixels, f"{len(pixels)}s"
        self._copy, self._copy_format = Bitmap(groups, _GROUP, 65536), f"{2 * self._count}s"
        self._wire, self._groups = Bitmap(size * _GROUP, groups, 256), groups
        self._rows = [_view(self._copy)[row * groups :] for row in range(_GROUP)]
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
        self._table = colours
        size, wire = self._size, self._wire
        for item in range(size):
            self._load(item, size)
            pack_into(self._copy_format, self._copy, 0, self._states)
            false_color(self._copy, self._palette)
            column = item
            for row in self._rows:
                arrayblit(wire, row, column, 0, column + 1, self._groups)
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
