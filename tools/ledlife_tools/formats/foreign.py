"""Reads the formats that only the desktop knows: MCell, dblife, JSON, and lists of (x, y).

Each parser returns False, and leaves the cells as they were, if the text is not of its format.
"""

import json
import re

from ledlife.patterns.marks import PAIR_MARKS, squeeze
from ledlife.patterns.rle import Rle
from ledlife_tools.formats.cells import Cells, grid_suffix

_MCELL_FIELD = re.compile(r"^[ \t]*#(MCell|GAME|RULE|GOLLY|BOARD|WRAP|L)\b(.*)", re.I | re.M)
_DBLIFE_LINE = re.compile(r"\s*+(?:!.*|(?:\d*+[.O])*+\s*)")
_PAIR = re.compile(r"[ \t([{]*+([+-]?\d{1,30})[ \t]*[,;][ \t]*([+-]?\d{1,30})[ \t)\]},;]*")


def read_mcell(text: str, cells: Cells) -> bool:
    text = "#MCell".join(text.split("#MCell")[:2])  # up to any second pattern
    fields = {key.upper(): value.strip() for key, value in _MCELL_FIELD.findall(text)}
    if "MCELL" not in fields:
        return False
    if fields.get("GAME", "Life").lower() != "life" and "GOLLY" not in fields:
        raise ValueError(f"it is MCell's game {fields['GAME'][:30]!r}: only its Life can be read")
    if "L" not in fields:
        raise ValueError("it is an MCell file with no cells")
    rule = fields.get("GOLLY") or fields.get("RULE", "B3/S23" if "BOARD" in fields else None)
    if "BOARD" in fields:
        board = re.fullmatch(r"(\d{1,99})x(\d{1,99})", fields["BOARD"], re.IGNORECASE)
        if not board or fields.get("WRAP", "0") not in ("0", "1"):
            raise ValueError("its #BOARD is not WxH, or its #WRAP is not 0 or 1")
        rule = f"{rule}{grid_suffix(int(board[1]), int(board[2]), fields.get('WRAP') == '1')}"
    if rule is not None:
        cells.header.read_rule(squeeze(rule.encode()))
    rle = Rle(cells)
    for line in cells.numbered(text):
        if not (field := _MCELL_FIELD.match(line)):
            cells.read_aside(line)
        elif field[1].upper() == "L":  # with no states, the other letters are colours of live cells
            runs = field[2] if cells.header.states else re.sub(r"[a-j]?[A-X]", "A", field[2])
            rle.read_runs(runs.strip().encode())
    rle.read_runs(b"!")
    return True


def read_dblife(text: str, cells: Cells) -> bool:
    is_marked = re.match(r"!(?!name:|generation)", text, re.IGNORECASE)
    has_counts = is_marked and re.search(r"^[.O]*\d+[.O]", text, re.MULTILINE)
    if not (has_counts and all(map(_DBLIFE_LINE.fullmatch, text.split("\n")))):
        return False
    rle = Rle(cells)
    for line in cells.numbered(text):
        if "!" in line:
            cells.read_aside(line)
        else:
            rle.read_runs(line.strip().encode() + b"$")
    return True


def read_json(text: str, cells: Cells) -> bool:
    """Of the records that `ledlife run` prints, it reads the first."""
    if not re.match(r'\s*\{\s*"', text) or re.search(r"x\s*=\s*\d", text[:4096]):  # RLE, in JSON
        return False
    try:
        record, _ = json.JSONDecoder().raw_decode(text.lstrip())
        pairs = [(int.__index__(x), int.__index__(y)) for x, y in record.pop("cells")]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ValueError('it is JSON, but is cut short or has no "cells" that are [x, y]') from None
    if record.get("population", len(pairs)) != len(pairs):
        raise ValueError(f'its "population" is not that of its {len(pairs)} cells')
    if record.get("rule") or "grid" in record:
        rule = f"{record.get('rule') or 'B3/S23'}:{record.get('grid', '')}".removesuffix(":")
        cells.header.read_rule(squeeze(rule.encode(errors="replace")))
    cells.read_remark(b"#D " + json.dumps(record).encode())
    for x, y in pairs:
        cells.add_run(x, y, 1)
    if grid := cells.header.grid:  # whose top left is 0, 0, as in RLE
        cells.header.size = grid[:2]
        if not all(0 <= x < grid[0] and 0 <= y < grid[1] for x, y in pairs):
            raise ValueError('a cell is outside its "grid"')
    return True


def read_pairs(text: str, cells: Cells) -> bool:
    if not any(map(_PAIR.fullmatch, text.split("\n"))):
        return False
    cells.marks = PAIR_MARKS
    for line in cells.numbered(text):
        if pair := _PAIR.fullmatch(line):
            cells.add_pair(int(pair[1]), int(pair[2]))
        else:
            cells.read_aside(line)
    return True
