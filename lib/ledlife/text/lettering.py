"""Sets words on a panel: as large as fits, or else in one line that is wider than the panel."""

from ledlife.system.breath import breathe
from ledlife.text.small_font import FONT as SMALL_FONT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    Font = Sequence[Sequence[str]]
    Light = Callable[[int, int], None]

NEEDED_BY = ("text",)

MAX_CHARACTERS = 100

_FANCY = "ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝàáâãäåçèéêëìíîïñòóôõöøùúûüýÿ‘’“”–—`"  # noqa: RUF001
_PLAIN = "AAAAAACEEEEIIIINOOOOOOUUUUYaaaaaaceeeeiiiinoooooouuuuyy''\"\"--'"
_LARGE_ROWS = 7
_SPACE = b"\0\0\0"  # the columns between two words
_COLUMNS_IN_VIEW = 24  # a line that scrolls is enlarged only while four letters can be seen


class Line:
    """A row of letters, `width` by `height` cells once it is enlarged by `scale`."""

    def __init__(self, columns: bytes, rows: int, scale: int) -> None:
        """`columns` has a byte for each column of the font, whose lowest bit is at the top."""
        self._columns = b"\0" + columns + b"\0"  # so that each has two neighbours
        self.scale = scale
        self.width, self.height = len(columns) * scale, rows * scale

    def is_lit(self, x: int, y: int) -> bool:
        if not (0 <= x < self.width and 0 <= y < self.height):
            return False
        scale, columns = self.scale, self._columns
        column, bit = x // scale + 1, 1 << y // scale
        if columns[column] & bit:
            return True
        # Enlarged, a slanting stroke would be squares that touch at their corners. So the gap
        # between two such squares gets a wedge.
        for side in range(-1, 2, 2):
            if columns[column + side] & bit:
                from_side = x % scale if side < 0 else scale - 1 - x % scale
                only_here = columns[column] & ~columns[column + side]
                if only_here & bit >> 1 and from_side + y % scale < scale - 1:
                    return True
                if only_here & bit << 1 and from_side < y % scale:
                    return True
        return False


class Lettering:
    """Words in a box of `width` by `height` cells: the panel, or else one line as high as that."""

    def __init__(
        self, words: str, panel: "tuple[int, int]", has_room: bool, must_scroll: bool = False
    ) -> None:
        """Raises ValueError for too many characters, or for one that has no letter."""
        if len(words) > MAX_CHARACTERS:
            raise ValueError(f"use up to {MAX_CHARACTERS} characters")
        self.width, self.height = width, height = panel
        fonts: list[Font] = [SMALL_FONT]
        if has_room and height >= _LARGE_ROWS:
            from ledlife.text.large_font import FONT

            fonts.insert(0, FONT)
        spelt = []
        for font in fonts:
            lines = [[_spell(word, font) for word in line.split()] for line in words.split("\n")]
            rows = _rows_of(lines, font)
            if rows <= height or font is SMALL_FONT:  # on a panel 7 high there is no row for tails
                spelt.append((lines, rows))
        for lines, rows in () if must_scroll else spelt:
            for scale in range(height // rows, 0, -1):
                wrapped = _wrap(lines, width // scale)
                is_low_enough = ((rows + 1) * len(wrapped) - 1) * scale <= height
                if is_low_enough and max(map(len, wrapped)) * scale <= width:
                    self.lines = [Line(columns, rows, scale) for columns in wrapped]
                    return
        lines, rows = spelt[0]
        scale = max(1, min(height // rows, width // _COLUMNS_IN_VIEW))
        columns = _SPACE.join([word for line in lines for word in line])
        self.lines = [Line(columns, rows, scale)]
        self.width = max(self.lines[0].width, 1)

    def draw(self, light: "Light", start: int, end: int) -> None:
        """Call `light(x, y)` for each live cell from one column up to another."""
        first = self.lines[0]
        pitch = first.height + first.scale
        top = (self.height - pitch * len(self.lines) + first.scale) // 2
        for line in self.lines:
            left = (self.width - line.width) // 2
            for x in range(start, end):
                for y in range(max(top, 0), min(top + line.height, self.height)):
                    if line.is_lit(x - left, y - top):
                        light(x, y)
                breathe()
            top += pitch


def _spell(word: str, font: "Font") -> bytes:
    return b"\0".join([_letter(character, font) for character in word])


def _letter(character: str, font: "Font") -> bytes:
    breathe()
    plain = _PLAIN[_FANCY.index(character)] if character in _FANCY else character
    for wanted in (plain, plain.upper()):
        for names, *picture in font:
            start = names.find(wanted) if len(wanted) == 1 else -1
            if start >= 0:
                columns = bytearray((picture[0] + " ").index(" ", start) - start)
                for y, row in enumerate(picture):
                    for x in range(len(columns)):
                        if row[start + x] == "#":
                            columns[x] |= 1 << y
                return bytes(columns)
    raise ValueError(f'there is no letter for "{character}"')


def _rows_of(lines: "list[list[bytes]]", font: "Font") -> int:
    """Return the height of a capital, and one more if some letter has a tail."""
    rows = len(font[0]) - 1
    return rows + 1 if any(max(word) >> rows for line in lines for word in line) else rows


def _wrap(lines: "list[list[bytes]]", most_columns: int) -> "list[bytes]":
    """Break lines between words. A word that is too long by itself stays whole."""
    wrapped = []
    for words in lines:
        line = b""
        for word in words:
            longer = line + _SPACE + word if line else word
            if line and len(longer) > most_columns:
                wrapped.append(line)
                longer = word
            line = longer
        wrapped.append(line)
    return wrapped
