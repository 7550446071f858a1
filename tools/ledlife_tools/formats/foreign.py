"""Rewrites the formats that only the desktop reads: MCell, dblife and the JSON of `ledlife run`."""

import json
import re

from ledlife.patterns.box import PatternError
from ledlife.patterns.writer import rle_lines
from ledlife_tools.formats.headers import HEADER, grid_suffix

_MCELL = re.compile(r"^[ \t]*#MCell\b", re.IGNORECASE | re.MULTILINE)
_MCELL_FIELD = re.compile(
    r"^[ \t]*#(MCell|GAME|RULE|GOLLY|BOARD|WRAP|L)\b[ \t]*(.*)", re.IGNORECASE | re.MULTILINE
)
_DBLIFE_ROW = re.compile(r"(?:\d*+[.O])*+")
_UNREAD = {
    r"\A\s*x[spq]\d+_[0-9a-z]+\s*\Z": "an apgcode: get its RLE from Catagolue",
    r"\A\s*@RULE\s": "a rule for Golly, and not a pattern",
    r"^#B \S+\n(?s:.*)^#I ": "XLife with included blocks: save it as RLE in Golly",
}


def from_foreign(text: str) -> str | None:
    """Return a file of one of these formats in one that the reader takes, and else None."""
    start = text[:4096]
    for sign, what in _UNREAD.items():
        if re.search(sign, start, re.MULTILINE):
            raise PatternError("it is " + what)
    if _MCELL.search(start):
        return _from_mcell(text)
    if re.match(r'\s*\{\s*"', start) and not HEADER.search(start):
        return _from_json(text)
    if re.match(r"!(?!name:|generation)", start, re.I) and re.search(r"^[.O]*\d+[.O]", text, re.M):
        return _from_dblife(text)
    return None


def _from_mcell(text: str) -> str:
    """Each line keeps its place, and those that are not MCell's own are left for the reader."""
    matches = list(_MCELL_FIELD.finditer(text))
    fields = {match[1].upper(): match[2].strip() for match in matches}
    rows = [match for match in matches if match[1].upper() == "L"]
    if fields.get("GAME", "Life").lower() != "life" and "GOLLY" not in fields:
        raise PatternError(f"it is MCell's game {fields['GAME'][:30]!r}: only its Life can be read")
    if not rows:
        raise PatternError("it is an MCell file with no cells")
    rule = fields.get("GOLLY") or fields.get("RULE", "B3/S23" if "BOARD" in fields else None)
    if "BOARD" in fields:
        board = re.fullmatch(r"(\d{1,99})x(\d{1,99})", fields["BOARD"], re.IGNORECASE)
        if not board or fields.get("WRAP", "0") not in ("0", "1"):
            raise PatternError("its #BOARD is not WxH, or its #WRAP is not 0 or 1")
        rule = f"{rule}{grid_suffix(int(board[1]), int(board[2]), fields.get('WRAP') == '1')}"
    header = "x = 0, y = 0" + ("" if rule is None else ", rule = " + rule)

    def rewrite(match: re.Match[str]) -> str:
        if match[1].upper() != "L":
            return header if match.start() == matches[0].start() else ""
        cells = match[2]
        if "history" not in header.lower():  # the other letters are colours of live cells
            cells = re.sub(r"[a-j]?[A-X]", "A", cells)
        return cells + "!" if match.start() == rows[-1].start() else cells

    return _MCELL_FIELD.sub(rewrite, text)


def _from_dblife(text: str) -> str | None:
    lines = [line.strip() for line in text.split("\n")]
    rows = [line for line in lines if not line.startswith("!")]
    if not all(map(_DBLIFE_ROW.fullmatch, rows)):
        return None
    comments = [line for line in lines if line.startswith("!")]
    return "\n".join([*comments, "x = 0, y = 0", "$".join(rows) + "!"])


def _from_json(text: str) -> str:
    try:
        record, _ = json.JSONDecoder().raw_decode(text.lstrip())
        pairs = [f"{x:d} {y:d}" for x, y in record["cells"]]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise PatternError(
            'it is JSON, but is cut short or has no "cells" that are [x, y]'
        ) from None
    if record.get("population", len(pairs)) != len(pairs):
        raise PatternError(f'its "population" is not that of its {len(pairs)} cells')
    cells = record.pop("cells")
    rule = "".join(f"{record.pop('rule', '')}".split())
    if "grid" in record:  # whose top left is 0, 0, as in RLE
        sides = re.fullmatch(r"[TP](\d{1,9}),(\d{1,9})", str(record["grid"]))
        if not sides or min([0, *(min(cell) for cell in cells)]) < 0:
            raise PatternError('its "grid" is not such as "T40,30", or a cell is outside it')
        in_order = sorted({(x, y) for x, y in cells}, key=lambda cell: cell[::-1])
        rule = f"{rule or 'B3/S23'}:{sides[0]}"
        return "\n".join(rle_lines(int(sides[1]), int(sides[2]), rule, in_order))
    return "\n".join(
        ["#Life 1.06", f"#R {rule}" if rule else "", f"#D {json.dumps(record)}", *pairs]
    )
