"""A pattern in plain RLE, as a start for a world.

    #C A glider
    x = 3, y = 3, rule = B3/S23
    bo$2bo$3o!

`b` is a dead cell, `o` a live one and `$` the end of a row, and a number repeats the next mark. A
rule that ends in :T5,5 or :P5,5 asks for a world of the header's size, with wrapped or dead edges.

No cell is stored. A pattern is read twice, to measure it and then to fill a world, and so it needs
the same memory at any size. A micro:bit has no room for `reader`, which takes other formats too, so
`ledlife flash` converts its files to this one. What only `reader` could judge is refused.
"""

from ledlife.patterns.box import Box, PatternError
from ledlife.rule import LIFE, spell
from ledlife.system.breath import breathe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

    from ledlife.life.canvas import Canvas

UNLOAD_AFTER_USE = True

CUT_SHORT = "it is cut short: the RLE ends early, with no '!'"
_NOT_PLAIN = "it is not plain RLE: convert it with ledlife flash --pattern"
_PIECE = 80  # bytes of a line that are read at once; a header fits


class Pattern(Box):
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

    def read_file(self, file: "IO[bytes]") -> None:
        starts_line, is_comment, has_header = True, False, False
        usual_rule = b"life"
        while piece := file.readline(_PIECE):
            breathe()
            if b"\r" in piece.rstrip():  # an old Mac's line end, which `readline` passes over
                raise PatternError(_NOT_PLAIN)
            if starts_line:
                line = b"".join(piece.lower().split()).lstrip(b"\xef\xbb\xbf")  # a byte-order mark
                # These two look like comments, but they give a rule or a place.
                is_comment = line[:1] == b"#" and line[:2] != b"#r" and line[:6] != b"#cxrle"
            starts_line = piece[-1:] == b"\n"
            if has_header:
                self.read_runs(piece)
            elif is_comment:
                usual_rule = b""  # the comment may name another, so the header must settle it
            elif line:
                self._read_header(
                    line[2:] if starts_line and line[:2] == b"x=" else b"", usual_rule
                )
                has_header = True
        if not self.ended:
            raise PatternError(CUT_SHORT)

    def _read_header(self, line: bytes, usual_rule: bytes) -> None:
        """`line` is all that follows the "x=", with no spaces."""
        try:
            size, rule = (line.split(b",rule=", 1) + [usual_rule])[:2]
            width, height = [int(side) for side in size.split(b",y=") if side.isdigit()]
            rule, grid = (rule.split(b":", 1) + [b""])[:2]
            self.rule = spell(str(rule, "utf-8"))
        except ValueError:
            raise PatternError(_NOT_PLAIN)
        self.size = width, height
        if grid:
            sides = bytes(f"{width},{height}", "utf-8")
            if grid not in (b"t" + sides, b"p" + sides) or min(width, height) < 1:
                raise PatternError(_NOT_PLAIN)
            self.world_size = width, height
            self.edges = "wrap" if grid[:1] == b"t" else "dead"

    def read_runs(self, text: bytes) -> None:
        """Go on from `x`, `y` and `count`. Once `ended`, it takes only white space."""
        width, height = self.size
        for byte in text.lower():
            mark, count = chr(byte), self.count or 1
            if self.ended and mark > " ":
                raise PatternError(_NOT_PLAIN)
            if mark in self.alive or mark in self.dead:
                if (width or height) and (self.x + count > width or self.y >= height):
                    raise PatternError(f"its cells pass its header's {width}x{height}")
                if mark in self.alive:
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
