"""Redraws in . and O a picture that has other marks, or separators between its cells.

A picture has two marks at most, and one of two must be known to be dead. Every line that is not
one of its rows must be a comment or prose.
"""

import re
from collections import Counter
from dataclasses import dataclass

from ledlife.patterns.box import PatternError
from ledlife.patterns.marks import ROW_MARKS, is_prose

_GAPS, _JOINED = " ", ""  # the separators in ". O ." and in ".O."
_SEPARATORS = (",", ";", "\t", "|", ":", _GAPS, _JOINED)
_DEAD = {"", *".0-_·□○░", "false", "dead", "off", "no"}
_ALIVE = {*"oO*xX#1@+■●█", "true", "1,0"}
_NO_MARKS = {*"[](){}=~`'\",;:|/\\<>"}
_LONGEST_SPACED_ROW = 256  # the reader needs a mark in the first piece of a line

_DECIMALS = re.compile(r"(?<=\b[01])(?:\.0*)?(?:[eE]\+00)?(?![^\s,;\]])")  # as in 1.0 and 1.000e+00
_BRACKETED = re.compile(r"\s*+(?:\w++ *= *)?(?:[\w.]++\()?[\[({]++([^][(){}]*+)[])}]+[\s,;]*")
_QUOTED = re.compile(r"""\s*+["']([^"']*+)["'][])}]*[,;]?\s*""")
# Its backticks may have gone already, as Markdown's.
_LEDS = re.compile(r"""(?:leds|image)\(\s*+(`|"{3}|)\s*+([.#][\s.#]*+)\1(?=\s*[,)])""", re.I)
_PAIR = re.compile(r"^[ \t([{]*+([+-]?\d+)[ \t]*[,;][ \t]*([+-]?\d+)[ \t)\]},;]*$", re.MULTILINE)
_LABEL = re.compile(r"^[ \t]*+(?:#life|!name:|!?generation \d)", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class _Picture:
    separator: str
    rows: dict[int, list[str]]  # by the index of the line
    dead: str | None  # a blank cell is "", and None says that it has no such cells
    alive: str | None


def with_rows_apart(text: str) -> str:
    """Give each of a list's lists a line of its own."""
    return re.sub(r"(?<=[])}]),? *(?=[\[({][-+\d])", "\n", text)


def as_pairs(text: str) -> str:
    """Write (x, y) as Life 1.06 does."""
    return _PAIR.sub(r"\1 \2", text)


def redrawn(text: str) -> str | None:
    """Return the picture for the reader, or None if there is none whose dead cells are certain."""
    if re.search(r"#life\s*1\.06", text, re.IGNORECASE):
        return None
    if leds := _from_makecode(text):
        return leds
    lines, refusals = text.split("\n"), []
    for separator in _SEPARATORS:
        picture = _find(lines, separator) if separator in text else None
        if picture and _is_certain(picture, lines, text):
            try:
                return _draw(picture, lines)
            except PatternError as error:
                refusals.append((len(picture.rows), str(error)))
    if refusals:  # that of the separator which explains most
        raise PatternError(max(refusals, key=lambda refusal: refusal[0])[1])
    return None


def _from_makecode(text: str) -> str | None:
    """Return a program's one picture, with the code around it as comments."""
    if len(pictures := [*_LEDS.finditer(text)]) != 1:
        return None
    (leds,) = pictures
    rows = ["".join(line.split()).replace("#", "O") for line in leds[2].strip().split("\n")]
    if len(set(map(len, rows))) > 1:
        return None
    above, below = (
        ["! " + line for line in code.split("\n")]
        for code in (text[: leds.start(1)], text[leds.end() :])
    )
    return "\n".join([*above, *rows, *below, ""])


def _cells(line: str, separator: str) -> list[str]:
    quoted = _QUOTED.fullmatch(line)
    if quoted and len(quoted[1]) == 1 and separator not in (_GAPS, _JOINED):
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
    """Return the rows that have the commonest pair of marks, or the only marks that there are."""
    rows = {number: row for number, line in enumerate(lines) if (row := _cells(line, separator))}
    rows = {n: row for n, row in rows.items() if len(set(row) - _DEAD) < 2}
    counts = Counter(cell for row in rows.values() for cell in row)
    may_be_words = separator not in (_GAPS, _JOINED)
    # Anything else is a mark only if it comes again and again, as a title does not.
    repeated = {cell for cell, count in counts.items() if count > 2 and len(rows) > 1}
    usable = _DEAD | _ALIVE | {cell for cell in repeated if may_be_words or len(cell) == 1}
    usable -= _NO_MARKS
    rows = {number: row for number, row in rows.items() if set(row) <= usable}
    if any(len(set(row) & _DEAD) > 1 for row in rows.values()):  # then blanks are not dead cells
        rows = {n: bare for n, row in rows.items() if (bare := _without_edges(row, separator))}
    used = [frozenset(row) for row in rows.values()]
    pairs = Counter(marks for marks in used if len(marks) == 2 and len(marks & _DEAD) == 1)
    marks = pairs.most_common(1)[0][0] if pairs else frozenset().union(*used)
    dead, alive = marks & _DEAD, marks - _DEAD
    if len(dead) > 1 or len(alive) > 1 or marks <= {""}:
        return None
    rows = {number: row for number, row in rows.items() if set(row) <= marks}
    return _Picture(separator, rows, next(iter(dead), None), next(iter(alive), None))


def _without_edges(row: list[str], separator: str) -> list[str]:
    """Drop the blanks outside "| . | O |", after "0,1," or in front of an indented row."""
    if separator == _JOINED:
        return list("".join(cell or " " for cell in row).lstrip())
    return row[1:-1] if not (row[0] or row[-1]) else row if row[-1] else row[:-1]


def _is_certain(picture: _Picture, lines: list[str], text: str) -> bool:
    rows, dead, alive = list(picture.rows.values()), picture.dead, picture.alive
    own = [lines[number] for number in picture.rows]
    are_digit_pairs = all(len(row) == 2 and all(map(str.isdigit, row)) for row in rows)
    if are_digit_pairs and picture.separator != _JOINED and len(set(map(tuple, rows))) == len(rows):
        return False  # they may be x and y, since no line is there twice
    if are_digit_pairs and picture.separator == "," and any("\t" in line for line in own):
        return False  # the commas may be decimal, and the tabs the separators
    if picture.separator == _GAPS:
        if dead is None:
            return False  # the gaps may be the dead cells
        return max(map(len, rows)) > 1 and (dead == "0" or len(set(map(len, rows))) == 1)
    if dead in ("", ".", None) and _LABEL.search(text):  # it is plaintext or Life 1.05, with a slip
        return False
    if picture.separator != _JOINED:
        return True
    if alive == "#" and any(line.startswith("#") for line in set(lines) - set(own)):
        return False  # a row may be a line drawn across a comment
    if not dead:
        return not any(line.startswith("\t") for line in own)
    below = [line for line in own if line is not lines[0] and "[" not in line]
    indents = {len(line) - len(line.lstrip()) for line in (below if len(own) > 2 else own)}
    return len(indents) < 2 and not (own[0].startswith(" ") and indents == {0})


def _draw(picture: _Picture, lines: list[str]) -> str:
    rows, is_table = picture.rows, picture.separator not in (_GAPS, _JOINED)
    first, last = min(rows), max(rows)
    if is_table and picture.dead != "" and len(set(map(len, rows.values()))) > 1:
        raise _not_a_row(min(rows, key=lambda number: len(rows[number])))
    # An empty line is a dead row only where dead cells may be left out at the end of a row.
    ends_dead = any(row[-1] != picture.alive for row in rows.values())
    has_no_empty_rows = picture.dead == "0" or (is_table and (ends_dead or bool(picture.dead)))
    has_every_gap = list(rows) == list(range(first, last + 1, 2))
    if is_table and has_every_gap and len(rows) > 2 and not has_no_empty_rows:
        raise _not_a_row(first + 1)  # dead rows, or double spacing
    is_double_spaced = has_no_empty_rows and has_every_gap
    is_narrow = max(map(len, rows.values())) < _LONGEST_SPACED_ROW
    is_spaced = picture.separator == _JOINED and not picture.dead and is_narrow
    size = sorted([str(len(rows[first])), str(len(rows))])
    drawn = []
    for number, line in enumerate(lines):
        if number in rows and is_spaced and set(line) <= {" ", picture.alive}:
            drawn.append(re.sub(r"\S", "O", line))  # the reader judges what the spaces are
        elif number in rows:
            drawn.append("".join("O" if cell == picture.alive else "." for cell in rows[number]))
        elif first < number < last:
            if line.strip() or (has_no_empty_rows and not is_double_spaced):
                raise _not_a_row(number)
            drawn += [] if is_double_spaced else [""]
        elif line == "P1" or (number == first - 1 and sorted(re.split(r"[\sx,]+", line)) == size):
            drawn.append("")  # the header of a PBM image
        elif _may_be_cells(line, picture) or _may_be_outer_row(number, line, picture):
            raise _not_a_row(number)
        else:
            drawn.append(line.replace("`", "'"))  # MakeCode's are no fences
    return "\n".join(drawn)


def _may_be_cells(line: str, picture: _Picture) -> bool:
    marks = {picture.dead, picture.alive}
    words = re.split(r"""[\s,;|"'[\](){}:=]+""", line.strip())
    cells = [mark for word in words if set(word) <= marks for mark in word]
    if picture.alive in cells and len(cells) > 1:
        return True
    if line.lstrip().startswith(("#", "!")):  # a comment, which the reader will judge
        return False
    is_table = picture.separator not in (_GAPS, _JOINED)
    has_a_cell = is_table and picture.alive in _cells(line, picture.separator)
    return has_a_cell or not is_prose(line.encode(errors="replace"), ROW_MARKS)


def _may_be_outer_row(number: int, line: str, picture: _Picture) -> bool:
    """Return True if a line touches a picture whose dead cells are blank, and has a row's form."""
    is_above, is_below = number + 1 == min(picture.rows), number - 1 == max(picture.rows)
    if picture.dead or not (is_above or is_below) or line.lstrip().startswith(("#", "!")):
        return False
    if picture.separator == _JOINED:
        return picture.alive in line.split()
    cells = _cells(line, picture.separator)
    return len(set(cells) - {""}) == 1 and (is_below or not cells[0])  # a title is in the corner


def _not_a_row(index: int) -> PatternError:
    return PatternError(f"line {index + 1} is not a whole row of its picture, but may be cells")
