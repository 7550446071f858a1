"""`displayio`'s pixels and colours: a Bitmap of any size and depth, and what colours it."""

from array import array
from typing import Any, Self, cast

from ledlife_sim.board.clock import Clock
from ledlife_sim.modules import bitmaps
from ledlife_sim.modules.checks import DEINITIALISED, Constant, in_range, integer

_LONGEST_SIDE = 32_767
_ACCESS_US = 10  # a guess, so that an animation that never sleeps lets time pass
_WORD_BITS = 32  # each row fills whole words


def _depth(value_count: int) -> int:
    in_range("value_count", value_count, 1, 65_536)
    return next(bits for bits in (1, 2, 4, 8, 16) if value_count <= 1 << bits)


def _row_bytes(width: int, bits: int) -> int:
    return len(range(0, width * bits, _WORD_BITS)) * _WORD_BITS // 8


def rgb565(colour: int) -> int:
    return colour >> 8 & 0xF800 | colour >> 5 & 0x07E0 | colour >> 3 & 0x001F


def place_in(index: Any, width: int, height: int) -> tuple[int, int]:
    """Return the x and y of an index that is either those, or a count along the rows."""
    if isinstance(index, slice):
        raise NotImplementedError("Slices not supported")
    if isinstance(index, int):
        if not 0 <= index < width * height:
            raise IndexError(f"index must be 0-{width * height - 1}")
        return index % width, index // width
    x, y = index
    if not 0 <= integer(x) < width:
        raise IndexError(f"x must be 0-{width - 1}")
    if not 0 <= integer(y) < height:
        raise IndexError(f"y must be 0-{height - 1}")
    return x, y


class Bitmap(bitmaps.Bitmap):
    """Within a byte, the leftmost pixel has the highest bits."""

    _clock: Clock

    def __new__(cls, width: int, height: int, value_count: int) -> Self:
        in_range("width", width, 0, _LONGEST_SIDE)
        in_range("height", height, 0, _LONGEST_SIDE)
        bits = _depth(value_count)
        memory = bytes(_row_bytes(width, bits) * height)
        made: Any = array.__new__(cls, "H" if bits > 8 else "B", memory)
        return cast(Self, made)

    def __init__(self, width: int, height: int, value_count: int) -> None:
        bits = _depth(value_count)
        super().__init__(width, height, 2)
        self.bits_per_value = bits
        self._items = memoryview(self)
        self._stride = _row_bytes(width, bits) // self.itemsize
        self._per_item = max(1, 8 // bits)
        self._most = (1 << bits) - 1
        self._is_released = False

    @property
    def is_plain(self) -> bool:
        """Is it one that the quick functions of `bitmaps` take, whose rows have no padding?"""
        bits = self.bits_per_value
        return bits in (1, 8, 16) and self.width * bits % _WORD_BITS == 0

    def __getitem__(self, index: Any) -> int:  # type: ignore[override]
        self._clock.spend(_ACCESS_US)
        return self.value_at(index)

    def __setitem__(self, index: Any, value: int) -> None:  # type: ignore[override]
        self._clock.spend(_ACCESS_US)
        self.put(index, value)

    def value_at(self, index: Any) -> int:
        item, shift = self._locate(index)
        return self._items[item] >> shift & self._most

    def put(self, index: Any, value: int) -> None:
        item, shift = self._locate(index)
        others = self._items[item] & ~(self._most << shift)
        self._items[item] = others | in_range("value", value, 0, self._most) << shift

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.deinit()

    def fill(self, value: int) -> None:
        value = in_range("value", value, 0, self._most)
        item = sum(value << place * self.bits_per_value for place in range(self._per_item))
        self._items[:] = array(self.typecode, [item]) * len(self._items)

    def dirty(self, x1: int = 0, y1: int = 0, x2: int = -1, y2: int = -1) -> None:
        """A simulated display finds for itself what has changed."""

    def deinit(self) -> None:
        self._is_released = True

    def _locate(self, index: Any) -> tuple[int, int]:
        if self._is_released:
            raise ValueError(DEINITIALISED)
        x, y = place_in(index, self.width, self.height)
        item, place = divmod(x, self._per_item)
        return y * self._stride + item, (self._per_item - 1 - place) * self.bits_per_value


class Palette(bitmaps.Palette):
    def __init__(self, color_count: int, *, dither: bool = False) -> None:
        super().__init__(integer(color_count))
        self.dither = dither
        self._transparent: set[int] = set()

    def make_transparent(self, palette_index: int) -> None:
        self._transparent.add(self._checked(palette_index))

    def make_opaque(self, palette_index: int) -> None:
        self._transparent.discard(self._checked(palette_index))

    def is_transparent(self, palette_index: int) -> bool:
        return self._checked(palette_index) in self._transparent

    def shade(self, value: int) -> int | None:
        """Return a value's colour as RGB565, or None if it is transparent."""
        is_drawn = value < len(self) and value not in self._transparent
        return rgb565(self[value]) if is_drawn else None

    def state(self) -> object:
        return bytes(self.low_bytes + self.high_bytes), frozenset(self._transparent)

    def _checked(self, index: int) -> int:
        return in_range("palette_index", index, 0, len(self) - 1)


class Colorspace(Constant):
    RGB888, RGB565, RGB565_SWAPPED, RGB555, RGB555_SWAPPED = range(5)
    BGR565, BGR565_SWAPPED, BGR555, BGR555_SWAPPED, L8 = range(5, 10)


class ColorConverter:
    def __init__(
        self, *, input_colorspace: Colorspace = Colorspace.RGB888, dither: bool = False
    ) -> None:
        self.dither = dither
        self._space = input_colorspace.name
        self._transparent: int | None = None

    def convert(self, color: int) -> int:
        if self._space == "RGB888":
            return rgb565(integer(color))
        if self._space == "L8":
            return rgb565((color & 0xFF) * 0x010101)
        if self._space.endswith("SWAPPED"):
            color = color >> 8 & 0xFF | (color & 0xFF) << 8
        if "555" in self._space:
            color = (color & 0x7FE0) << 1 | color & 0x1F
        if self._space.startswith("BGR"):
            color = color >> 11 & 0x1F | color & 0x07E0 | (color & 0x1F) << 11
        return color & 0xFFFF

    def make_transparent(self, color: int) -> None:
        if self._transparent is not None:
            raise RuntimeError("Only one color can be transparent at a time")
        self._transparent = integer(color)

    def make_opaque(self, color: int) -> None:
        self._transparent = None

    def shade(self, value: int) -> int | None:
        return None if value == self._transparent else self.convert(value)

    def state(self) -> object:
        return self._space, self._transparent
