"""The rows of a picture, in plaintext or Life 1.05."""

from ledlife.patterns.header import find_caption
from ledlife.patterns.marks import TWO_WAYS, is_name, is_underline, parse_pair

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.patterns.reader import TolerantPattern


class Rows:
    _left = _y = 0  # where the next row starts
    _population = 0
    _indent = b""  # of the last row
    _above = b""  # the line above, if it is a row or may be one
    _title = b""  # the line above, if it is prose
    _blanks = 0  # the blank lines since the last row or #P line
    _spacing: "int | None" = None  # and those above the first row of this block
    _height = _pictures = 0  # the rows since the last gap, and the groups of two or more
    _is_gap_in_doubt = False  # it may part two pictures
    dotted = undotted = b""  # the marks of the rows that have dots, and of the others

    def __init__(self, pattern: "TolerantPattern") -> None:
        self._pattern = pattern
        self._has_blocks = pattern.heading == b"#life1.05"
        # Only under the first line that `ledlife run` prints is # a cell.
        pattern.alive, pattern.dead = "o*x#" if pattern.heading[:3] == b"gen" else "o*x", "."

    def start_block(self, place: bytes) -> None:
        self._left, self._y = parse_pair(place)
        self._blanks = self._height = self._pictures = 0
        self._spacing = None

    def pass_comment(self) -> None:
        self._title = b""
        if self._height > 1:
            self._height, self._is_gap_in_doubt = 0, True

    def pass_over(self, text: bytes) -> None:
        """Letters that touch a picture and are as wide as it is are a row, unless a name."""
        word = self._title = text.strip()
        self._blanks = 0 if word else self._blanks + 1
        word = word if word.isalpha() and not is_name(word) else b""
        if word and self._pattern.has_cells and len(word) == len(self._above):
            raise ValueError("it may be a row, but has other marks")
        self._above = b"" if set(word.lower()) & set(b"aeiouy") else word

    def start_row(self, text: bytes) -> None:
        pattern, row, above = self._pattern, text.strip(), self._above
        indent = text[: len(text) - len(text.lstrip())]
        if not pattern.has_cells and len(above) == len(row):
            raise ValueError("the line above it may be a row, but has other marks")
        if not pattern.has_cells and is_underline(row, self._title):
            raise ValueError("it may be a row, or the title's underline: take the title out")
        if pattern.has_cells and indent != self._indent:
            # Text that was copied from its first mark has lost the indent of line 1.
            is_dotted = b"." in above or (b"." in row and len(row) == len(above))
            if pattern.number != 2 or self._indent or indent == b" " or not is_dotted:
                raise ValueError("its rows are not indented alike: use . for each dead cell")
        if not pattern.heading:
            self._check_one_picture(row)
        if self._spacing is None:
            self._spacing = self._blanks
        elif not self._has_blocks:
            self._y += self._blanks  # in plaintext they are dead rows
        elif self._blanks not in (0, self._spacing):
            raise ValueError("the blank line above it may be a dead row: write . for one")
        pattern.start_cells()
        pattern.x, pattern.y = self._left, self._y
        self._indent, self._above, self._blanks, self._y = indent, row, 0, self._y + 1

    def _check_one_picture(self, row: bytes) -> None:
        """Whoever writes out the dead cells at the end of a row would write out a dead row too."""
        self._height = 1 if self._blanks else self._height + 1
        if self._height == 2:
            self._pictures += 1
        if row[-1:] == b"." and row != b"." and len(row) < 256:  # a longer one comes in pieces
            self._is_gap_in_doubt = True
        if self._pictures > 1 and self._is_gap_in_doubt:
            raise ValueError("it may be a second picture: keep one, or write . for a dead row")

    def read_row(self, text: bytes) -> None:
        pattern = self._pattern
        row = text.strip() if pattern.x == self._left else text.rstrip()
        if stray := row.lower().strip(bytes(pattern.alive + ".", "utf-8")):
            raise ValueError(f"{repr(stray[:1])[1:]} is not a cell: use . and O, with no gaps")
        if b"." in row:
            self.dotted = bytes(set(self.dotted + row))
        else:
            self.undotted = bytes(set(self.undotted + row))
        pattern.read_runs(row)
        self._population += len(row) - row.count(b".")
        pattern.header.size = max(pattern.header.size[0], pattern.x), self._y

    def check_whole(self, is_line_ended: bool) -> None:
        pattern, population = self._pattern, self._population
        caption = find_caption(pattern.heading)
        if caption and caption[1] != population:
            raise ValueError(f"its population is {population}, not {caption[1]}")
        # Of two marks that never stand beside a dot, one may be the dead one.
        unknown = set(self.undotted) - set(self.dotted)
        if len(unknown) > 1 or (unknown and not population):
            raise ValueError(TWO_WAYS)
        if population and pattern.header.size == (1, 1) and not (is_line_ended or pattern.heading):
            raise ValueError("it is cut short")  # a lone x may be the start of a header
