"""Reads RLE, plaintext, Life 1.05 and Life 1.06, told apart by their content.

No cell is stored: runs of live cells go to a callback as they are met. So a board reads a file
twice, once to measure it and once to place it, and needs the same memory for any size.
"""

from ledlife.patterns.header import PAIRS, PICTURE, RLE, Header, parse_pair, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

MAX_AREA = 100_000_000


class PatternError(ValueError):
    """A pattern cannot be read, or does not fit. The message gives the cause."""


class Pattern:
    """Reads what `read_lines` gives, and calls `on_run(x, y, length)` for each run of live cells.

    Afterwards `left`, `top`, `width` and `height` box the live cells, in the coordinates of those
    calls, and `header` has the rule and the grid.
    """

    def __init__(
        self, lines: "Iterable[tuple[bytes, bool]]", on_run: "Callable[[int, int, int], object]"
    ) -> None:
        self.header = header = Header()
        self.left = self.top = self.width = self.height = 0
        self._on_run = on_run
        self._x = self._y = self._margin = self._row = self._count = number = 0
        has_cells = False
        try:
            for text, starts in lines:
                text = text.lower()
                if starts:
                    number += 1
                    has_cells = self._start_line(text.strip())
                if not has_cells:
                    continue
                if header.format == PAIRS:
                    self._x, self._y = parse_pair(text.split())
                    self._add(1)
                elif self._read_cells(text):
                    return
        except ValueError as error:
            raise PatternError(f"line {number}: {error}" if number else str(error))
        if not header.format:
            raise PatternError("it is empty, or has only comments or prose")
        if self._count or self._y + 1 < header.rows:
            raise PatternError("it is cut short: the RLE ends early, with no '!'")

    def place_in(self, width: int, height: int) -> "tuple[int, int]":
        """Return what to add to x and y to centre it in a world, or to put it on its own grid."""
        spare_x, spare_y = width - self.width, height - self.height
        if spare_x < 0 or spare_y < 0:
            raise PatternError(
                f"it is {self.width}x{self.height} and the world is {width}x{height}"
            )
        grid, corner = self.header.grid, self.header.corner
        if corner and grid and grid[:2] == (width, height):
            x, y = corner[0] + width // 2, corner[1] + height // 2
            if 0 <= x + self.left <= spare_x and 0 <= y + self.top <= spare_y:
                return x, y
        return spare_x // 2 - self.left, spare_y // 2 - self.top

    def _start_line(self, line: bytes) -> bool:
        """Return True if the line holds cells. If it does not, take in what it says."""
        header = self.header
        if line[:1] == b"#":
            words = line.split()
            if words[0] == b"#p" and words[1:]:  # where the next block of a picture goes
                self._margin, self._row = parse_pair(words[1:])
            header.read_remark(words)
            return False
        if line[:1] == b"!":
            return header.format == RLE
        if not (header.format or (line and header.recognise(line))):
            return False
        if header.format == PICTURE and (line or not header.life_105):  # a blank row is dead
            if b". " in line or b" ." in line:
                raise ValueError("a row has both dots and spaces: take the spaces out")
            self._x, self._y = self._margin, self._row
            self._row += 1
        return bool(line) or header.format != PAIRS

    def _read_cells(self, text: bytes) -> bool:
        """Read a piece of RLE or of a picture. Return True at the RLE's end."""
        is_rle = self.header.format == RLE
        alive, dead = ("oaxyz*", "b.") if is_rle else ("ox*", ". ")
        if self.header.history:  # Golly marks cells with more states, of which the odd are alive
            alive, dead = alive + "ce", dead + "df"
        for byte in text:
            tag = chr(byte)
            count = self._count or 1
            if tag in dead:
                self._x += count
            elif tag in alive:
                self._add(count)
            elif tag in " \t":
                continue
            elif is_rle and "0" <= tag <= "9":
                self._count = self._count * 10 + int(tag)
                if self._count >> 100:
                    raise ValueError("a run count is over the limit of 30 digits")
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
        return False

    def _add(self, length: int) -> None:
        x, y = self._x, self._y
        if not self.width:
            self.left, self.top = x, y
        right, bottom = max(self.left + self.width, x + length), max(self.top + self.height, y + 1)
        self.left, self.top = min(self.left, x), min(self.top, y)
        self.width, self.height = right - self.left, bottom - self.top
        self._on_run(x, y, length)
        self._x += length
