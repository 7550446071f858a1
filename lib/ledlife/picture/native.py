"""The brush, in machine code. The top of `life/native.py` says how such code is written."""

# mypy: allow-untyped-decorators, disable-error-code="no-untyped-def"
# ruff: noqa: ANN202

from array import array
from struct import pack_into

import ledlife.life.native  # noqa: F401  # it refuses to load where machine code is not safe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ledlife.system.viper import micropython, ptr8, ptr16, ptr32

IS_MACHINE_CODE = True

_STATES = 256  # all that a byte can hold
_STAY = bytes([move // 2 for move in range(2 * _STATES)])


class NativeBrush:
    """Does what `Brush` does.

    The tables are first copied into ones with room for every state, so that no state can lead out.
    """

    def __init__(self, width: int, height: int, pixels: "Any", places: "Any", size: int) -> None:
        self._width, self._height, self._pixels, self._size = width, height, pixels, size
        self._states = bytearray(width * height)
        self._frame_length = (width + 7) // 8 * height
        if places is None:
            self._places, self._pixels_length = None, width * height
            fits = size == 1 and not width % 8 and len(bytes(pixels[:1])) == 2
        else:
            self._places = places = array("H", places)
            self._pixels_length = max(places) + size
            fits = size in (3, 4) and len(places) == width * height
        if not fits or width < 1:
            raise ValueError("the pixels are not of this shape")
        self._moves, self._last_moves = bytearray(2 * _STATES), b""
        self._colours = bytearray(max(2, size) * _STATES)
        self._formats = f"{len(self._moves)}s", f"{len(self._colours)}s"

    def paint(self, frame: bytearray, moves: bytes, colours: "Any") -> None:
        states, pixels = self._states, self._pixels
        if len(frame) < self._frame_length or len(pixels) < self._pixels_length:
            raise IndexError("the frame or the pixels are too few")
        if moves and moves is not self._last_moves:
            self._last_moves = moves
            pack_into(self._formats[0], self._moves, 0, moves)
        table = self._moves if moves else _STAY
        pack_into(self._formats[1], self._colours, 0, colours)
        if self._places:
            _paint_chain(
                states, self._places, frame, table, self._colours, pixels,
                self._width, self._height, self._size,
            )  # fmt: skip
        else:
            _paint_rows(states, pixels, frame, table, self._colours, self._frame_length)

    def light(self) -> int:
        if len(self._pixels) < self._pixels_length:
            raise IndexError("the pixels are too few")
        add_up = _add_up_bytes if self._places else _add_up_rgb565
        light: int = add_up(self._pixels, self._pixels, self._pixels_length)
        return light

    def is_within(self, light: int, heaviest: int) -> bool:
        return light > 0 and self.light() <= light


@micropython.viper
def _add_up_bytes(level: ptr8, end: ptr8, count: int) -> int:
    """Both pointers come in at the first byte, so that both can live in registers."""
    end = ptr8(int(end) + count)
    light = 0
    while int(level) + 2 < int(end):
        light += level[0] + level[1] + level[2]
        level = ptr8(int(level) + 3)
    while int(level) < int(end):
        light += level[0]
        level = ptr8(int(level) + 1)
    return light


@micropython.viper
def _add_up_rgb565(pixels: ptr32, end: ptr8, count: int) -> int:
    """Add up the top four bits of each channel, for two pixels at a time."""
    end = ptr8(int(end) + 2 * count)
    light = 0
    while int(pixels) < int(end):
        pair = pixels[0]
        if pair:
            pair = (pair >> 12 & 0xF000F) + (pair >> 7 & 0xF000F) + (pair >> 1 & 0xF000F)
            light += (pair >> 16) + pair & 0xFF
        pixels = ptr32(int(pixels) + 4)
    return light


@micropython.viper
def _paint_rows(state: ptr8, pixel: ptr16, frame: ptr8, moves: ptr8, colours: ptr16, length: int):
    """Paint pixels of 16 bits that lie in the frame's own order, eight at a time."""
    for byte in range(length):
        lit = frame[byte]
        eight = ptr32(int(state))
        if lit | eight[0] | eight[1]:  # or they are dark, and stay so
            state[0] = new = moves[state[0] << 1 | lit >> 7]
            pixel[0] = colours[new]
            state[1] = new = moves[state[1] << 1 | lit >> 6 & 1]
            pixel[1] = colours[new]
            state[2] = new = moves[state[2] << 1 | lit >> 5 & 1]
            pixel[2] = colours[new]
            state[3] = new = moves[state[3] << 1 | lit >> 4 & 1]
            pixel[3] = colours[new]
            state[4] = new = moves[state[4] << 1 | lit >> 3 & 1]
            pixel[4] = colours[new]
            state[5] = new = moves[state[5] << 1 | lit >> 2 & 1]
            pixel[5] = colours[new]
            state[6] = new = moves[state[6] << 1 | lit >> 1 & 1]
            pixel[6] = colours[new]
            state[7] = new = moves[state[7] << 1 | lit & 1]
            pixel[7] = colours[new]
        state = ptr8(int(state) + 8)
        pixel = ptr16(int(pixel) + 16)


@micropython.viper
def _paint_chain(
    state: ptr8, place: ptr16, frame: ptr8, moves: ptr8, colours: ptr8, pixels: ptr8,
    width: int, height: int, size: int,
):  # fmt: skip
    """Paint pixels of 3 or 4 bytes, each at its own place."""
    for _ in range(height):
        end = int(state) + width
        lit = 1 << 15
        while int(state) < end:
            if lit & 1 << 15:  # a marker gets here after eight shifts, when a byte is used up
                lit = frame[0] << 16 | 1 << 7
                frame = ptr8(int(frame) + 1)
            move = state[0] << 1 | lit >> 23 & 1
            if move:  # or it is dark, and stays so
                state[0] = move = moves[move]
                colour = ptr8(move * size + int(colours))
                pixel = ptr8(place[0] + int(pixels))
                pixel[0] = colour[0]
                pixel[1] = colour[1]
                pixel[2] = colour[2]
                if size & 4:
                    pixel[3] = colour[3]
            lit <<= 1
            state = ptr8(int(state) + 1)
            place = ptr16(int(place) + 2)
