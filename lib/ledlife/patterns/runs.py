"""Cells in RLE, such as `bo$2bo$3o!`, as a start for a world.

`b` is a dead cell, `o` a live one and `$` the end of a row, and a number repeats the next mark.

No cell is stored. They are read twice, to measure them and then to fill a world, and so need the
same memory at any size. Files are left to a subclass, since a micro:bit that is sent source could
not compile both at once.
"""

from ledlife.patterns.box import Box, PatternError
from ledlife.rule import LIFE
from ledlife.system.breath import breathe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

    from ledlife.life.canvas import Canvas

UNLOAD_AFTER_USE = True

CUT_SHORT = "it is cut short: the RLE ends early, with no '!'"
NOT_PLAIN = "it is not plain RLE: convert it with ledlife flash --pattern"


class Runs(Box):
    # What it asks for:
    rule = LIFE
    edges = "wrap"
    world_size: "tuple[int, int] | None" = None

    # What `read_runs` holds the cells to:
    size = 0, 0  # as the header declares it, and 0 by 0 if it does not
    alive, dead = "o", "b"
    longest = 1 << 24  # run

    _canvas: "Canvas | None" = None

    def __init__(self, name: str, source: "bytes | str") -> None:
        """`source` is RLE with no header, as bytes, or else a file's path."""
        self.name = name
        self._source = source
        self._read()

    def own_place(self, width: int, height: int) -> "tuple[int, int] | None":
        return (0, 0) if self.size == (width, height) else None

    def fill(self, canvas: "Canvas") -> None:
        self._offset = self.place_in(canvas.width, canvas.height)
        self._canvas = canvas
        self._read()

    def add_run(self, x: int, y: int, length: int) -> None:
        self.include(x, y, length)
        if self._canvas:
            left, top = self._offset
            for column in range(left + x, left + x + length):
                self._canvas.light(column, top + y)
        breathe()

    def _read(self) -> None:
        self.x = self.y = self.count = 0
        self.ended = False
        if isinstance(self._source, bytes):
            self.read_runs(self._source)
            # A typed line may end at a live cell, with no "!".
            if not (self.ended or self._source[-1:] in b"oO"):
                raise PatternError(CUT_SHORT)
        else:
            with open(self._source, "rb") as file:
                self.read_file(file)

    if TYPE_CHECKING:  # each reader of files has its own

        def read_file(self, file: IO[bytes]) -> None: ...

    def read_runs(self, text: bytes) -> None:
        """Go on from `x`, `y` and `count`. Once `ended`, it takes only white space."""
        width, height = self.size
        for byte in text.lower():
            mark, count = chr(byte), self.count or 1
            if self.ended and mark > " ":
                raise PatternError(NOT_PLAIN)
            if mark in self.alive or mark in self.dead:
                if mark in self.alive:
                    if (width or height) and (self.x + count > width or self.y >= height):
                        raise PatternError(f"its cells pass its header's {width}x{height}")
                    self.add_run(self.x, self.y, count)
                self.x += count
                self.count = 0
            elif ("0" if self.count else "1") <= mark <= "9" and count < self.longest:
                self.count = 10 * self.count + int(mark)
            elif mark == "$":
                self.x, self.y = 0, self.y + count
                self.count = 0
            elif mark == "!" and not self.count:
                self.ended = True
            elif mark not in ("\r\n" if self.count else " \t\r\n"):  # "1 2bo" may be numbered
                raise PatternError(f"{mark!r} is not a cell: use b, o, $ and counts")
