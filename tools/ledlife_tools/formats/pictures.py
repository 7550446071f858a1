"""Redraws in . and O a picture that has other marks, or gaps between its cells."""

import re
from collections import Counter

from ledlife.patterns.box import PatternError

_DEAD, _ALIVE = ".0-_·□○░", "oO*xX#1@+■●█"
_GAPS = str.maketrans("[](){},;|\"'", " " * 11)
# The ".0" of 1.0, as numerical programs write it.
_DECIMALS = re.compile(r"(?<=\b[01])\.0*(?:e\+00)?(?![^\s,;\]])")
_PAIR = re.compile(r"^[ \t([{]*([+-]?\d+)[ \t]*[,;][ \t]*([+-]?\d+)[ \t)\]},;]*$", re.MULTILINE)
# What `ledlife run` prints above each generation.
_CAPTION = re.compile(r"^[ \t!]*generation \d+, (\S+), population \d.*$", re.IGNORECASE | re.M)
# A ruler, lone brackets, a name such as Bob, or words with no cell's mark in them.
_TITLE = re.compile(r"[-=_~\[\]{}(),; ]+|B[bo]+!?|[^\W\dboxBOX][^.oxOX*#$!]*")


def mend_picture(text: str) -> str:
    """Mend a file that has no RLE header."""
    if caption := _CAPTION.search(text):
        picture = _CAPTION.split(text[caption.end() :], maxsplit=1)[0]
        return f"!Name: {caption[0].strip('! ')}\n#R {caption[1]}" + picture.replace("#", "O")
    lines = re.sub(r"(?<=[])}]),? *(?=[\[({][-+\d])", "\n", text).split("\n")  # a list of lists
    if "$" not in text and not re.search(r"#life\s*1\.06", text, re.IGNORECASE):
        _redraw(lines)
    _mark_titles(lines)
    return _PAIR.sub(r"\1 \2", "\n".join(lines))


def _cells(line: str) -> str:
    """Return the marks in a row, or nothing if it is no row."""
    words = _DECIMALS.sub("", line).translate(_GAPS).split()
    cells = "".join(words)
    return cells if len(words) in (1, len(cells)) and not cells.strip(_DEAD + _ALIVE) else ""


def _redraw(lines: list[str]) -> None:
    rows, dead, alive = _find_rows(lines)
    if not rows:
        return
    first, last = min(rows), max(rows)
    between = [number for number in range(first, last) if number not in rows]
    is_ragged = len(set(map(len, rows.values()))) > 1
    is_double_spaced = alive == "1" and between == list(range(first + 1, last, 2))
    if alive == "1" or dead == "0":
        if not _drop_size_line(lines, rows) and _may_be_pairs(lines, rows):
            return
        _check_grid(lines, rows, [] if is_double_spaced else between, is_ragged)
    elif not dead or is_ragged or (alive == "#" and any(lines[n].strip() for n in between)):
        return  # in the last case, they are lines of # around a comment
    table = str.maketrans(dead + alive, "." * len(dead) + "O" * len(alive))
    for number, cells in rows.items():
        lines[number] = cells.translate(table)
    if is_double_spaced:
        lines[first : last + 1] = [line for line in lines[first : last + 1] if line.strip()]


def _find_rows(lines: list[str]) -> tuple[dict[int, str], str, str]:
    """Return the rows that use the commonest pair of marks, by index, and those two marks."""
    rows = {number: cells for number, line in enumerate(lines) if (cells := _cells(line))}
    marks = ["".join(sorted(set(cells))) for cells in rows.values()]
    pairs = Counter(pair for pair in marks if len(pair) == 2 and _split_marks(pair))
    used = pairs.most_common(1)[0][0] if pairs else "".join(set("".join(marks)))
    dead, alive = _split_marks(used) or ("", "")
    return {n: cells for n, cells in rows.items() if not cells.strip(dead + alive)}, dead, alive


def _check_grid(lines: list[str], rows: dict[int, str], gaps: list[int], is_ragged: bool) -> None:
    """Refuse a grid of numbers with a blank line in it, or a cell that is missing or damaged."""
    for number in (min(rows) - 1, max(rows) + 1):
        words = lines[number].translate(_GAPS).split() if 0 <= number < len(lines) else []
        if words.count("0") + words.count("1") > 1:
            gaps.append(number)
    if is_ragged and re.search("[,;\t]", lines[min(rows)]):
        gaps.append(min(rows, key=lambda number: len(rows[number])))
    if gaps:
        raise PatternError(f"line {min(gaps) + 1} is not a whole row of its grid of 0 and 1")


def _split_marks(marks: str) -> tuple[str, str] | None:
    """Return the dead mark and the live one, unless there are several of either."""
    dead, alive = ("".join(mark for mark in marks if mark in kind) for kind in (_DEAD, _ALIVE))
    return (dead, alive) if len(dead) < 2 and len(alive) < 2 else None


def _drop_size_line(lines: list[str], rows: dict[int, str]) -> bool:
    """Blank a line above a grid that gives its size, as in a PBM image. Return True if found."""
    first = min(rows)
    sides = sorted([str(len(rows[first])), str(len(rows))])
    is_size = first > 0 and sorted(re.split(r"[\sx,]+", lines[first - 1].strip())) == sides
    if is_size:
        lines[first - 1] = ""
    return is_size


def _may_be_pairs(lines: list[str], rows: dict[int, str]) -> bool:
    """Two numbers a line are x and y, unless a line is there twice."""
    are_two = all(len(lines[number].translate(_GAPS).split()) == 2 for number in rows)
    return are_two and len(set(rows.values())) == len(rows)


def _mark_titles(lines: list[str]) -> None:
    """Make it plain that a short title is prose, which is passed over above and below the cells."""
    filled = [number for number, line in enumerate(lines) if line.strip()]
    for number in filled if len(filled) > 1 else ():
        line = lines[number].strip()
        if _TITLE.fullmatch(line) or (number == filled[0] and re.fullmatch(r"(19|20)\d\d", line)):
            lines[number] = "Title: " + line
