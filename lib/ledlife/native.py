"""Machine code for the loops that visit every word or pixel: a faster way to the same pictures.

No stock board compiles viper, so `ledlife flash` does, and newer releases of CircuitPython can
load the result. Anywhere else importing this fails, and the game plays in bytecode.

In a viper function an `int` is a bare machine word, of 32 bits on a board and 64 on a desktop, and
a `ptr8` is a bare address: nothing checks an index. So the classes here hand over only buffers that
they made themselves, or have just measured.

A function's first two parameters live in registers, and must be pointers: for the RP2040, mpy-cross
1.27 scales an index in place, which ruins it if it is a register. Moving one of those pointers
along, as in `ptr8(int(state) + 1)`, is also quicker than indexing.

The other files are minified and this one is not, so it can use none of their private names.
"""

# Viper refuses `-> None`.
# mypy: allow-untyped-decorators, disable-error-code="no-untyped-def"
# ruff: noqa: ANN202, N801

import sys
from array import array
from struct import pack_into

from ledlife import engine
from ledlife.world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ledlife.rule import Rule
    from ledlife.world import Copy

    # The viper compiler knows these names itself.
    micropython: Any = None
    uint = int

    class ptr8:
        def __init__(self, address: int) -> None: ...
        def __int__(self) -> int: ...
        def __getitem__(self, index: int) -> int: ...
        def __setitem__(self, index: int, value: int) -> None: ...

    ptr16 = ptr8
    ptr32 = ptr8

_STATES = 256  # all that a byte can hold

# A custom build may compile this itself, but 10.2.1 then emits instructions that an RP2040 lacks.
if sys.implementation.name == "circuitpython" and not __file__.endswith(".mpy"):
    raise ImportError("only the form that `ledlife flash` compiles is safe")


def install() -> None:
    """Make every world from now on a native one."""
    engine.faster_layout = NativeWorld


class NativeWorld(World):
    """Strips of 16 columns, end to end in one array. Bytecode can read those without allocating.

    A step first joins them in pairs into bands of 32 columns, with the row beyond the edge at the
    top and the bottom. One more band stays empty, for what lies beyond a dead east or west edge.
    """

    engine = "native"

    def lay_out(self) -> "list[Any]":
        width, height, wrap = self.width, self.height, self.wrap
        count, pitch = (width + 31) // 32, height + 2
        halves = array("H", bytes(4 * count * height))
        bands = array("I", bytes(4 * (count + 1) * pitch))
        # For each band: where its two neighbours start, and how many low bits lie past the edge.
        seams, unused = [], [0] * (count - 1) + [-width % 32, 0]
        for band in range(count):
            west = (band - 1) % count if wrap or band else count
            east = (band + 1) % count if wrap else band + 1
            seams += [west * pitch, east * pitch, unused[west], unused[band]]
        self._buffers = bands, halves, array("I", [count, height, wrap] + seams)
        self._strip_format = f"{2 * height}s"
        return [memoryview(halves)[x // 16 * height :][:height] for x in range(0, width, 16)]

    def locate(self, x: int, y: int) -> "tuple[int, int, int]":
        return x // 16, y, 15 - x % 16

    @property
    def rule(self) -> "Rule":
        return self._rule

    @rule.setter
    def rule(self, rule: "Rule") -> None:
        """Each count that gives life is six masks: four find it, and two say who then lives."""
        births, survivals = rule.name.split("/")
        masks: list[int] = []
        for count in range(9):
            born, survives = str(count) in births, str(count) in survivals
            if born or survives:
                masks += [0 if count & digit else -1 for digit in (1, 2, 4, 8)]
                masks += [-born, -(born != survives)]
        self._rule = rule
        # Two words lead: whether the cases are needed, which for B3/S23 they are not, and how long.
        self._cases = array("i", [not rule.is_life, len(masks)] + masks)

    def step(self) -> None:
        bands, halves, plan = self._buffers
        _join(bands, halves, plan)
        _step(bands, halves, plan, self._cases)

    def snapshot(self) -> "list[Any]":
        return [array("H", words) for words in self.strips]

    def copy(self, source: "list[Any]", target: "list[Any]") -> None:
        """Arrays are copied and compared in C, so the check for a repeat needs no more."""
        for strip in range(len(source)):
            pack_into(self._strip_format, target[strip], 0, source[strip])

    def render(self, copies: "list[Copy]", frame: bytearray, stride: int) -> None:
        for strip, right, left, mask, byte, indices in copies:
            words = self.strips[strip]
            first, last = indices[0], indices[-1]
            end = byte + (last - first) * stride
            if not (0 <= first <= last < len(words) and 0 <= byte <= end < len(frame)):
                raise IndexError("a block lies outside the world or the frame")
            _render(words, frame, first, last, byte, stride, right, left, mask)


@micropython.viper
def _join(row: ptr32, half: ptr16, plan: ptr32):
    """Fill the bands. The plan is their count, the height, whether edges wrap, then the seams."""
    height = plan[1]
    crossing = 0 - plan[2]
    for _ in range(plan[0]):
        top = row
        end = int(half) + 2 * height
        while int(half) < end:
            row = ptr32(int(row) + 4)
            row[0] = half[0] << 16 | half[height]
            half = ptr16(int(half) + 2)
        top[0] = row[0] & crossing
        row[1] = top[1] & crossing
        row = ptr32(int(row) + 8)
        half = ptr16(int(half) + 2 * height)


@micropython.viper
def _step(row: ptr32, half: ptr16, plan: ptr32, cases: ptr32):
    """The adder of `engine.WordWorld`, run down each band, a row behind the one it reads."""
    height = plan[1]
    has_cases = cases[0]
    end_of_cases = int(cases) + 8 + 4 * cases[1]
    cells = ones = twos = pair_ones = pair_twos = above_ones = above_twos = uint(0)
    for band in range(plan[0]):
        seam = ptr32(int(plan) + 12 + 16 * band)
        to_west = seam[0] - band * (height + 2)
        to_east = seam[1] - band * (height + 2)
        west_unused = seam[2]
        unused = seam[3]
        everywhere = uint(-1) << unused
        first = int(row) + 4
        last = first + 4 * height
        while int(row) <= last:
            below = uint(row[0])
            west = uint(row[to_west]) >> west_unused << 31 | below >> 1
            east = uint(row[to_east]) >> 31 << unused | below << 1
            below_pair_ones = west ^ east
            below_pair_twos = west & east
            below_ones = below_pair_ones ^ below
            below_twos = below_pair_ones & below | below_pair_twos
            if int(row) > first:
                odd = above_ones ^ below_ones
                carry = above_ones & below_ones | odd & pair_ones
                if has_cases:
                    count_ones = odd ^ pair_ones
                    odd = above_twos ^ below_twos
                    count_twos = odd ^ pair_twos
                    fours = above_twos & below_twos | odd & pair_twos
                    eights = count_twos & carry & fours
                    fours ^= count_twos & carry
                    count_twos ^= carry
                    alive = uint(0)
                    case = ptr32(int(cases) + 8)
                    while int(case) < end_of_cases:
                        alive |= (
                            (count_ones ^ case[0]) & (count_twos ^ case[1]) & (fours ^ case[2])
                            & (eights ^ case[3]) & (cells & case[5] ^ case[4])
                        ) & everywhere  # fmt: skip
                        case = ptr32(int(case) + 24)
                else:
                    alive = (
                        (above_twos ^ below_twos ^ pair_twos ^ carry)
                        & ((above_twos | below_twos) ^ (pair_twos | carry))
                        & (odd ^ pair_ones | cells)
                        & everywhere
                    )
                half[0] = alive >> 16
                half[height] = alive
                half = ptr16(int(half) + 2)
            above_ones = ones
            above_twos = twos
            ones = below_ones
            twos = below_twos
            pair_ones = below_pair_ones
            pair_twos = below_pair_twos
            cells = below
            row = ptr32(int(row) + 4)
        half = ptr16(int(half) + 2 * height)


@micropython.viper
def _render(
    words: ptr16, frame: ptr8, index: int, last: int, byte: int, stride: int,
    right: int, left: int, mask: int,
):  # fmt: skip
    others = mask ^ 0xFF
    while index <= last:
        frame[byte] = words[index] >> right << left & mask | frame[byte] & others
        byte += stride
        index += 1


class Brush:
    """Does what `displays.brush.Brush` does.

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
        self._moves = bytearray(2 * _STATES)
        self._colours = bytearray(max(2, size) * _STATES)
        self._formats = f"{len(self._moves)}s", f"{len(self._colours)}s"

    def paint(self, frame: bytearray, moves: bytes, colours: "Any") -> None:
        states, pixels = self._states, self._pixels
        if len(frame) < self._frame_length or len(pixels) < self._pixels_length:
            raise IndexError("the frame or the pixels are too few")
        pack_into(self._formats[0], self._moves, 0, moves)
        pack_into(self._formats[1], self._colours, 0, colours)
        if self._places:
            _paint_chain(
                states, self._places, frame, self._moves, self._colours, pixels,
                self._width, self._height, self._size,
            )  # fmt: skip
        else:
            _paint_rows(states, pixels, frame, self._moves, self._colours, self._frame_length)


@micropython.viper
def _paint_rows(state: ptr8, pixel: ptr16, frame: ptr8, moves: ptr8, colours: ptr16, length: int):
    """Paint pixels of 16 bits that lie in the frame's own order."""
    for byte in range(length):
        lit = frame[byte]
        end = int(state) + 8
        while int(state) < end:
            state[0] = moves[lit >> 7 & 1 | state[0] << 1]
            pixel[0] = colours[state[0]]
            lit <<= 1
            state = ptr8(int(state) + 1)
            pixel = ptr16(int(pixel) + 2)


@micropython.viper
def _paint_chain(
    state: ptr8, place: ptr16, frame: ptr8, moves: ptr8, colours: ptr8, pixels: ptr8,
    width: int, height: int, size: int,
):  # fmt: skip
    """Paint pixels of 3 or 4 bytes, each at its own place."""
    for _ in range(height):
        x = 0
        while x < width:
            state[0] = moves[frame[x >> 3] << (x & 7) >> 7 & 1 | state[0] << 1]
            colour = ptr8(state[0] * size + int(colours))
            pixel = ptr8(place[0] + int(pixels))
            pixel[0] = colour[0]
            pixel[1] = colour[1]
            pixel[2] = colour[2]
            if size & 4:
                pixel[3] = colour[3]
            x += 1
            state = ptr8(int(state) + 1)
            place = ptr16(int(place) + 2)
        frame = ptr8(int(frame) + (width + 7 >> 3))
