"""What painting needs of `displayio`, `bitmaptools`, `bitmapfilter` and `bitops`.

A Bitmap has 1, 8 or 16 bits a pixel, in rows that fill whole words.
To be quick without numpy, all of a bitmap's pixels are worked on as one long integer, 16 bits each.
"""

from array import array
from typing import TYPE_CHECKING, Any, NoReturn, Self

_Array = array[int] if TYPE_CHECKING else array
_DEPTHS = {2: 1, 256: 8, 65_536: 16}  # by the number of colours
_DIGITS = bytes.maketrans(b"01", b"\0\1")
_LONGEST_SIDE = 32_767


def _byte_a_bit(data: bytes) -> bytes:
    return f"{int.from_bytes(data):0{8 * len(data)}b}".encode().translate(_DIGITS)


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
        if not (0 <= width <= _LONGEST_SIDE and 0 <= height <= _LONGEST_SIDE):
            raise ValueError(f"width and height must be 0-{_LONGEST_SIDE}")
        if value_count not in _DEPTHS or width * _DEPTHS[value_count] % 32:
            raise NotImplementedError("a simulated Bitmap has 1, 8 or 16 bits, in rows of 32")
        memory = bytes(width * height * _DEPTHS[value_count] // 8)
        made: Self = super().__new__(cls, "H" if value_count > 256 else "B", memory)
        return made

    def __init__(self, width: int, height: int, value_count: int) -> None:
        self.width, self.height, self.bits_per_value = width, height, _DEPTHS[value_count]
        self.ones = int.from_bytes(b"\1\0" * width * height, "little")

    def pixels(self) -> int:
        data = self.tobytes()
        if self.bits_per_value == 1:
            data = _byte_a_bit(data)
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


class Palette:
    def __init__(self, color_count: int) -> None:
        if not 1 <= color_count <= _LONGEST_SIDE:
            raise ValueError(f"color_count must be 1-{_LONGEST_SIDE}")
        self._colours = [0] * color_count
        # Each colour as a pixel of `bitmapfilter` has it: RGB565, with its bytes swapped.
        self.low_bytes, self.high_bytes = bytearray(color_count), bytearray(color_count)

    def __len__(self) -> int:
        return len(self._colours)

    def __getitem__(self, index: int) -> int:
        return self._colours[index]

    def __setitem__(self, index: int, colour: Any) -> None:
        if not isinstance(colour, int):
            if len(colour) not in (3, 4):
                raise ValueError("color buffer must be 3 bytes (RGB) or 4 bytes (RGB + pad byte)")
            colour = int.from_bytes(bytes(colour)[:3])
        if not 0 <= colour <= 0xFFFFFF:
            raise TypeError("color must be between 0x000000 and 0xffffff")
        self._colours[index] = colour
        self.low_bytes[index] = colour >> 16 & 0xF8 | colour >> 13 & 7
        self.high_bytes[index] = colour >> 5 & 0xE0 | colour >> 3 & 31


class _Lumas(dict[int, int]):
    """The luma of each pixel of `bitmapfilter`."""

    def __missing__(self, swapped: int) -> int:
        pixel = swapped >> 8 | (swapped & 255) << 8
        red, green, blue = pixel >> 8 & 0xF8, pixel >> 3 & 0xFC, pixel << 3 & 0xF8
        luma = (red | red >> 5) * 38 + (green | green >> 6) * 75 + (blue | blue >> 5) * 15 >> 7
        self[swapped] = luma
        return luma


_LUMAS = _Lumas()


def _overlay(under: int, over: int, places: int) -> int:
    """Return the pixels of `over` where `places` has a 1, and elsewhere those of `under`."""
    return under ^ (under ^ over) & places * 0xFFFF


def false_color(bitmap: Bitmap, palette: Palette, mask: Bitmap | None = None) -> Bitmap:
    """Replace each pixel by the entry for its luma, except where the mask is not 0."""
    if not (isinstance(bitmap, Bitmap) and isinstance(mask, Bitmap | None)):
        raise TypeError("bitmap and mask must be of type Bitmap")
    if not isinstance(palette, Palette):
        raise TypeError("palette must be of type Palette")
    if len(palette) != 256:
        raise ValueError("palette length must be 256")
    if bitmap.bits_per_value != 16:
        raise ValueError("unsupported bitmap depth")
    lumas = bytes(map(_LUMAS.__getitem__, memoryview(bitmap)))
    data = bytearray(2 * len(lumas))
    data[::2], data[1::2] = lumas.translate(palette.low_bytes), lumas.translate(palette.high_bytes)
    if mask is None:
        memoryview(bitmap).cast("B")[:] = data
    elif (mask.width, mask.height) == (bitmap.width, bitmap.height):
        bitmap.store(_overlay(int.from_bytes(data, "little"), bitmap.pixels(), mask.unlike(0)))
    else:
        raise NotImplementedError("a simulated mask is as large as its bitmap")
    return bitmap


def bit_transpose(input: Any, output: Any, width: int = 8) -> Any:
    """Cut the input into `width` strands. Bit n of each output byte is the next bit of strand n."""
    if not 2 <= width <= 8:
        raise ValueError("width must be 2-8")
    data, target = bytes(memoryview(input)), memoryview(output).cast("B")
    length, rest = divmod(len(data), width)
    if rest:
        raise ValueError(
            f"Input buffer length ({len(data)}) must be a multiple of the strand count ({width})"
        )
    if len(target) < 8 * length:
        raise ValueError(f"output length must be >= {8 * length}")
    strands = (data[strand * length :][:length] for strand in range(width))
    spread = sum(int.from_bytes(_byte_a_bit(bits)) << n for n, bits in enumerate(strands))
    target[: 8 * length] = spread.to_bytes(8 * length)
    return output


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
    bitmap: Bitmap, data: Any, x1: int, y1: int, x2: int, y2: int, skip_index: int | None = None
) -> None:
    if not (0 <= x1 <= x2 <= bitmap.width and 0 <= y1 <= y2 <= bitmap.height):
        raise ValueError("the rectangle must lie inside the bitmap")
    items, columns = memoryview(data), x2 - x1
    if len(items) < columns * (y2 - y1):
        raise IndexError("index out of range")
    if bitmap.bits_per_value == 8 and skip_index is None:
        low_bytes, target = items.tobytes()[:: items.itemsize], memoryview(bitmap)
        for x in range(columns):
            column = slice(y1 * bitmap.width + x1 + x, y2 * bitmap.width, bitmap.width)
            target[column] = low_bytes[x : columns * (y2 - y1) : columns]
    elif isinstance(data, Bitmap) and data.bits_per_value > 1 and len(items) == columns * (y2 - y1):
        blit(bitmap, data, x1, y1, skip_source_index=skip_index)
    else:
        raise NotImplementedError("a simulated arrayblit fills 8 bits, or copies a whole Bitmap")


def _check(bitmap: Bitmap, source: Bitmap, x: int, y: int) -> None:
    if bitmap.bits_per_value < source.bits_per_value:
        raise ValueError("source palette too large")
    is_whole = (x, y, source.width, source.height) == (0, 0, bitmap.width, bitmap.height)
    if not is_whole or bitmap.bits_per_value == 1:
        raise NotImplementedError("the simulated bitmaptools change a whole Bitmap of 8 or 16 bits")
