"""Finds a pattern file's format, and the line at which the pattern starts.

An RLE's header decides, and else a label such as "#Life 1.06": all above them is a title. With
neither, the first line of cells decides. `reader` holds every other line to that choice, so a wrong
one ends in a refusal.
"""

from ledlife.patterns.header import find_caption, find_size
from ledlife.patterns.marks import PAIR_MARKS, ROW_MARKS, RUN_MARKS, is_made_of, marks_of, squeeze

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

_OTHER_FORMATS = b"[m2]", b"#mce", b"{\\rt", b"<!do", b"<htm"
_INVISIBLE = b"\x1a", b"\xe2\x80\x8b", b"\xef\xbb\xbf"  # DOS's end of file, and two spaces
_FENCES = (b"[code]", b"[/code]"), (b"```", b"```"), (b"~~~", b"~~~"), (b"`", b"`")


def is_header(line: bytes) -> bool:
    return line[:1] not in b"#!" and bool(find_size(line))


def is_label(line: bytes) -> bool:
    return line[:6] in (b"#life1", b"!name:") or bool(find_caption(line))


def survey(lines: "Iterable[tuple[bytes, bool]]") -> "tuple[bytes, int, bytes]":
    """Return the marks of the format, the number of its first line, and any header or label."""
    marks = heading = b""
    first = number = 0
    has_header = False
    for number, text, starts in unquoted(lines):
        line = squeeze(text) if starts else b""
        if line[:4] in _OTHER_FORMATS:
            raise ValueError("it is macrocell, MCell, RTF or a web page")
        if is_header(line):
            marks, first, heading, has_header = RUN_MARKS, number, line, True
        elif has_header:
            if line[:1] != b"#" and (b"$" in line or b"!" in line or marks_of(text)):
                break
        elif is_label(line):
            if heading and marks:  # a second pattern
                break
            may_be_empty = line == b"#life1.06" and not marks
            marks = PAIR_MARKS if may_be_empty else ROW_MARKS if find_caption(line) else b""
            first, heading = number, line
        elif line and not marks:
            marks = marks_of(text)
            first = first or (number if marks else 0)
            if marks and heading and not line.strip(ROW_MARKS + b"$!"):  # "O.$.O" has a slip in it
                marks = ROW_MARKS
        elif marks == RUN_MARKS and is_made_of(text.strip(), b".O*"):  # so had the first row
            marks = ROW_MARKS
    return (marks, first, heading) if marks else (ROW_MARKS, number + 1, b"")


def unquoted(
    lines: "Iterable[tuple[bytes, bool]]", first: int = 0
) -> "Iterator[tuple[int, bytes, bool]]":
    """Yield (line number, text, whether it starts the line), without a message's > or fences.

    They count only if they have begun by line `first`, so that none can stand in for a cell.
    """
    number, margin, closer = 0, b"", b""
    for text, starts in lines:
        for mark in _INVISIBLE:
            text = text.replace(mark, b"")
        if starts:
            number += 1
            may_begin = not first or number <= first
            if may_begin:
                margin = text[: len(text) - len(text.lstrip(b"> \t"))].rstrip()
            if text.startswith(margin):
                text = text[len(margin) :]
            elif text.strip():
                text = b">" + text  # it is no part of the quotation, and so must not pass for cells
            for opener, ending in _FENCES if may_begin else ():
                if not closer and text.lstrip().lower().startswith(opener):
                    text, closer = text.lstrip()[len(opener) :], ending
        if closer and text.rstrip().lower().endswith(closer):
            text, closer = text.rstrip()[: -len(closer)], b""
        yield number, text, starts
