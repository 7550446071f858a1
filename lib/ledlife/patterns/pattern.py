"""A pattern in plain RLE, as a start for a world.

    #C A glider
    x = 3, y = 3, rule = B3/S23
    bo$2bo$3o!

`b` is a dead cell, `o` a live one and `$` the end of a row, and a number repeats the next mark. A
rule that ends in :T5,5 or :P5,5 asks for a world of the header's size, with wrapped or dead edges.

No cell is stored. A pattern is read twice, to measure it and then to fill a world, and so it needs
the same memory at any size. A micro:bit has no room for `reader`, which takes other formats too, so
`ledlife flash` converts its files to this one.
"""

from ledlife.patterns.box import Box, PatternError
from ledlife.rule import LIFE, spell
from ledlife.system.breath import breathe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

    from ledlife.life.canvas import Canvas

_NOT_PLAIN = "it is not plain RLE: convert it with ledlife flash --pattern"
_CUT_SHORT = "it is cut short: the RLE ends early, with no '!'"
_PIECE = 80  # bytes of a line that are read at once; a header fits
_LONGEST_RUN = 1 << 24


class Pattern(Box):
    # What it asks for:
    rule = LIFE
    edges = "wrap"
    world_size: "tuple[int, int] | None" = None

    _declared_size = 0, 0
    _canvas: "Canvas | None" = None

    def __init__(self, name: str, source: "bytes | str") -> None:
        """`source` is RLE with no header, as bytes, or else a file's path."""
        self.name = name
        self._source = source
        self._read()

    def own_place(self, width: int, height: int) -> "tuple[int, int] | None":
        return (0, 0) if self._declared_size == (width, height) else None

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
        self._x = self._y = self._count = 0
        if isinstance(self._source, bytes):
            # A typed line may end at a live cell, with no "!".
            if not (self._read_runs(self._source) or self._source[-1:] in b"oO"):
                raise PatternError(_CUT_SHORT)
        else:
            with open(self._source, "rb") as file:
                self.read_file(file)

    def read_file(self, file: "IO[bytes]") -> None:
        starts_line, is_comment, has_header = True, False, False
        while piece := file.readline(_PIECE):
            breathe()
            if b"\r" in piece.rstrip():  # an old Mac's line end, which `readline` passes over
                raise PatternError(_NOT_PLAIN)
            if starts_line:
                line = b"".join(piece.lower().split()).lstrip(b"\xef\xbb\xbf")  # a byte-order mark
                # These two look like comments, but they give a rule or a place.
                is_comment = line[:1] == b"#" and line[:2] != b"#r" and line[:6] != b"#cxrle"
            starts_line = piece[-1:] == b"\n"
            if is_comment:
                continue
            if has_header:
                if self._read_runs(piece):
                    return
            elif line:
                self._read_header(line[2:] if starts_line and line[:2] == b"x=" else b"")
                has_header = True
        raise PatternError(_CUT_SHORT)

    def _read_header(self, line: bytes) -> None:
        """`line` is all that follows the "x=", with no spaces."""
        try:
            size, rule = (line.split(b",rule=", 1) + [b"life"])[:2]
            width, height = [int(side) for side in size.split(b",y=")]
            rule, grid = (rule.split(b":", 1) + [b""])[:2]
            self.rule = spell(str(rule, "utf-8"))
        except ValueError:
            raise PatternError(_NOT_PLAIN)
        self._declared_size = width, height
        if grid:
            sides = bytes(f"{width},{height}", "utf-8")
            if grid not in (b"t" + sides, b"p" + sides) or min(width, height) < 1:
                raise PatternError(_NOT_PLAIN)
            self.world_size = width, height
            self.edges = "wrap" if grid[:1] == b"t" else "dead"

    def _read_runs(self, text: bytes) -> bool:
        """Return True at the end of the pattern."""
        for byte in text.lower():
            mark, count = chr(byte), self._count or 1
            if "0" <= mark <= "9" and count < _LONGEST_RUN:
                self._count = 10 * self._count + int(mark)
            elif mark == "!":
                return True
            elif mark > " ":
                if mark == "o":
                    self.add_run(self._x, self._y, count)
                if mark in "ob":
                    self._x += count
                elif mark == "$":
                    self._x, self._y = 0, self._y + count
                else:
                    raise PatternError(f"{mark!r} is not a cell: use b, o, $ and counts")
                self._count = 0
        return False
