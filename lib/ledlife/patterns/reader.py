"""Reads RLE, plaintext, Life 1.05 and Life 1.06, told apart by their content.

No cell is stored: runs of live cells go to a callback as they are met. So a board reads a file
twice, once to measure it and once to place it, and needs the same memory for any size.
"""

from ledlife.patterns.box import Box
from ledlife.patterns.box import PatternError as PatternError
from ledlife.patterns.header import PAIRS, PICTURE, RLE, parse_pair, quote, tidy
from ledlife.patterns.survey import survey

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable


class Pattern(Box):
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
        if header.format == PICTURE and (
            line or header.label != b"#life1.05"
        ):  # blank rows are dead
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
