"""Redraws in . and O a picture that has other marks, or separators between its cells."""

import inspect
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import partial

from ledlife.patterns.box import PatternError
from ledlife.patterns.marks import ROW_MARKS, is_prose

Rows = dict[int, list[str]]  # the cells of each line that could be a row, by its index

_DEAD = {"", *".0-_·□○░", "false", "dead", "off"}
_ALIVE = {*"oO*xX#1@+■●█", "true", "alive", "on"}
_DECIMALS = re.compile(r"(?<=\b[01])\.0*(?:e\+00)?(?![^\s,;\]])")  # as in 1.0 and 1.000e+00
_BRACKETED = re.compile(r"\s*(?:\w+ *= *)?(?:[\w.]+\()?[\[({]+([^][(){}]*)[])}]+[\s,;]*")
_QUOTED = re.compile(r"""\s*(["'])([^"']*)\1(?:,?\s*)""")
_PAIR = re.compile(r"^[ \t([{]*([+-]?\d+)[ \t]*[,;][ \t]*([+-]?\d+)[ \t)\]},;]*$", re.MULTILINE)
_LABEL = re.compile(r"^[ \t]*(?:#life|!name:|!?generation \d)", re.IGNORECASE | re.MULTILINE)


def with_plain_lines(text: str) -> str:
    """Give each of a list's lists a line, and take off an indent that the first line lacks."""
    text = re.sub(r"(?<=[])}]),? *(?=[\[({][-+\d])", "\n", text)
    if "." in text and text.count("\n\t") + text.count("\n  ") > 1:  # copied from its first mark
        text = inspect.cleandoc(text) + "\n"
    return re.sub(r"\A(?=[A-Z][a-z]+!?\n[^\n]*\$)", "#N ", text)  # "Bob" is a name, and no RLE


def as_pairs(text: str) -> str:
    """Write (x, y) as Life 1.06 does."""
    return _PAIR.sub(r"\1 \2", text)


def redrawn(text: str) -> str | None:
    """Return the picture for the reader, or None if there is none whose dead cells are certain."""
    lines, is_labelled = text.split("\n"), _LABEL.search(text)
    if re.search(r"#life\s*1\.06", text, re.IGNORECASE):
        return None
    splitters = [partial(_separated, separator) for separator in ",;\t|"]
    for split in [*splitters, _gapped, _joined]:
        rows = _rows(lines, split)
        if not (marks := _marks(rows)):
            continue
        dead, alive = marks
        rows = {n: row for n, row in rows.items() if set(row) <= {dead, alive}}
        if split is _gapped:
            is_sure = _has_gaps(text, [lines[n] for n in rows], dead, alive)
        elif is_labelled and dead in ("", ".", None):  # the reader's own, in which this is a slip
            is_sure = False
        elif split is _joined:
            indents = {_indent(lines[n]) for n in rows}
            is_sure = len(indents) == 1 if dead else not _is_striped([lines[n] for n in rows])
        else:
            is_sure = any(alive in row for row in rows.values()) or bool(dead)
            if dead != "" and len(set(map(len, rows.values()))) > 1:
                _refuse(min(rows, key=lambda number: len(rows[number])))
        if is_sure and not _may_be_pairs(rows, split):
            return _draw(lines, rows, dead, alive, split in splitters or dead == "0")
    return None


def _has_gaps(text: str, lines: list[str], dead: str | None, alive: str | None) -> bool:
    """Return True if the spaces in these rows are gaps, and False if they may be dead cells."""
    if not any(len(line.split()) > 1 for line in lines):
        return False
    if dead is not None:  # in MakeCode and in most others, the rows are then of one length
        return dead == "0" or len({len(line.split()) for line in lines}) == 1
    return _is_striped(lines) and ("leds" in text.lower() or alive == "1")


def _is_striped(lines: list[str]) -> bool:
    """Return True for "O O O" on every line, which is either stripes or a solid block."""
    is_alike = len({line.rstrip() for line in lines}) == 1
    return is_alike and bool(re.fullmatch(r"\s*\S( \S)+\s*", lines[0]))


def _may_be_pairs(rows: Rows, split: Callable[[str], list[str]]) -> bool:
    """Two digits a line may be x and y, unless a line is there twice."""
    are_two = all(len(row) == 2 and "".join(row).isdigit() and all(row) for row in rows.values())
    return are_two and split is not _joined and len(set(map(tuple, rows.values()))) == len(rows)


def _separated(separator: str, line: str) -> list[str]:
    """A spreadsheet's row."""
    cells = [cell.strip().strip("\"'") for cell in line.split(separator)]
    return cells if len(cells) > 1 and line.strip(" ") else []


def _gapped(line: str) -> list[str]:
    return [cell.strip("\"'") for cell in line.split()]


def _joined(line: str) -> list[str]:
    return [mark.strip(" ") for mark in line.rstrip()]


def _indent(line: str) -> str:
    return "" if "[" in line else line[: len(line) - len(line.lstrip())]


def _rows(lines: list[str], split: Callable[[str], list[str]]) -> Rows:
    rows = {}
    for number, line in enumerate(lines):
        inner = _BRACKETED.fullmatch(line) or _QUOTED.fullmatch(line)
        cells = split(_DECIMALS.sub("", inner.groups()[-1] if inner else line))
        cells = [cell.lower() if len(cell) > 1 else cell for cell in cells]
        is_known = all(cell in _DEAD or cell in _ALIVE or _is_symbol(cell) for cell in cells)
        if cells and (is_known or (split not in (_gapped, _joined) and max(map(len, cells)) < 2)):
            rows[number] = cells
    if len({cell for row in rows.values() if len(set(row)) > 1 for cell in row} & _DEAD) > 1:
        rows = {n: _without_edges(row, split) for n, row in rows.items()}  # blanks are not the dead
    return {number: row for number, row in rows.items() if row}


def _without_edges(row: list[str], split: Callable[[str], list[str]]) -> list[str]:
    """Drop the blanks outside "| . | O |", after "0,1," or in front of an indented row."""
    while row and not row[0] and split is _joined:
        row = row[1:]
    is_boxed = len(row) > 2 and not row[0] and not row[-1]
    return row[1:-1] if is_boxed else row[:-1] if row and not row[-1] else row


def _is_symbol(cell: str) -> bool:
    return len(cell) == 1 and not cell.isascii() and unicodedata.category(cell) == "So"


def _marks(rows: Rows) -> tuple[str | None, str | None] | None:
    """Return the dead mark and the live one: the pair that most rows have, or the only ones."""
    used = [frozenset(row) for row in rows.values()]
    pairs = Counter(marks for marks in used if len(marks) == 2 and len(marks & _DEAD) == 1)
    marks = pairs.most_common(1)[0][0] if pairs else frozenset().union(*used)
    dead, alive = marks & _DEAD, marks - _DEAD
    if len(dead) > 1 or len(alive) > 1 or not marks or marks == {""}:
        return None
    return next(iter(dead), None), next(iter(alive), None)


def _draw(lines: list[str], rows: Rows, dead: str | None, alive: str | None, is_table: bool) -> str:
    first, last = min(rows), max(rows)
    between = [number for number in range(first, last) if number not in rows]
    is_double_spaced = is_table and bool(dead) and between == list(range(first + 1, last, 2))
    size = sorted([str(len(rows[first])), str(len(rows))])
    drawn = []
    for number, line in enumerate(lines):
        if number in rows:
            drawn.append("".join("O" if cell == alive else "." for cell in rows[number]))
        elif first < number < last:
            if line.strip() or (is_table and dead and not is_double_spaced):
                _refuse(number)
            drawn += [] if is_double_spaced else [""]
        elif number == first - 1 and sorted(re.split(r"[\sx,]+", line.strip())) == size:
            drawn.append("")  # as in a PBM image, which starts with P1
        elif line.strip() == "P1" or not line.strip():
            drawn.append("")
        elif line.lstrip()[:1] in "#!" and not set(line) <= {dead, alive, *" .#,;\t|"}:
            drawn.append(line)
        elif _holds_cells(line, dead, alive) or not is_prose(_bytes(line), ROW_MARKS):
            _refuse(number)
        else:
            drawn.append("#C " + line if "`" in line else line)
    return "\n".join(drawn) + "\n"


def _holds_cells(line: str, dead: str | None, alive: str | None) -> bool:
    """Return True for a line outside the rows that has their marks, and not just in words."""
    words = re.split(r"""[\s,;|"'[\](){}:=]+""", line)
    cells = "".join(word for word in words if set(word) <= {dead, alive})
    return (bool(alive) and str(alive) in cells and len(cells) > 1) or alive in re.split(
        r" *[,;\t|] *", line
    )


def _bytes(line: str) -> bytes:
    return line.encode(errors="surrogateescape")


def _refuse(index: int) -> None:
    raise PatternError(f"line {index + 1} is not a whole row of its picture, but may be cells")
