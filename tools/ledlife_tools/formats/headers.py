"""Puts an RLE's header on a line of its own, where a chat or a program's source has moved it."""

import re
from contextlib import suppress

from ledlife_tools.settings.rules import spell_rule

HEADER = re.compile(r"x\s*=\s*(\d+)[\s,;]*y\s*=\s*(\d+)", re.IGNORECASE)
MACROCELL_HEADER = re.compile(rb"^[ \t]*\[M2\]", re.IGNORECASE | re.MULTILINE)

_RULE_KEY = re.compile(r"[\s,;]*(?:(?:rules?|r)\s*[=:]\s*|rules? +(?=\S+ *$))", re.I | re.M)
_RULE_LINE = re.compile(
    r"^[ \t]*(?:#r(?:ule)?(?: *[=:])?[ \t]|rule *[=:])[ \t]*(.*)", re.IGNORECASE | re.M
)
# A rule's name or spelling, Golly's ending for its extra states, and its grid.
_RULE = re.compile(r"([^:]*?)(history|super|)(\s*:\s*[tp]?\s*\d*\s*(?:,\s*\d*)?|)", re.IGNORECASE)
_ENCLOSED = re.compile(r"""(["'*]+)(.*)\1|\((.*)\)""")
# What may follow a rule on its line: the cells, or a remark that has no digits to belong to it.
_CELLS = re.compile(r"[\d\sa-z.*]*[$!]|[\d\sbo]+$", re.IGNORECASE)
_REMARK = re.compile(r"$|(?:[#;(]|//)\D*$", re.IGNORECASE)
_RULE_FIRST = re.compile(
    rf"^[ \t]*(rule *[=:].{{1,60}}?)[ ,;]+({HEADER.pattern})[ \t]*$", re.IGNORECASE | re.MULTILINE
)
_LONGEST_RULE = 60  # letters


def is_macrocell(content: bytes) -> bool:
    return bool(MACROCELL_HEADER.search(content[:4096]))


def grid_suffix(width: int, height: int, wrap: bool) -> str:
    """Return what Golly puts after a rule for a finite world."""
    return f":{'T' if wrap else 'P'}{width},{height}"


def without_rule_remarks(text: str) -> str:
    """Rewrite '#R "B36/S23" (HighLife)' as "#R B36/S23"."""

    def mend(line: re.Match[str]) -> str:
        rule, rest = _split_rule(line[1])
        return "#R " + rule if rule and _REMARK.match(rest) else line[0]

    return _RULE_LINE.sub(mend, text)


def with_header_apart(text: str) -> str | None:
    """Return the file with its header on a line of its own, or None if it has no header."""
    text = _RULE_FIRST.sub(r"\2, \1", text)
    # A chat may have joined the comments to the rest, or it may all be a comment in a program.
    is_all_comment = not re.search(r"^[ \t]*[^#\s]", text, re.MULTILINE)
    for header in HEADER.finditer(text):
        margin = text[text.rfind("\n", 0, header.start()) + 1 : header.start()]
        if is_all_comment or not margin.lstrip().startswith(("#", "!")):
            break
    else:
        return None
    above, below = text[: header.start()], text[header.end() :]
    if "\\n" in below.partition("\n")[0]:  # it was a string in a program
        below = below.replace("\\r", "").replace("\\n", "\n")
    if (bare := _without_margin(below, margin)) is not None:
        above, below = above.removesuffix(margin), bare
    elif margin.lstrip().startswith("#"):
        above += "\n"
    return _join(above, header, below)


def _join(above: str, header: re.Match[str], below: str) -> str:
    key = _RULE_KEY.match(below)
    rest, line_end, below = below[key.end() if key else 0 :].partition("\n")
    line, rest = f"x = {header[1]}, y = {header[2]}", rest if key else rest.lstrip(" ,;")
    rule = None
    if key or not _CELLS.match(rest):
        rule, rest = _split_rule(rest)
    if rule or key:
        line += f", rule = {rule or ''}"
    if (rule or not key) and _CELLS.match(rest):  # a chat has joined the lines
        line += "\n" + rest
    elif rule or (rest.startswith(("#", "//")) and _REMARK.match(rest) and not key):
        below = f"#C {rest}\n{below}" if rest else below
    else:
        line += " " + rest
    return above + line + line_end + below


def _without_margin(below: str, margin: str) -> str | None:
    """Take from each line what is also in front of the header: "// ", a name or a number.

    Return None unless every line of the cells has it.
    """
    if not re.fullmatch(r"\s*[^\w\s$.]{1,3}|.{0,40}\S\s+", margin):
        return None
    mark = re.sub(r"\d+", r"\\d+", re.escape(margin.strip()))
    closer = r"""(?:["'][ ,+]{0,9})?""" if margin[-1] in "\"'" else ""
    space = r"[ \t]" if margin[-1].isspace() else ""
    cells, bang, after = below.partition("!")
    bare, count = re.subn(rf"{closer}\n[ \t]*{mark}{space}", "\n", cells)
    return bare + bang + after if count == len(re.findall(r"\n[ \t]*\S", cells)) > 0 else None


def _split_rule(line: str) -> tuple[str | None, str]:
    """Return the rule and grid that a line starts with, as B/S, and the rest of the line."""
    for word in reversed([*re.finditer(r"\S+", line[:_LONGEST_RULE])]):
        text, rest = line[: word.end()].rstrip(", "), line[word.end() :].strip()
        if enclosed := _ENCLOSED.fullmatch(text):
            text = enclosed[2] or enclosed[3] or ""
        text = re.sub(r"(?i)(B3/S23)[.;]$", r"\1", text)  # after others, it may stand for a digit
        spelling = _RULE.fullmatch(text)
        if spelling and (_REMARK.match(rest) or _CELLS.match(rest)):
            name, states, grid = spelling.groups()
            with suppress(ValueError):
                return spell_rule(name) + states + grid.strip(), rest
    return None, line
