"""`adafruit_pixelbuf` as a board builds it in. The one from pip rounds and refuses differently."""

from collections.abc import Callable, Iterator
from typing import Any

from ledlife_sim.modules.checks import as_bytes, integer, number

_STEPS = 256  # of brightness
_DOTSTAR_START, _DOTSTAR_LEVELS = 0b1110_0000, 0b0001_1111  # share a DotStar's first byte


class PixelBuf:
    """Its fields have two underscores, as a library's subclass may use any name with one."""

    _transmit: Callable[[bytearray], None]  # the subclass has it

    def __init__(
        self,
        size: int,
        *,
        byteorder: str = "BGR",
        brightness: float | None = None,
        auto_write: bool = False,
        header: Any = None,
        trailer: Any = None,
    ) -> None:
        is_valid = "".join(sorted(byteorder)) in ("BGR", "BGRW", "BGPR")
        if not is_valid or "P" in byteorder[1:]:
            raise ValueError("Invalid byteorder")
        self.__order = byteorder
        self.__places = [byteorder.index(name) for name in "RGBWP" if name in byteorder]
        self.__is_dotstar = "P" in byteorder
        dark = b"\xff\0\0\0" if self.__is_dotstar else bytes(len(byteorder))
        self.__bytes = bytearray(dark * integer(size))  # before brightness is applied
        self.__ends = as_bytes(header or b""), as_bytes(trailer or b"")
        self.__brightness = _fraction(1 if brightness is None else brightness)
        self.auto_write = bool(auto_write)

    bpp = property(lambda self: len(self.__order))
    byteorder = property(lambda self: self.__order)

    @property
    def brightness(self) -> float:
        return self.__brightness

    @brightness.setter
    def brightness(self, brightness: float) -> None:
        before, self.__brightness = self.__brightness, _fraction(brightness)
        if int(before * _STEPS) != int(self.__brightness * _STEPS):
            self.__show_if_automatic()

    def show(self) -> None:
        steps = int(self.__brightness * _STEPS)
        dimmed = bytearray(level * steps // _STEPS for level in self.__bytes)
        if self.__is_dotstar:
            dimmed[::4] = self.__bytes[::4]
        self._transmit(bytearray(self.__ends[0] + dimmed + self.__ends[1]))

    def fill(self, color: Any, /) -> None:
        self.__bytes[:] = self.__encoded(color) * len(self.__indexes())
        self.__show_if_automatic()

    def __len__(self) -> int:
        return len(self.__indexes())

    def __iter__(self) -> Iterator[tuple[float, ...]]:
        return map(self.__color_at, self.__indexes())

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple(map(self.__color_at, self.__indexes()[index]))
        return self.__color_at(self.__checked(index))

    def __setitem__(self, index: Any, value: Any) -> None:
        width = len(self.__order)
        is_slice = isinstance(index, slice)
        indexes = self.__indexes()[index] if is_slice else [self.__checked(index)]
        colors = list(value) if is_slice else [value]
        if len(colors) == width * len(indexes):  # one flat run of levels
            colors = [colors[start : start + width] for start in range(0, len(colors), width)]
        if len(colors) != len(indexes):
            raise ValueError(
                f"Unmatched number of items on RHS (expected {len(indexes)}, got {len(colors)})."
            )
        for each, color in zip(indexes, colors, strict=True):
            self.__bytes[each * width : (each + 1) * width] = self.__encoded(color)
        self.__show_if_automatic()

    def __show_if_automatic(self) -> None:
        if self.auto_write:
            PixelBuf.show(self)  # a board passes over a subclass's own

    def __indexes(self) -> range:
        return range(len(self.__bytes) // len(self.__order))

    def __checked(self, index: Any) -> int:
        try:
            return self.__indexes()[integer(index)]
        except IndexError:
            raise IndexError("index out of range") from None

    def __color_at(self, index: int) -> tuple[float, ...]:
        levels = [self.__bytes[index * len(self.__order) + place] for place in self.__places]
        if self.__is_dotstar:
            return *levels[:3], (levels[3] & _DOTSTAR_LEVELS) / _DOTSTAR_LEVELS
        return tuple(levels)

    def __encoded(self, color: Any) -> bytearray:
        levels = _levels(color)
        if self.__is_dotstar:
            levels[3:] = [_DOTSTAR_START | (levels[3] if levels[3:] else 255) >> 3]
        elif "W" in self.__order and len(levels) == 3:
            is_grey = levels[0] == levels[1] == levels[2]
            levels = [0, 0, 0, levels[0]] if is_grey else [*levels, 0]
        encoded = bytearray(len(self.__order))
        for place, level in zip(self.__places, levels, strict=False):
            encoded[place] = level
        return encoded


def _fraction(brightness: float) -> float:
    return float(min(max(0, number(brightness)), 1))


def _levels(color: Any) -> list[int]:
    """Return red, green, blue and any fourth level. One that is out of range wraps round."""
    if isinstance(color, int | float):
        return [int(color) >> shift & 0xFF for shift in (16, 8, 0)]
    if not isinstance(color, tuple | list):
        raise TypeError(f"object '{type(color).__name__}' isn't a tuple or list")
    if len(color) not in (3, 4):
        raise ValueError("color length must be 3-4")
    fourth = [255 * level if isinstance(level, float) else level for level in color[3:]]
    return [_byte(level) for level in (*color[:3], *fourth)]


def _byte(level: Any) -> int:
    """A float below zero becomes 0, where a whole number wraps."""
    return (int(max(0, level)) if isinstance(level, float) else integer(level)) & 0xFF
