"""The box around a pattern's live cells, and where it goes in a world."""

TYPE_CHECKING = False


class PatternError(ValueError):
    """A pattern cannot be found, read or placed. The message gives the cause."""


class DoesNotFitError(PatternError):
    """It is larger than the world."""


class Box:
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
            raise DoesNotFitError(
                f"it is {self.width}x{self.height} and the world is {width}x{height}"
            )
        own = self.own_place(width, height)
        if own and 0 <= own[0] + self.left <= spare_x and 0 <= own[1] + self.top <= spare_y:
            return own
        return spare_x // 2 - self.left, spare_y // 2 - self.top

    if TYPE_CHECKING:  # each reader has its own

        def own_place(self, width: int, height: int) -> tuple[int, int] | None:
            """Return what to add to x and y, if it was drawn for a world of this size."""
