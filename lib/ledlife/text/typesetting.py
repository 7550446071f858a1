"""Sets words on a panel: as large as fits, or else in one line that is wider than the panel."""

from ledlife.system.breath import breathe
from ledlife.text.lettering import Lettering, Line
from ledlife.text.small_font import FONT as SMALL_FONT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Font = Sequence[Sequence[str]]

NEEDED_BY = ("text",)
UNLOAD_AFTER_USE = True

MAX_CHARACTERS = 100

_FANCY = "ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝàáâãäåçèéêëìíîïñòóôõöøùúûüýÿ‘’“”–—`"  # noqa: RUF001
_PLAIN = "AAAAAACEEEEIIIINOOOOOOUUUUYaaaaaaceeeeiiiinoooooouuuuyy''\"\"--'"
_LARGE_ROWS = 7
_SPACE = b"\0\0\0"  # the columns between two words
_COLUMNS_IN_VIEW = 24  # a line that scrolls is enlarged only while four letters can be seen


def set_words(
    words: str, panel: "tuple[int, int]", has_room: bool, must_scroll: bool = False
) -> Lettering:
    """Raises ValueError for too many characters, or for one that has no letter."""
    if len(words) > MAX_CHARACTERS:
        raise ValueError(f"use up to {MAX_CHARACTERS} characters")
    width, height = panel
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
                return Lettering([Line(line, rows, scale) for line in wrapped], width, height)
    lines, rows = spelt[0]
    scale = max(1, min(height // rows, width // _COLUMNS_IN_VIEW))
    columns = _SPACE.join([word for line in lines for word in line])
    return Lettering([Line(columns, rows, scale)], max(len(columns) * scale, 1), height)


def _spell(word: str, font: "Font") -> bytes:
    columns = bytearray()  # which grows in place, where a full heap has no room for copies
    for character in word:
        if columns:
            columns.append(0)
        columns.extend(_letter(character, font))
    return bytes(columns)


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
