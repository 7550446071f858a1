"""Fills a world from a pattern file, or from a line of RLE."""

from ledlife.lines import Lines
from ledlife.patterns.reader import Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ledlife.canvas import Canvas
    from ledlife.world import Grid

# All of the reader, which a micro:bit lets go after each file.
MODULES = (
    "ledlife.patterns.box",
    "ledlife.patterns.header",
    "ledlife.patterns.marks",
    "ledlife.patterns.pattern_file",
    "ledlife.patterns.reader",
    "ledlife.patterns.survey",
)


class PatternFile:
    """A pattern that has been measured. `place` it, and `fill` then reads it a second time."""

    def __init__(self, name: str, source: "bytes | str", breathe: "Callable[[], None]") -> None:
        """`source` is a line of RLE, as bytes, or else a file's path."""
        self.name = name
        self._source = source
        self._breathe = breathe
        self._pattern = self.fill(None)
        self.rule = self._pattern.header.rule
        self.grid = self._pattern.header.grid

    def place(self, grid: "Grid") -> None:
        self._corner = self._pattern.place_in(grid[0], grid[1])

    def fill(self, canvas: "Canvas | None") -> Pattern:
        """Read the pattern onto a canvas or, with none, only measure it."""

        def light_run(x: int, y: int, length: int) -> None:
            # `Lines` breathes. From this deep in the calls, that could overflow a board's stack.
            if canvas:
                left, top = self._corner
                for column in range(left + x, left + x + length):
                    canvas.light(column, top + y)

        if isinstance(self._source, bytes):
            return Pattern([(self._source, True)], light_run)
        with open(self._source, "rb") as file:
            return Pattern(Lines(file, self._breathe), light_run)
