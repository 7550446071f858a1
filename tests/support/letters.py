"""Reads text off the LEDs as a person would: by the shapes of the letters."""

from itertools import pairwise

from ledlife.text import large_font, small_font


def _trimmed(columns):
    """Return the columns of a shape, less the dark rows above and below it."""
    rows = [y for y in range(len(columns[0])) if any(column[y] == "#" for column in columns)]
    return tuple(column[rows[0] : rows[-1] + 1] for column in columns)


def _columns(rows):
    return ["".join(column) for column in zip(*rows, strict=True)]


def _shapes(font):
    for names, *picture in font:
        for name, *rows in zip(names.split(), *map(str.split, picture), strict=True):
            yield _trimmed(_columns(rows)), name


_FONTS = [dict(reversed([*_shapes(each.FONT)])) for each in (small_font, large_font)]


def _read_columns(columns):
    return min((_read_in(font, columns) for font in _FONTS), key=lambda words: words.count("¿"))


def _read_in(font, columns):
    words, letter, gap = "", [], 0
    for column in [*columns, ""]:
        if "#" in column:
            words += " " if gap >= 3 and words and not letter else ""
            letter, gap = [*letter, column], 0
        else:
            words += font.get(_trimmed(letter), "¿") if letter else ""
            letter, gap = [], gap + 1
    return words


def read(rows, scale=1):
    """Return one line of text. A shape that is no letter reads as ¿."""
    top = next((y for y, row in enumerate(rows) if "#" in row), 0)
    left = min((row.index("#") for row in rows if "#" in row), default=0)
    rows = [row[left:] for row in rows[top:]]

    def is_solid(x, y):
        return all(row[x : x + scale] == "#" * scale for row in rows[y : y + scale])

    small = [
        "".join(".#"[is_solid(x, y)] for x in range(0, len(rows[0]), scale))
        for y in range(0, len(rows), scale)
    ]
    return _read_columns(_columns(small))


def read_scrolling(pictures):
    """Return the text that came in at the right edge, in pictures that each moved by a column."""
    columns = [_columns(pictures[0])[-1]]
    for before, after in pairwise(pictures):
        assert _columns(before)[1:] == _columns(after)[:-1]
        columns.append(_columns(after)[-1])
    return _read_columns(columns)
