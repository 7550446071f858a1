"""Rewrites the formats that only the desktop reads: MCell, dblife and the JSON of `ledlife run`."""

import json
import re

from ledlife.patterns.box import PatternError
from ledlife_tools.formats.headers import HEADER, grid_suffix

_MCELL = re.compile(r"^[ \t]*#MCell\b", re.IGNORECASE | re.MULTILINE)
_MCELL_FIELD = re.compile(r"^[ \t]*#(\w+)[ \t]*(.*)", re.MULTILINE)
_DBLIFE_ROW = re.compile(r"(?:\d*+[.O])*+")
_UNREAD = {
    r"\A\s*x[spq]\d+_[0-9a-z]+\s*\Z": "an apgcode: get its RLE from Catagolue",
    r"\A\s*@RULE\s": "a rule for Golly, and not a pattern",
    r"^#B \S+\n(?s:.*)^#I ": "XLife with included blocks: save it as RLE in Golly",
}


def from_foreign(text: str) -> str:
    """Return a file of one of these formats in one that a board reads, and any other as it is."""
    start = text[:4096]
    for sign, what in _UNREAD.items():
        if re.search(sign, start, re.MULTILINE):
            raise PatternError("it is " + what)
    if _MCELL.search(start):
        return _from_mcell(text)
    if re.match(r'\s*\{\s*"', start) and not HEADER.search(start):
        return _from_json(text)
    if start.startswith("!") and re.search(r"^[.O]*\d+[.O]", text, re.MULTILINE):
        return _from_dblife(text)
    return text


def _from_mcell(text: str) -> str:
    fields: dict[str, list[str]] = {}
    for key, value in _MCELL_FIELD.findall(text):
        fields.setdefault(key.upper(), []).append(value.strip())

    def field(key: str, default: str = "") -> str:
        return fields.get(key, [default])[0]

    if field("GAME", "Life").lower() != "life" and "GOLLY" not in fields:
        raise PatternError(f"it is MCell's game {field('GAME')[:30]!r}: only its Life can be read")
    if "L" not in fields:
        raise PatternError("it is an MCell file with no cells")
    rule = field("GOLLY") or field("RULE", "B3/S23")
    if board := re.fullmatch(r"(\d{1,99})x(\d{1,99})", field("BOARD"), re.IGNORECASE):
        rule += grid_suffix(int(board[1]), int(board[2]), wrap=field("WRAP") == "1")
    cells = "\n".join(fields["L"])
    if "history" not in rule.lower():  # the other letters are colours of live cells
        cells = re.sub(r"(?:[a-j](?=[A-X]))?[A-Xa-x]", "o", cells)
    return _as_rle(fields.get("D", []), rule, cells)


def _from_dblife(text: str) -> str:
    lines = [line.strip() for line in text.split("\n")]
    rows = [line for line in lines if not line.startswith("!")]
    if not all(map(_DBLIFE_ROW.fullmatch, rows)):
        return text
    comments = [line[1:] for line in lines if line.startswith("!")]
    return _as_rle(comments, "B3/S23", "$\n".join(rows))


def _as_rle(comments: list[str], rule: str, cells: str) -> str:
    above = "".join(f"#C {comment}\n" for comment in comments)
    return f"{above}x = 0, y = 0, rule = {rule}\n{cells}!\n"


def _from_json(text: str) -> str:
    try:
        record, _ = json.JSONDecoder().raw_decode(text.lstrip())
        pairs = "".join(f"{x:d} {y:d}\n" for x, y in record["cells"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise PatternError(
            'it is JSON, but is cut short or has no "cells" that are [x, y]'
        ) from None
    return f"#Life 1.06\n#R {record.get('rule', 'B3/S23')}\n{pairs}"
