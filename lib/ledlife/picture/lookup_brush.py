"""What two brushes share, that work on the whole picture at once, in the C code of `bitmapfilter`.

Python needs about 25 us to move one pixel on and colour it. `false_color` needs 0.4 us to replace
one by an entry of a palette. So each pixel's state is kept in a Bitmap, and three palettes do it:

    1. Every state moves on, as if its pixel were lit.
    2. Under a mask of the frame, the unlit ones are put right.
    3. In a copy, states become colours. A later stage of a fade repeats only this.

`false_color` takes 16 bits for RGB565 with its bytes swapped, and picks the entry by its luma. A
state is kept as a shade of green, as all of those have different lumas.
"""

# The stubs give `false_color` no default mask, and a Bitmap no buffer.
# mypy: disable-error-code="call-arg, arg-type"

# The linker needs these imports to come first, as the others may fail.
from ledlife.system.breath import breathe
from ledlife.system.memory import drop_init_after_start_up

# isort: split
from array import array
from struct import pack_into

from bitmapfilter import false_color
from displayio import Bitmap, Palette

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

NEEDED_BY = ("room",)

_STATES = 32
_LUMAS = bytes([(green << 2 | green >> 4) * 75 >> 7 for green in range(_STATES)])
_GREEN = 10  # the shift that makes a state a colour of a palette
_LONG_RUN = 512  # so many pixels' lights can be added up in pairs within 30 bits, ...
_LOW_LIGHT = 64  # if each is less than this
_SHORT_RUN = 272  # for a small panel, of which that is often enough


def view_of(bitmap: "Any") -> "Any":
    return memoryview(bitmap)


def _entry_for(word: int) -> int:
    """Return the colour that a palette needs, for `false_color` to write this word."""
    return (word & 0xF8) << 16 | (word & 7) << 13 | word >> 3 & 0x1C00 | word >> 5 & 0xF8


class LookupBrush:
    """A table of colours has room for one more item a state, which `add_lumas` fills."""

    def __init__(self, width: int, height: int, mask_values: int, size: int, is_lean: bool) -> None:
        """If it `is_lean`, one palette does the work of three, at some cost in time."""
        drop_init_after_start_up(LookupBrush)
        self._size, self._count = size, width * height
        self._states = Bitmap(width, height, 65536)
        self._mask = Bitmap(width, height, mask_values)
        self._mask_format = f"{len(view_of(self._mask))}s"
        self._palette = self._as_if_lit = self._unlit = Palette(256)
        if not is_lean:
            self._as_if_lit, self._unlit = Palette(256), Palette(256)
        self._used = 0  # a bit for each item of a pixel that any colour has needed
        self._moves = self._lumas = b""
        self._table: Sequence[int] = b""
        # Light is added up a run of pixels at a time, as a part of the picture often tells enough.
        is_large = is_lean or self._count > 4 * _LONG_RUN
        length = min(self._count, _LONG_RUN if is_large else _SHORT_RUN)
        self._runs = self._cut(length)
        self._run, self._run_format = Bitmap(length, 1, 65536), f"{2 * length}s"
        self._lights, self._pairs = (
            view_of(self._run),
            array("I", bytes(0 if is_lean else 2 * length)),
        )

    def _cut(self, length: int) -> "list[Any]":
        return [view_of(self._states)[at : at + length] for at in range(0, self._count, length)]

    def add_lumas(self, table: "array[int]") -> None:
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
                if size > 1:
                    light += item
                    if item:
                        self._used |= 1 << place % size
                    table[place] = item << 16 | (item & 7) << 13  # as below, but sooner
                else:
                    light += (item >> 12) + (item >> 7 & 15) + (item >> 1 & 15)
                    table[place] = _entry_for(item)
            table[size * states + state] = _entry_for(light)
            if light > greatest:
                greatest = light
        table[size * states] = greatest

    def light(self) -> int:
        return self._add_up(-1)

    def is_within(self, light: int, heaviest: int) -> bool:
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
                if (
                    greatest < _LOW_LIGHT and self._pairs
                ):  # `sum` takes 2 us an item, whatever its size
                    pack_into(layout, self._pairs, 0, lights)
                    halves = sum(self._pairs)
                    bound += (halves >> 16) + (halves & 0xFFFF) - greatest * len(run)
                else:
                    bound += sum(lights) - greatest * len(run)
                if bound <= enough:
                    break
        return bound

    def _move(self, moves: bytes) -> None:
        is_stale = moves is not self._moves or self._unlit is self._palette
        self._moves = moves
        for state in range(len(self._lumas) if is_stale else 0):
            self._as_if_lit[_LUMAS[state]] = moves[2 * state + 1] << _GREEN
        false_color(self._states, self._as_if_lit)
        for state in range(1, len(self._lumas) if is_stale else 0, 2):
            self._unlit[_LUMAS[state]] = state - 1 << _GREEN
        false_color(self._states, self._unlit, self._mask)
        breathe()

    def _load(self, place: int, pitch: int) -> None:
        """Fill the palette from the table."""
        palette, table = self._palette, self._table
        for luma in self._lumas:
            palette[luma] = table[place]
            place += pitch
