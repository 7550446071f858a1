"""Reads RLE, plaintext, Life 1.05 and Life 1.06, told apart by their content."""

from ledlife.patterns.box import Box, PatternError
from ledlife.patterns.header import PAIRS, PICTURE, RLE, parse_pair, quote, tidy
from ledlife.patterns.pattern import Pattern
from ledlife.patterns.survey import survey
from ledlife.system.lines import Lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import IO

NEEDED_BY = ("room",)


class TolerantReader(Box):
    """Reads a `Lines` or a list like it, and calls `on_run(x, y, length)` for each live run.

    Afterwards `left`, `top`, `width` and `height` box the live cells, in the coordinates of those
    calls, and `header` has the rule and the grid.
    """

    def __init__(
        self, lines: "Iterable[tuple[bytes, bool]]", on_run: "Callable[[int, int, int], object]"
    ) -> None:
        self._on_run = on_run
        self._x = self._y = self._margin = self._row = self._count = self._reach = number = 0
        has_cells = False
        try:
            self.header = header = survey(lines)
            is_rle = header.format == RLE
            for text, starts in lines:
                text = tidy(text)
                if starts:
                    number += 1
                    has_cells = self._start_line(text.strip(), number)
                if not has_cells:
                    continue
                if header.format == PAIRS:
                    self._x, self._y = parse_pair(text)
                    self._add(1)
                elif self._read_cells(text, is_rle):
                    return
        except ValueError as error:
            raise PatternError(f"line {number}: {error}" if number else str(error))
        # With no "!", the last row must be there, and some row must reach the declared width.
        width, height = header.size
        rows = max(self._y, self.top + self.height)
        if not is_rle:
            header.size = self._reach, self._row
        elif self._count or self._reach < width or rows < (height or max(2, self._y + 1)):
            raise PatternError("it is cut short: the RLE ends early, with no '!'")

    def own_place(self, width: int, height: int) -> "tuple[int, int] | None":
        header = self.header
        size = header.size
        if header.grid and header.grid[:2] == (width, height) and size[1]:  # as Golly places it
            x, y = header.corner or (-(size[0] // 2), -(size[1] // 2))
            return x + width // 2, y + height // 2
        return (0, 0) if size == (width, height) else None

    def _start_line(self, line: bytes, number: int) -> bool:
        """Return True if the line holds cells."""
        header = self.header
        if line[:3] == b"#p " and header.format == PICTURE:  # where the next block goes
            self._margin, self._row = parse_pair(line[2:])
        if number < header.first or (line[:1] == b"#" and header.alive != "#"):
            return False
        if header.format == RLE:
            return True
        if number > header.last or line[:1] == b"!":
            return False
        is_row = line or header.label != b"#life1.05"  # elsewhere a blank line is a dead row
        if header.format == PICTURE and is_row:
            if header.dead == "." and b" " in line:
                raise ValueError("it has both dots and spaces: take the spaces out")
            self._x, self._y = self._margin, self._row
            self._row += 1
        return bool(line)

    def _read_cells(self, text: bytes, is_rle: bool) -> bool:
        """Read a piece of RLE or of a picture. Return True at the RLE's end."""
        alive, dead = self.header.alive, self.header.dead
        for byte in text:
            tag = chr(byte)
            count = self._count or 1
            if tag in dead:
                self._x += count
            elif tag in alive:
                self._add(count)
            elif byte <= 32:
                continue
            elif is_rle and "0" <= tag <= "9":
                self._count = self._count * 10 + byte - 48
                if self._count >> 100:
                    raise ValueError("a run count is over 30 digits")
                continue
            elif is_rle and tag == "$":
                self._x = 0
                self._y += count
            elif is_rle and tag == "!":
                return True
            else:
                cells = "b, o, $ and counts" if is_rle else ". and O"
                raise ValueError(f"{quote(bytes([byte]))} is not a cell: use {cells}")
            self._count = 0
            self._reach = max(self._reach, self._x)
        return False

    def _add(self, length: int) -> None:
        self.include(self._x, self._y, length)
        self._on_run(self._x, self._y, length)
        self._x += length


class TolerantPattern(Pattern):
    """A start from a file in any of these formats."""

    def read_file(self, file: "IO[bytes]") -> None:
        self._reader = TolerantReader(Lines(file), self.add_run)
        self.rule, grid = self._reader.header.rule, self._reader.header.grid
        if grid:
            self.world_size, self.edges = grid[:2], "wrap" if grid[2] else "dead"

    def own_place(self, width: int, height: int) -> "tuple[int, int] | None":
        return self._reader.own_place(width, height)
