"""What a display looks like at one moment."""

from collections.abc import Callable
from dataclasses import dataclass

Size = tuple[int, int]
Colour = tuple[int, int, int]
DARK: Colour = (0, 0, 0)


@dataclass(frozen=True)
class Picture:
    """Rows of red, green and blue, from 0 to 255 in proportion to the light given."""

    pixels: tuple[tuple[Colour, ...], ...]

    @property
    def width(self) -> int:
        return len(self.pixels[0])

    @property
    def height(self) -> int:
        return len(self.pixels)

    @property
    def rows(self) -> list[str]:
        """The picture as text: `#` is lit, however dimly, and `.` is dark."""
        return ["".join("." if pixel == DARK else "#" for pixel in row) for row in self.pixels]

    @property
    def light(self) -> float:
        """How many LEDs of one colour, at full power, would give as much light."""
        return sum(sum(map(sum, row)) for row in self.pixels) / 255

    def turned(self, degrees: int) -> "Picture":
        """Return it turned clockwise, by a multiple of 90 degrees."""
        pixels = self.pixels
        for _ in range(degrees // 90 % 4):
            pixels = tuple(zip(*reversed(pixels), strict=True))
        return Picture(pixels)

    def mirrored(self) -> "Picture":
        """Return it flipped from left to right."""
        return Picture(tuple(row[::-1] for row in self.pixels))

    def __str__(self) -> str:
        return "\n".join(self.rows)


def spell_size(size: Size) -> str:
    return f"{size[0]}x{size[1]}"


def paint(size: Size, colour_at: Callable[[int, int], Colour]) -> Picture:
    width, height = size
    return Picture(tuple(tuple(colour_at(x, y) for x in range(width)) for y in range(height)))
