"""A brush for HUB75 panels on boards that lack `bitmapfilter`, such as the MatrixPortal M4.

Python needs about 25 us to move one pixel on and colour it. `replace_color` needs 0.7 us, though
only for one state at a time. So here a pixel's colour is its state: the panel ignores four bits of
RGB565, and a tag in those keeps two states of one colour apart. Fades have too many states for it.
"""

import struct
from array import array

from ledlife.system.breath import breathe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from displayio import Bitmap

NEEDED_BY = ("room",)

_TAGS = [(state & 8) << 8 | (state & 6) << 4 | state & 1 for state in range(16)]
_STAY = bytes([move // 2 for move in range(32)])
_OLD = 1
_LIT = 1  # what `blit` writes for a lit pixel; no trail has this value, as their states are even


class BitmapBrush:
    def __init__(self, width: int, height: int, pixels: "Any", ages: int, trail: int) -> None:
        import bitmaptools
        from displayio import Bitmap

        self._tools, self._pixels, self._width, self._height = bitmaptools, pixels, width, height
        self._frame = Bitmap(width, height, 2)  # which is laid out as a frame is
        self._mask = Bitmap(width, height, 256)  # the same, a byte a pixel
        self._living = Bitmap(width, height, 65536)
        self._trails = Bitmap(width, height, 65536) if trail else self._living
        self._layouts = {bits: f"{width * height * bits // 8}s" for bits in (1, 8, 16)}
        # Oldest first, so that no pixel is moved into a state whose turn is still to come.
        self._live_states = list(range(2 * ages - 1, 0, -2))
        self._trail_states = list(range(2 * trail, 0, -2))
        self._colours = array("H", bytes(32))  # as they were last painted

    def paint(self, frame: bytearray, moves: bytes, colours: "Sequence[int]") -> None:
        mask = self._mask
        living, trails = self._living, self._trails
        if moves:
            self._fill(self._frame, 1, frame)
            self._fill(mask, 8, b"")
            self._tools.blit(mask, self._frame, 0, 0, skip_source_index=0)
        else:
            moves = _STAY

        # Age every pixel as if it were lit, then black out those that are not.
        for state in self._live_states:
            self._move(living, self._value(state), moves[2 * state + 1], colours)
        self._move(living, 0, moves[1], colours)
        self._overlay(living, mask, _LIT)
        breathe()

        if self._trail_states:
            # Likewise as if it were unlit, then lay the living on top, and mark them for next time.
            for state in self._trail_states:
                self._move(trails, self._value(state), moves[2 * state], colours)
            self._move(trails, _LIT, moves[2 * _OLD], colours)
            self._overlay(trails, living, 0)
            self._fill(self._pixels, 16, trails)
            self._overlay(trails, mask, 0)
        else:
            self._fill(self._pixels, 16, living)
        struct.pack_into("32s", self._colours, 0, colours)

    def _value(self, state: int) -> int:
        return self._colours[state] | _TAGS[state]

    def _move(self, bitmap: "Bitmap", value: int, state: int, colours: "Sequence[int]") -> None:
        new_value = colours[state] | _TAGS[state]
        if new_value != value:
            self._tools.replace_color(bitmap, value, new_value)

    def _overlay(self, bitmap: "Bitmap", top: "Any", see_through: int) -> None:
        self._tools.arrayblit(bitmap, top, 0, 0, self._width, self._height, see_through)

    def _fill(self, target: "Any", bits: int, source: "Any") -> None:
        """Copy a buffer, and pad it with zeros. To assign to a slice would allocate the slice."""
        struct.pack_into(self._layouts[bits], target, 0, source)
