"""The box around a pattern's live cells, and where it goes in a world."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.patterns.header import Header


class PatternError(ValueError):
    """A pattern cannot be read, or does not fit. The message gives the cause."""


class Box:
    header: "Header"
    left = top = width = height = 0

    def include(self, x: int, y: int, length: int) -> None:
        """Grow to hold a run of live cells."""
        if not self.width:
            self.left, self.top = x, y
        right, bottom = max(self.left + self.width, x + length), max(self.top + self.height, y + 1)
        self.left, self.top = min(self.left, x), min(self.top, y)
        self.width, self.height = right - self.left, bottom - self.top

    def place_in(self, width: int, height: int) -> "tuple[int, int]":
        """Return what to add to x and y to centre it, unless it was drawn for this very world."""
        spare_x, spare_y = width - self.width, height - self.height
        if spare_x < 0 or spare_y < 0:
            raise PatternError(
                f"it is {self.width}x{self.height} and the world is {width}x{height}"
            )
        header = self.header
        size, x, y = header.size, 0, 0
        if header.grid and header.grid[:2] == (width, height) and size[1]:  # as Golly places it
            x, y = header.corner or (-(size[0] // 2), -(size[1] // 2))
            size, x, y = (width, height), x + width // 2, y + height // 2
        is_inside = 0 <= x + self.left <= spare_x and 0 <= y + self.top <= spare_y
        if size == (width, height) and is_inside:
            return x, y
        return spare_x // 2 - self.left, spare_y // 2 - self.top
