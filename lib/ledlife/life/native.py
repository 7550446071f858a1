"""Machine code for the loops that visit every word: a faster way to the same worlds.

No stock board compiles viper, so `ledlife flash` does, and newer releases of CircuitPython can
load the result. Anywhere else importing this fails, and the game plays in bytecode.

In a viper function an `int` is a bare machine word, of 32 bits on a board and 64 on a desktop, and
a `ptr8` is a bare address: nothing checks an index. So the class here hands over only buffers that
it made itself, or has just measured.

A function's first two parameters live in registers, and must be pointers: for the RP2040, mpy-cross
1.27 scales an index in place, which ruins it if it is a register. Moving one of those pointers
along, as in `ptr8(int(state) + 1)`, is also quicker than indexing.

The other files are minified and this one is not, so it can use none of their private names.
"""

# Viper refuses `-> None`.
# mypy: allow-untyped-decorators, disable-error-code="no-untyped-def"
# ruff: noqa: ANN202

import sys
from array import array
from struct import pack_into

from ledlife import engine
from ledlife.rule import as_rule
from ledlife.world import World

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ledlife.rule import Rule
    from ledlife.system.viper import micropython, ptr8, ptr16, ptr32, uint
    from ledlife.world import Copy

IS_MACHINE_CODE = True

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
    strip_columns = 16

    def lay_out(self) -> "list[Any]":
        width, height = self.width, self.height
        count, pitch = (width + 31) // 32, height + 2
        halves = array("H", bytes(4 * count * height))
        bands = array("I", bytes(4 * (count + 1) * pitch))
        self._buffers = bands, halves
        self._strip_format = f"{2 * height}s"
        return [memoryview(halves)[x // 16 * height :][:height] for x in range(0, width, 16)]

    def locate(self, x: int, y: int) -> "tuple[int, int, int]":
        return x // 16, y, 15 - x % 16

    @property
    def wrap(self) -> bool:
        return bool(self._plan[2])

    @wrap.setter
    def wrap(self, wrap: bool) -> None:
        count, pitch = (self.width + 31) // 32, self.height + 2
        # For each band: where its two neighbours start, and how many low bits lie past the edge.
        seams, unused = [], [0] * (count - 1) + [-self.width % 32, 0]
        for band in range(count):
            west = (band - 1) % count if wrap or band else count
            east = (band + 1) % count if wrap else band + 1
            seams += [west * pitch, east * pitch, unused[west], unused[band]]
        self._plan = array("I", [count, self.height, bool(wrap)] + seams)

    @property
    def rule(self) -> "Rule":
        return self._rule

    @rule.setter
    def rule(self, rule: "Rule | str") -> None:
        """Each count that gives life is six masks: four find it, and two say who then lives."""
        rule = as_rule(rule)
        masks: list[int] = []
        for count in range(9):
            born, survives = count in rule.births, count in rule.survivals
            if born or survives:
                masks += [0 if count & digit else -1 for digit in (1, 2, 4, 8)]
                masks += [-1 if born else 0, -1 if born != survives else 0]
        self._rule = rule
        # Two words lead: whether the cases are needed, which for B3/S23 they are not, and how long.
        self._cases = array("i", [not rule.is_life, len(masks)] + masks)

    def step(self) -> None:
        bands, halves = self._buffers
        _join(bands, halves, self._plan)
        _step(bands, halves, self._plan, self._cases)

    def snapshot(self) -> "list[Any]":
        return [array("H", words) for words in self.strips]

    def copy_strips(self, source: "list[Any]", target: "list[Any]") -> None:
        """Arrays are copied and compared in C, so the check for a repeat needs no more."""
        for strip in range(len(source)):
            pack_into(self._strip_format, target[strip], 0, source[strip])

    def render(self, copies: "list[Copy]", frame: bytearray, stride: int) -> None:
        for strip, right, left, mask, byte, indices in copies:
            words = self.strips[strip]
            first, last = indices[0], indices[-1]
            end = byte + (last - first) * stride + (1 if mask > 0xFF else 0)
            if not (0 <= first <= last < len(words) and 0 <= byte <= end < len(frame)):
                raise IndexError("a block lies outside the world or the frame")
            if mask <= 0xFF:
                _render(words, frame, first, last, byte, stride, right, left, mask)
            else:
                _render_whole(words, frame, first, last, byte, stride)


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


@micropython.viper
def _render_whole(words: ptr16, frame: ptr8, index: int, last: int, byte: int, stride: int):
    frame = ptr8(int(frame) + byte)
    while index <= last:
        word = words[index]
        frame[0] = word >> 8
        frame[1] = word
        frame = ptr8(int(frame) + stride)
        index += 1
