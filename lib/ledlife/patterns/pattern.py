"""A pattern in a file of plain RLE.

    #C A glider
    x = 3, y = 3, rule = B3/S23
    bo$2bo$3o!

A rule that ends in :T5,5 or :P5,5 asks for a world of the header's size, with wrapped or dead
edges. A micro:bit has no room for `reader`, which takes other formats too, so `ledlife flash`
converts its files to this one. What only `reader` could judge is refused.
"""

from ledlife.patterns.box import PatternError
from ledlife.patterns.runs import CUT_SHORT, NOT_PLAIN, Runs
from ledlife.rule import spell
from ledlife.system.breath import breathe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

UNLOAD_AFTER_USE = True

_PIECE = 80  # bytes of a line that are read at once; a header fits


class Pattern(Runs):
    def read_file(self, file: "IO[bytes]") -> None:
        starts_line, is_comment, has_header = True, False, False
        usual_rule = "life"
        while piece := file.readline(_PIECE):
            breathe()
            if b"\r" in piece.rstrip():  # an old Mac's line end, which `readline` passes over
                raise PatternError(NOT_PLAIN)
            if starts_line:
                line = b"".join(piece.lower().split()).lstrip(b"\xef\xbb\xbf")  # a byte-order mark
                # These two look like comments, but they give a rule or a place.
                is_comment = line[:1] == b"#" and line[:2] != b"#r" and line[:3] != b"#cx"
            starts_line = piece[-1:] == b"\n"
            if has_header:
                self.read_runs(piece)
            elif is_comment:
                usual_rule = ""  # the comment may name another, so the header must settle it
            elif line:
                self._read_header(
                    line[2:] if starts_line and line[:2] == b"x=" else b"", usual_rule
                )
                has_header = True
        if not self.ended:
            raise PatternError(CUT_SHORT)

    def _read_header(self, line: bytes, usual_rule: str) -> None:
        """`line` is all that follows the "x=", with no spaces."""
        try:
            size, rule = (str(line, "utf-8").split(",rule=", 1) + [usual_rule])[:2]
            width, height = [int(side) for side in size.split(",y=") if side.isdigit()]
            rule, grid = (rule.split(":", 1) + [""])[:2]
            self.rule = spell(rule)
        except ValueError:
            raise PatternError(NOT_PLAIN)
        self.size = width, height
        if grid:
            if grid[0] not in "tp" or grid[1:] != f"{width},{height}" or 0 in (width, height):
                raise PatternError(NOT_PLAIN)
            self.world_size = width, height
            self.edges = "wrap" if grid[0] == "t" else "dead"
