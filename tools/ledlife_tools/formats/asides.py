"""Sets apart from the cells what a board cannot tell from them: short words, and gaps in RLE."""

import re

from ledlife_tools.formats.headers import HEADER

_WHOLE_RLE = re.compile(rf"^({HEADER.pattern}.*\n)(?P<cells>[^!#]*!)", re.IGNORECASE | re.MULTILINE)
_EXCLAMATION = re.compile(r"^[ \t]*([a-z][a-z .]*)![! ]*$", re.IGNORECASE | re.MULTILINE)
_WORD = r"(?![OX][ox]*$)[A-Z][a-z]*$"
_TITLE = re.compile(rf"\A(?={_WORD})|(?<=\n\n)(?={_WORD}\s*\Z)", re.MULTILINE)
_ELLIPSIS = re.compile(r"!\s*\.[.\s]*")


def with_rle_tidied(text: str) -> str:
    """Join counts to their marks, and make a comment of "Bob!" after the end."""
    if not (rle := _WHOLE_RLE.search(text)):
        return text
    cells = rle["cells"]

    def as_comment(line: re.Match[str]) -> str:
        letters = set(line[1]) - set(" .")
        marks = cells.lower() + "bo"
        may_be_cells = letters <= set(marks) or letters <= set(marks.upper())
        return line[0] if may_be_cells else "#C " + line[0].replace("!", "")

    after = _EXCLAMATION.sub(as_comment, text[rle.end() :])
    return text[: rle.start("cells")] + _with_counts_joined(cells) + after


def _with_counts_joined(cells: str) -> str:
    """A gap goes only if every count has one: a lone gap may be a lost mark."""
    are_all_apart = not re.search(r"[^\s\d]\S|\d[^\s\d]", cells.removesuffix("!"))
    counts_within_lines = re.findall(r"[^\s\d][ \t]*\d", cells)
    may_be_numbered = re.search(r"^[ \t]*1\s", cells, re.MULTILINE)
    if may_be_numbered or re.search(r"\d[^\s\d]", cells):
        return cells
    if are_all_apart or len(counts_within_lines) > 1:
        return re.sub(r"(?<=\d)[ \t]+(?![ \t\d])", "", cells)
    return cells


def with_asides_marked(text: str) -> str:
    """Drop "!..." above or below a picture, and make a comment of a title such as "A"."""
    lines = _TITLE.sub("!", text).split("\n")
    body = [number for number, line in enumerate(lines) if line.strip() and line[0] != "!"]
    return "\n".join(
        "!" if _ELLIPSIS.fullmatch(line) and body and not body[0] < number < body[-1] else line
        for number, line in enumerate(lines)
    )
