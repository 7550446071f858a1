"""`displayio.Bitmap` and `bitmaptools`, for whole bitmaps of one or 16 bits a pixel.

To be quick without numpy, all of a bitmap's pixels are worked on as one long integer, 16 bits each.
"""

import struct
from array import array
from typing import TYPE_CHECKING, Any, NoReturn, Self

_Array = array[int] if TYPE_CHECKING else array
_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Buffer(_Array):  # type: ignore[valid-type, misc]
    """Memory that `memoryview` and `struct` can reach, which has no items of its own."""

    def _refuse(self, *arguments: object) -> NoReturn:
        raise TypeError("only its buffer is simulated")

    __getitem__ = __setitem__ = __iter__ = __len__ = _refuse

    def __bool__(self) -> bool:
        return True

    def store(self, pixels: int) -> None:
        memory = memoryview(self).cast("B")
        memory[:] = pixels.to_bytes(len(memory), "little")


class Bitmap(Buffer):
    """At one bit a pixel, the leftmost is in the top bit of its byte."""

    def __new__(cls, width: int, height: int, value_count: int) -> Self:
        if value_count not in (2, 1 << 16) or width % 32:
            raise NotImplementedError(
                "a simulated Bitmap has 2 or 65,536 colours, and a panel's width"
            )
        typecode, bits = ("B", 1) if value_count == 2 else ("H", 16)
        made: Self = super().__new__(cls, typecode, bytes(width * height * bits // 8))
        return made

    def __init__(self, width: int, height: int, value_count: int) -> None:
        self.width, self.height = width, height
        self.ones = int.from_bytes(b"\1\0" * width * height, "little")
        self.is_dirty = True

    def dirty(self) -> None:
        """What is written through the buffer is not drawn until this is called."""
        self.is_dirty = True

    def pixels(self) -> int:
        if self.typecode == "H":
            return int.from_bytes(self.tobytes(), "little")
        digits = f"{int.from_bytes(self.tobytes()):0{self.width * self.height}b}"
        return int.from_bytes(digits.encode("utf-16-le").translate(_DIGITS), "little")

    def unlike(self, value: int | None) -> int:
        """Return a 1 for each pixel that does not have this value."""
        if value is None:
            return self.ones
        differences, low_bits = self.pixels() ^ self.ones * value, self.ones * 0x7FFF
        return ((differences & low_bits) + low_bits | differences) >> 15 & self.ones


def overlay(under: int, over: int, places: int) -> int:
    """Return the pixels of `over` where `places` has a 1, and elsewhere those of `under`."""
    return under ^ (under ^ over) & places * 0xFFFF


def replace_color(bitmap: Bitmap, old_color: int, new_color: int) -> None:
    if not (0 <= old_color <= 0xFFFF and 0 <= new_color <= 0xFFFF):
        raise ValueError("color out of range")
    _check(bitmap, bitmap, 0, 0)
    bitmap.store(overlay(bitmap.ones * new_color, bitmap.pixels(), bitmap.unlike(old_color)))


def blit(
    bitmap: Bitmap, source: Bitmap, x: int, y: int, *, skip_source_index: int | None = None
) -> None:
    _check(bitmap, source, x, y)
    bitmap.store(overlay(bitmap.pixels(), source.pixels(), source.unlike(skip_source_index)))


def arrayblit(
    bitmap: Bitmap, data: Bitmap, x1: int, y1: int, x2: int, y2: int, skip_index: int | None = None
) -> None:
    if (x2, y2, data.typecode) != (bitmap.width, bitmap.height, "H"):
        raise NotImplementedError("a simulated arrayblit copies a whole 16-bit Bitmap")
    blit(bitmap, data, x1, y1, skip_source_index=skip_index)


def _check(bitmap: Bitmap, source: Bitmap, x: int, y: int) -> None:
    if (bitmap.typecode, bitmap.width, bitmap.height, x, y) != (
        "H", source.width, source.height, 0, 0,
    ):  # fmt: skip
        raise NotImplementedError("the simulated bitmaptools work on a whole 16-bit Bitmap")


def pack_into(layout: str, buffer: Any, offset: int, *values: Any) -> None:
    """CircuitPython's `struct` takes any buffer for an "s", where CPython's takes only bytes."""
    items = (each.tobytes() if isinstance(each, array | memoryview) else each for each in values)
    struct.pack_into(layout, buffer, offset, *items)
