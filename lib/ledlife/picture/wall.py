"""Makes a wall of any layout out of a display that is one row of upright tiles.

    the wall's frame       the row's frame
    +---+---+
    | 1 | 2 |              +---+---+---+---+
    +---+---+     -->      | 1 | 2 | 3 | 4 |
    | 4 | 3 |              +---+---+---+---+
    +---+---+

Only the bits of a frame are moved, so no driver or painter knows of turns and gaps. A column of
bytes that lies in one tile is a run: each of its bytes lands the same distance on from the last.
"""

from struct import pack_into

from ledlife.displays import Display, reverse_bits
from ledlife.life.canvas import turned
from ledlife.system.breath import breathe
from ledlife.system.memory import drop_init_after_start_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ledlife.displays import Colour
    from ledlife.picture.tiles import Layout

    # The bytes of the wall's frame; the tile's bits in them; where the first byte's top bit lands,
    # counted in bits; how far on the next bit lands; and how far on the next byte does.
    Run = tuple[range, int, int, int, int]

NEEDED_BY = ("tiles",)


class Wall(Display):
    def __init__(self, row: Display, layout: "Layout", starts_right: bool = False) -> None:
        """Tile 1 is at the left of the `row`, unless its chain `starts_right`."""
        drop_init_after_start_up(Wall)
        self.by_columns, self.is_scanned = row.by_columns, row.is_scanned
        self.is_colour, self.memory = row.is_colour, row.memory
        this: Any = self  # these calls go straight to the row, and so cost no time here
        this.scan, this.tick, this.milliamps = row.scan, row.tick, row.milliamps
        this.set_brightness, this.set_period = row.set_brightness, row.set_period
        this.expect_start, this.expect_tints = row.expect_start, row.expect_tints
        this.set_hidden = row.set_hidden
        self._row = row
        self.width, self.height, self.tiles = layout.width, layout.height, layout.tiles
        self.tile_size = width, height = row.width // layout.count, row.height
        lefts = [index * width for index in range(layout.count)]
        if starts_right:
            lefts.reverse()

        def as_framed(x: int, y: int) -> "tuple[int, int]":
            """Swap between x and y, and a frame's place along a line and the line's number."""
            return (y, x) if row.by_columns else (x, y)

        row_length, row_lines = as_framed(row.width, row.height)
        row_stride, stride = (row_length + 7) // 8, (as_framed(self.width, self.height)[0] + 7) // 8

        def landing(index: int, along: int, line: int) -> int:
            """Return the bit of the row's frame, for a place that counts from a tile's corner."""
            x, y = as_framed(along, line)
            x, y = turned(x, y, size, self.tiles[index][2])
            along, line = as_framed(lefts[index] + x, y)
            return 8 * row_stride * line + along

        self._runs: list[Run] = []
        for index, (left, top, turn) in enumerate(self.tiles):
            size = (height, width) if turn[2] else (width, height)
            (start, first_line), (length, lines) = as_framed(left, top), as_framed(*size)
            corner = landing(index, 0, 0)
            to_next_bit, to_next_byte = landing(index, 1, 0) - corner, landing(index, 0, 1) - corner
            for byte in range(start // 8, (start + length + 7) // 8):
                before = start - 8 * byte  # bits of this byte that come before the tile
                mask = 0xFF >> max(before, 0) & ~(0xFF >> min(before + length, 8))
                sources = range(first_line * stride + byte, (first_line + lines) * stride, stride)
                place = corner - before * to_next_bit
                self._runs.append((sources, mask, place, to_next_bit, to_next_byte))
        is_the_row = self.tiles == [(left, 0, (False, False, False)) for left in lefts]
        if is_the_row and (self.width, self.height) == (row.width, row.height):
            self._runs = []
        self._frame = bytearray(row_stride * row_lines)
        self._whole_frame = f"{len(self._frame)}s"
        self._reversed = bytes([reverse_bits(byte) for byte in range(256)])

    def show(self, frame: bytearray, follows: bool) -> None:
        self._row.show(self._as_row(frame, self._frame), follows)

    def note(self, frame: bytearray, follows: bool) -> None:
        self._row.note(self._as_row(frame, self._frame), follows)

    def tint(self, frame: bytearray, colour: "Colour") -> None:
        self._row.tint(self._as_row(frame, bytearray(self._frame)), colour)

    def _as_row(self, frame: bytearray, row: bytearray) -> bytearray:
        if not self._runs:
            return frame
        pack_into(self._whole_frame, row, 0, b"")  # clears it, and unlike a slice allocates nothing
        for sources, mask, place, to_next_bit, to_next_byte in self._runs:
            is_reversed = to_next_bit == -1 and place & 7 == 7
            if not to_next_byte & 7 and (is_reversed or (to_next_bit == 1 and not place & 7)):
                place, to_next_byte = place >> 3, to_next_byte >> 3  # whole bytes can be moved
                for source in sources:
                    bits = frame[source] & mask
                    if bits:
                        row[place] |= self._reversed[bits] if is_reversed else bits
                    place += to_next_byte
            else:
                for source in sources:
                    bits, bit = frame[source] & mask, place
                    while bits:
                        if bits & 0x80:
                            row[bit >> 3] |= 0x80 >> (bit & 7)
                        bits = bits << 1 & 0xFF
                        bit += to_next_bit
                    place += to_next_byte
                breathe()
        return row
