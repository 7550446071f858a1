"""Recognises the headers of pattern files, and rewrites them and their rules for a board."""

import re
from contextlib import suppress
from itertools import islice

from ledlife_tools.settings.rules import spell_rule

HEADER = re.compile(r"x\s*=\s*(\d+)[\s,;]*y\s*=\s*(\d+)", re.IGNORECASE)
MACROCELL_HEADER = re.compile(rb"^\W*\[M2\]", re.IGNORECASE | re.MULTILINE)

# What stands between the size and the rule: ", rule = ", or only a comma before B3/S23.
_RULE_KEY = re.compile(r"[\s,;]*(?:rules?|r *=)[\s=:]*|[ ,;]+(?=[bs]?\d*/[bs\d])", re.IGNORECASE)
_RULE_LINE = re.compile(r"^[ \t]*(?:#r(?:ule)?|rule *[=:])[ \t=:]*(.*)", re.IGNORECASE | re.M)
# A rule's name or spelling, Golly's ending for its extra states, and its grid.
_RULE = re.compile(r"([^:]*?)(history|super|)(\s*:\s*[tp]?\s*\d*\s*(?:,\s*\d*)?|)", re.IGNORECASE)
# What may follow a rule on its line: the cells, or a remark.
_CELLS = re.compile(r"[\d\sa-z.*]*[$!]|[\d\sbo]+$", re.IGNORECASE)
_REMARK = re.compile(r"$|[#;,(]|//|[a-z]{3}", re.IGNORECASE)
_LONGEST_RULE = 60  # letters
_MOST_HEADERS = 100  # to look at, since prose and comments may quote some


def is_macrocell(content: bytes) -> bool:
    return bool(MACROCELL_HEADER.search(content[:4096]))


def grid_suffix(width: int, height: int, wrap: bool) -> str:
    """Return what Golly puts after a rule for a finite world."""
    return f":{'T' if wrap else 'P'}{width},{height}"


def mend_rule_lines(text: str) -> str:
    """Rewrite "#R HighLife", "#R23/36" or "Rule: B36/S23" as "#R B36/S23"."""

    def mend(line: re.Match[str]) -> str:
        rule, rest = _split_rule(line[1])
        is_sure = not rest or ("/" in line[1] and not _CELLS.match(rest))
        return "#R " + rule if rule and is_sure else line[0]

    return _RULE_LINE.sub(mend, text)


def mend_header(text: str) -> str | None:
    """Return the file with a clean header, or None if it has no header."""
    if not (header := _find_header(text)):
        return None
    above, below = text[: header.start()], text[header.end() :]
    margin = above.rpartition("\n")[2]
    if "\\n" in below.partition("\n")[0]:  # it was a string in a program
        below = below.replace("\\r", "").replace("\\n", "\n")
    below = _without_margin(below, margin)
    key = _RULE_KEY.match(below)
    rest, _, below = below[key.end() if key else 0 :].partition("\n")
    line = f"x = {header[1]}, y = {header[2]}"
    if key:
        rule, after_rule = _split_rule(rest)
        line, rest = (f"{line}, rule = {rule}", after_rule) if rule else (line, ", rule = " + rest)
    if _CELLS.match(cells := rest.lstrip(" ,;")):  # a chat has joined the lines
        line += "\n" + cells
    elif "rule" in rest.lower():
        line += rest
    return (f"{above}\n" if margin else above) + f"{line}\n{below}"


def _find_header(text: str) -> re.Match[str] | None:
    """Return the header that the firmware's reader would take: the last above the first cells."""
    found = commented = None
    for header in islice(HEADER.finditer(text), _MOST_HEADERS):
        above = text[found.end() if found else 0 : header.start()]
        if found and re.search(r"^[^#\n]*[$!]", above, re.MULTILINE):
            break
        if above.rpartition("\n")[2].lstrip().startswith(("#", "!")):
            commented = commented or header
        else:
            found = header
    # A chat may have joined the comments to the rest, or it may all be a comment in a program.
    if commented and "!" in text and not re.search(r"^[ \t]*[^#\s]", text, re.MULTILINE):
        return commented
    return found


def _without_margin(lines: str, margin: str) -> str:
    """Take from each line what is also in front of the header: "// ", a name or a number."""
    if not re.fullmatch(r"\s*[^\w\s]{1,3}|.{0,40}\S\s+", margin):
        return lines
    mark = re.sub(r"\d+", r"\\d+", re.escape(margin.strip()))
    if margin[-1].isspace():
        mark += r"[ \t]"
    return re.sub(rf"""(?:["'][ ,+]{{0,9}})?\n[ \t]*{mark}""", "\n", lines)


def _split_rule(line: str) -> tuple[str | None, str]:
    """Return the rule and grid that a line starts with, as B/S, and the rest of the line."""
    for word in reversed([*re.finditer(r"\S+", line[:_LONGEST_RULE])]):
        rest = line[word.end() :].strip()
        spelling = _RULE.fullmatch(line[: word.end()].strip("\"'*,;. "))
        if spelling and (_REMARK.match(rest) or _CELLS.match(rest)):
            name, states, grid = spelling.groups()
            with suppress(ValueError):
                return spell_rule(name) + states + grid.strip(), rest
    return None, line
