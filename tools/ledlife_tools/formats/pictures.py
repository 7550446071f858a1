"""Reads the pictures that are not plaintext: spreadsheets, MakeCode's LEDs, and other marks.

A picture has two marks at most, and one of two must be known to be dead. Every line that is not
one of its rows must be a comment or prose.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain

from ledlife.patterns.marks import TWO_WAYS, is_underline
from ledlife_tools.formats.cells import Cells

_GAPS, _JOINED = " ", ""  # the separators in ". O ." and in ".O."
_TABLES = ",", ";", "\t", "|", ":"
SEPARATORS = *_TABLES, _GAPS, _JOINED
_DEAD = {"", *".0-_·□○░", "false", "dead", "off", "no"}
_STROKES = {*".-_"}
_ALIVE = {*"oO*xX#1@+■●█", "true", "1,0"}
_NO_MARKS = {*"[](){}=~`'\",;:|/\\<>"}
_NOT_A_ROW = "it is not a whole row in its picture's marks, but may be cells: mend or remove it"

_DECIMALS = re.compile(r"(?<=\b[01])(?:\.0*)?(?:[eE]\+00)?(?![^\s,;|\]])")  # as in 1.0, 1.000e+00
_BRACKETED = re.compile(r"\s*+(?:\w++ *= *)?(?:[\w.]++\()?[\[({]++([^][(){}]*+)[])}]+[\s,;]*")
_QUOTED = re.compile(r"""\s*+["']([^"']*+)["'][])}]*[,;]?\s*""")
# Its backticks may have gone already, as Markdown's.
_LEDS = re.compile(r"""(?i)(?:leds|image)\([\s`"']*+((?:[.#]|[01*]\s)[\s.#01*]*+)[\s`"']*+[,)]""")
_MORE_LEDS = re.compile(r"(?im)^[ \t]*+[.#][ \t.#]{2,}+$|led\.(?:plot|unplot|toggle)|\.set_?pixel")
_LABEL = re.compile(r"^[ \t]*+(?:#life|!name:|!?generation \d)", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class _Picture:
    separator: str
    rows: dict[int, list[str]]  # by the index of the line
    dead: str | None  # a blank cell is "", and None says that it has no such cells
    alive: str | None


def read_makecode(text: str, cells: Cells) -> bool:
    """Read a program's one picture. The code around it is taken for remarks."""
    leds = _LEDS.search(text)
    rows = re.sub(r"[^\S\n]", "", re.sub(r"[1*]", "#", leds[1])).split() if leds else []
    if not leds or len(set(map(len, rows))) > 1:
        return False
    code = text[: leds.start()] + ";\n" * leds[0].count("\n") + ";" + text[leds.end() :]
    if more := _LEDS.search(code) or _MORE_LEDS.search(code):
        number = code.count("\n", 0, more.start()) + 1
        raise ValueError(f"line {number} draws more LEDs: keep one picture alone")
    for line in cells.numbered(code):
        cells.read_remark(b"!" + line.encode())
    _add_rows([list(row) for row in rows], "#", cells)
    return True


def read_picture(separator: str, text: str, cells: Cells) -> bool:
    """Return False if the text has no picture with this separator whose dead cells are certain."""
    if separator in _TABLES and (2 * separator in text or "\n" + separator in "\n" + text):
        text = re.sub(r"\bX\b", "x", text)  # beside blank cells, neither can be the dead one
    lines = text.split("\n")
    picture = _find(lines, separator) if separator in text else None
    if not (picture and _is_certain(picture, lines, text)):
        return False
    rows, is_table = picture.rows, separator in _TABLES
    first, last = min(rows), max(rows)
    is_titled = first and is_underline(lines[first].encode(), lines[first - 1].encode())
    has_spaces = separator == _JOINED and not picture.dead
    if is_titled or (has_spaces and _are_spaces_in_doubt(picture, lines)):
        cells.number = first + 1
        raise ValueError(TWO_WAYS)
    # An empty line is a dead row only where dead cells may be left out at the end of a row.
    ends_dead = any(row[-1] != picture.alive for row in rows.values())
    has_no_empty_rows = picture.dead == "0" or (is_table and (ends_dead or bool(picture.dead)))
    is_double_spaced = list(rows) == list(range(first, last + 1, 2))
    may_be_either = not has_no_empty_rows and (
        is_double_spaced and len(rows) > 2 if is_table else ends_dead and bool(picture.dead)
    )
    width = max(map(len, rows.values()))
    size = sorted([str(width), str(len(rows))])
    drawn = []
    for number, line in enumerate(cells.numbered(text)):
        if number in rows:
            if is_table and picture.dead != "" and len(rows[number]) < width:
                raise ValueError(_NOT_A_ROW)
            drawn.append(rows[number])
        elif first < number < last:
            if line.strip() or may_be_either or (has_no_empty_rows and not is_double_spaced):
                raise ValueError(_NOT_A_ROW)
            drawn += [] if has_no_empty_rows else [[]]
        elif line == "P1" or (number == first - 1 and sorted(re.split(r"[\sx,]+", line)) == size):
            continue  # the header of a PBM image
        elif _may_be_cells(line, picture) or _may_be_outer_row(number, line, picture):
            raise ValueError(_NOT_A_ROW)
        else:
            cells.read_aside(line)
    _add_rows(drawn, picture.alive, cells)
    return True


def _add_rows(rows: list[list[str]], alive: str | None, cells: Cells) -> None:
    cells.header.size = max(map(len, rows)), len(rows)
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark == alive:
                cells.add_run(x, y, 1)


def _cells(line: str, separator: str) -> list[str]:
    quoted = _QUOTED.fullmatch(line)
    if quoted and len(quoted[1]) == 1 and separator in _TABLES:
        quoted = None  # the quotes are those of one cell, and not of the row
    inner = _BRACKETED.fullmatch(line) or quoted
    line = _DECIMALS.sub("", inner[1] if inner else line)
    if separator == _JOINED:
        return [mark.strip(" ") for mark in line.rstrip().lstrip("\t")]
    if separator != _GAPS and separator not in line:
        return []
    cells = [cell.strip().strip("\"'") for cell in line.split(separator.strip(" ") or None)]
    return [cell.lower() if len(cell) > 1 else cell for cell in cells]


def _find(lines: list[str], separator: str) -> _Picture | None:
    """Return the rows that have only the commonest live mark, and the dead mark beside it."""
    rows = {number: row for number, line in enumerate(lines) if (row := _cells(line, separator))}
    rows = {n: row for n, row in rows.items() if len(set(row) - _DEAD) < 2}
    if any(len(set(row) & _DEAD) > 1 for row in rows.values()):  # then blanks are not dead cells
        rows = {n: bare for n, row in rows.items() if (bare := _without_edges(row, separator))}

    def is_mark(cell: str, count: int) -> bool:
        """An unknown one must come again and again, as a title does not."""
        if separator in _TABLES:
            is_repeated = count > 1 if len(rows) > 1 else count > 2 and len(cell) == 1
        else:
            is_repeated = count > 2 and len(rows) > 1 and len(cell) == 1
        return cell in _ALIVE or (is_repeated and cell not in _DEAD | _NO_MARKS)

    counts = Counter(chain(*rows.values())).most_common()
    alive = next((cell for cell, count in counts if is_mark(cell, count)), None)
    beside = Counter(chain(*(row for row in rows.values() if alive in row))).most_common()
    dead = next((cell for cell, _ in beside + counts if cell in _DEAD), None)
    # In a rectangle, any stroke beside a live cell holds a dead cell's place.
    may_vary = dead in _STROKES and len({*map(len, rows.values())}) == 1
    rows = {
        number: row
        for number, row in rows.items()
        if set(row) <= {dead, alive} or (may_vary and set(row) - _STROKES == {alive})
    }
    if dead == "" and separator in _TABLES:  # a row that ends at its first cell has no separator
        rows |= {n: [alive] for n, line in enumerate(lines) if alive and line.strip(" ") == alive}
        rows = dict(sorted(rows.items()))
    return _Picture(separator, rows, dead, alive) if rows and (dead or alive) else None


def _without_edges(row: list[str], separator: str) -> list[str]:
    """Drop the blanks outside "| . | O |", after "0,1," or in front of an indented row."""
    if separator == _JOINED:
        return list("".join(cell or " " for cell in row).lstrip())
    return row[1:-1] if not (row[0] or row[-1]) else row if row[-1] else row[:-1]


def _is_certain(picture: _Picture, lines: list[str], text: str) -> bool:
    own = [lines[number] for number in picture.rows]
    is_slip = "." in "".join(own) and picture.alive != "#" and picture.separator != _GAPS
    is_other_format = re.search(r"(?i)#life\s*1\.06", text) or _LEDS.search(text)
    if is_other_format or (is_slip and _LABEL.search(text)):
        return False  # it has its own reader, which found a fault in it
    if picture.separator == _JOINED:
        return len(text) > 1 and _is_drawing(picture, own, lines)  # a lone # may start a comment
    rows = list(picture.rows.values())
    if all(len(row) == 2 and all(map(str.isdigit, row)) for row in rows):
        may_be_decimals = picture.separator == "," and "\t" in "".join(own)
        if may_be_decimals or len(set(map(tuple, rows))) == len(rows):
            return False  # they may be x and y, since no line is there twice
    if picture.separator == _GAPS:  # with no dead mark, the gaps may be the dead cells
        widths = set(map(len, rows))
        return bool(picture.dead) and max(widths) > 1 and (picture.dead == "0" or len(widths) == 1)
    return picture.separator != "\t" or any(line.rfind("\t") for line in own)  # not just indents


def _is_drawing(picture: _Picture, own: list[str], lines: list[str]) -> bool:
    plaintext = r"\s*[.oOxX*]+\s*" if picture.dead else r"[oOxX*]+\s*"
    has_comments = any(line.startswith("#") for line in set(lines) - set(own))
    may_be_a_ruler = has_comments and set(own[0].strip()) == {"#"}
    if may_be_a_ruler or all(re.fullmatch(plaintext, line) for line in own):
        return False
    if not picture.dead:
        return len({line.rstrip().count("\t") for line in own}) == 1
    # Text that was copied from its first mark has lost the indent of line 1.
    is_copied = own[0] == lines[0].lstrip() and (len(own) > 2 or "." in own[0])
    indented = [line for line in (own[1:] if is_copied else own) if "[" not in line]
    return len({len(line) - len(line.lstrip()) for line in indented}) < 2


def _are_spaces_in_doubt(picture: _Picture, lines: list[str]) -> bool:
    """Spaces may stand between the cells, and a cell may be two marks wide."""
    rows = [lines[number].rstrip("\t") for number in picture.rows]
    runs = [run.span() for row in rows for run in re.finditer(r"\S+", row)]
    if all(end - start == 1 for start, end in runs):
        is_on_every_other = len({start % 2 for start, _ in runs}) == 1
        spaces = {row.count(" ") for row in rows}  # a sheet has as many separators in every row
        is_sheet = len(set(rows)) > 1 and len(spaces) == 1 and min(spaces) > 1
        return len(runs) > len(rows) and (is_on_every_other or is_sheet)
    is_doubled = all((start - runs[0][0]) % 2 == (end - start) % 2 == 0 for start, end in runs)
    return is_doubled and picture.alive == "█" and rows[::2] != rows[1::2]


def _may_be_cells(line: str, picture: _Picture) -> bool:
    marks = {picture.dead, picture.alive}
    words = re.split(r"""[\s,;|"'[\](){}:=]+""", line.strip())
    cells = [mark for word in words if set(word) <= marks for mark in word]
    if picture.alive in cells and len(cells) > 1:
        return True
    if line.lstrip().startswith(("#", "!")):  # a comment, unless it has only marks
        return bool(line[1:].strip()) and set(line[1:].strip()) <= {*marks, *".O*"}
    return picture.separator in _TABLES and picture.alive in _cells(line, picture.separator)


def _may_be_outer_row(number: int, line: str, picture: _Picture) -> bool:
    """Return True if a line touches a picture whose dead cells are blank, and has a row's form."""
    is_above, is_below = number + 1 == min(picture.rows), number - 1 == max(picture.rows)
    if picture.dead or not (is_above or is_below) or line.lstrip().startswith(("#", "!")):
        return False
    if picture.separator == _JOINED:
        return picture.alive in line.split()
    cells = _cells(line, picture.separator)
    return len(set(cells) - {""}) == 1 and (is_below or not cells[0])  # a title is in the corner
