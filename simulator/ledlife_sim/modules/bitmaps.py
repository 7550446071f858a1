"""`displayio.Bitmap` and `bitmaptools`, for whole bitmaps of 1, 8 or 16 bits a pixel.

To be quick without numpy, all of a bitmap's pixels are worked on as one long integer, 16 bits each.
"""

import struct
from array import array
from typing import TYPE_CHECKING, Any, NoReturn, Self

_Array = array[int] if TYPE_CHECKING else array
_DEPTHS = {2: 1, 256: 8, 65_536: 16}  # by the number of colours
_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Buffer(_Array):  # type: ignore[valid-type, misc]
    """Memory that `memoryview` and `struct` can reach, which has no items of its own."""

    def _refuse(self, *arguments: object) -> NoReturn:
        raise TypeError("only its buffer is simulated")

    __getitem__ = __setitem__ = __iter__ = __len__ = _refuse

    def __bool__(self) -> bool:
        return True


class Bitmap(Buffer):
    """At one bit a pixel, the leftmost is in the top bit of its byte."""

    def __new__(cls, width: int, height: int, value_count: int) -> Self:
        if value_count not in _DEPTHS or width % 32:
            raise NotImplementedError("a simulated Bitmap has 1, 8 or 16 bits, and a panel's width")
        memory = bytes(width * height * _DEPTHS[value_count] // 8)
        made: Self = super().__new__(cls, "H" if value_count > 256 else "B", memory)
        return made

    def __init__(self, width: int, height: int, value_count: int) -> None:
        self.width, self.height, self.bits_per_value = width, height, _DEPTHS[value_count]
        self.ones = int.from_bytes(b"\1\0" * width * height, "little")

    def pixels(self) -> int:
        data = self.tobytes()
        if self.bits_per_value == 1:
            data = f"{int.from_bytes(data):0{8 * len(data)}b}".encode().translate(_DIGITS)
        if self.bits_per_value <= 8:
            data = data.decode("latin-1").encode("utf-16-le")
        return int.from_bytes(data, "little")

    def store(self, pixels: int) -> None:
        memory = memoryview(self)
        words = pixels.to_bytes(2 * len(memory), "little")
        memory.cast("B")[:] = words if self.typecode == "H" else words[::2]

    def unlike(self, value: int | None) -> int:
        """Return a 1 for each pixel that does not have this value."""
        if value is None:
            return self.ones
        differences, low_bits = self.pixels() ^ self.ones * value, self.ones * 0x7FFF
        return ((differences & low_bits) + low_bits | differences) >> 15 & self.ones


def _overlay(under: int, over: int, places: int) -> int:
    """Return the pixels of `over` where `places` has a 1, and elsewhere those of `under`."""
    return under ^ (under ^ over) & places * 0xFFFF


def replace_color(bitmap: Bitmap, old_color: int, new_color: int) -> None:
    if (old_color | new_color) >> bitmap.bits_per_value:
        raise ValueError("color out of range")
    _check(bitmap, bitmap, 0, 0)
    bitmap.store(_overlay(bitmap.ones * new_color, bitmap.pixels(), bitmap.unlike(old_color)))


def blit(
    bitmap: Bitmap, source: Bitmap, x: int, y: int, *, skip_source_index: int | None = None
) -> None:
    _check(bitmap, source, x, y)
    bitmap.store(_overlay(bitmap.pixels(), source.pixels(), source.unlike(skip_source_index)))


def arrayblit(
    bitmap: Bitmap, data: Bitmap, x1: int, y1: int, x2: int, y2: int, skip_index: int | None = None
) -> None:
    if (x2, y2) != (bitmap.width, bitmap.height) or data.bits_per_value == 1:
        raise NotImplementedError("a simulated arrayblit copies a whole Bitmap of 8 or 16 bits")
    blit(bitmap, data, x1, y1, skip_source_index=skip_index)


def _check(bitmap: Bitmap, source: Bitmap, x: int, y: int) -> None:
    if bitmap.bits_per_value < source.bits_per_value:
        raise ValueError("source palette too large")
    is_whole = (x, y, source.width, source.height) == (0, 0, bitmap.width, bitmap.height)
    if not is_whole or bitmap.bits_per_value == 1:
        raise NotImplementedError("the simulated bitmaptools change a whole Bitmap of 8 or 16 bits")


def pack_into(layout: str, buffer: Any, offset: int, *values: Any) -> None:
    """CircuitPython's `struct` takes any buffer for an "s", where CPython's takes only bytes."""
    items = (each.tobytes() if isinstance(each, array | memoryview) else each for each in values)
    struct.pack_into(layout, buffer, offset, *items)
