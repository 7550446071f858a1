"""A brush for HUB75 panels that works on the whole picture at once, in `bitmaptools`' C code.

Python needs about 25 us to move one pixel on and colour it. `replace_color` needs 0.6 us, though
only for one state at a time. So here a pixel's colour is its state: the panel ignores four bits of
RGB565, and a tag in those keeps two states of one colour apart. Fades have too many states for it.
"""

import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from displayio import Bitmap

_TAGS = [(state & 8) << 8 | (state & 6) << 4 | state & 1 for state in range(16)]
_OLD = 1
_LIT = 1  # what `blit` writes for a lit pixel; no trail has this value, as their states are even


def is_available() -> bool:
    import bitmaptools

    return hasattr(bitmaptools, "replace_color")  # from CircuitPython 10.1 on


class Roller:
    def __init__(self, width: int, height: int, pixels: "Any", ages: int, trail: int) -> None:
        import bitmaptools
        from displayio import Bitmap

        self._tools, self._pixels = bitmaptools, pixels
        self._frame: Any = Bitmap(width, height, 2)  # which is laid out as a frame is
        self._frame_format, self._picture_format = [f"{width * height * n // 8}s" for n in (1, 16)]
        # Oldest first, so that no pixel is moved into a state whose turn is still to come.
        self._live_states = list(range(2 * ages - 1, 0, -2))
        self._trail_states = list(range(2 * trail, 0, -2))
        self._living: Any = Bitmap(width, height, 65536)
        self._trails: Any = Bitmap(width, height, 65536) if trail else None
        self._colours: Sequence[int] = bytes(16)

    def paint(self, frame: bytearray, moves: bytes, colours: "Sequence[int]") -> None:
        tools, living, trails = self._tools, self._living, self._trails
        # To assign to a slice would allocate the slice.
        struct.pack_into(self._frame_format, self._frame, 0, frame)

        # Age every pixel as if it were lit, then black out those that are not.
        for state in self._live_states:
            self._move(living, self._value(state), moves[2 * state + 1], colours)
        self._move(living, 0, moves[1], colours)
        tools.blit(living, self._frame, 0, 0, skip_source_index=1)

        if self._trail_states:
            # Likewise as if it were unlit, then lay the living on top, and mark them for next time.
            for state in self._trail_states:
                self._move(trails, self._value(state), moves[2 * state], colours)
            self._move(trails, _LIT, moves[2 * _OLD], colours)
            tools.arrayblit(trails, living, 0, 0, living.width, living.height, 0)
            struct.pack_into(self._picture_format, self._pixels, 0, trails)
            tools.blit(trails, self._frame, 0, 0, skip_source_index=0)
        else:
            struct.pack_into(self._picture_format, self._pixels, 0, living)
        self._colours = colours

    def _value(self, state: int) -> int:
        return self._colours[state] | _TAGS[state]

    def _move(self, bitmap: "Bitmap", value: int, state: int, colours: "Sequence[int]") -> None:
        new_value = colours[state] | _TAGS[state]
        if new_value != value:
            self._tools.replace_color(bitmap, value, new_value)
