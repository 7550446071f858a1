"""Looks through a pattern file for its format, its rule and the lines that hold its cells.

The strongest evidence decides. An RLE's header wins over all that is above it, and so does a label
such as "#Life 1.06". Otherwise the surest kind of line does. What stays in doubt is refused.
"""

from ledlife.patterns.header import PAIRS, PICTURE, RLE, Header, parse_pair, tidy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

# The kinds of line that are less sure than PAIRS, PICTURE and RLE. Prose is of no kind.
_HASHES = 1  # a row that starts with a live cell, or a line drawn across a comment
_DOUBTFUL = 2  # a short title, a damaged row, or RLE as short as "o!"


def survey(lines: "Iterable[tuple[bytes, bool]]") -> Header:
    header = Header()
    firsts: dict[int, int] = {}  # for each kind, the number of its first line
    marks = b""  # what those lines are made of
    rule = None
    number = comments = widest = 0
    for text, starts in lines:
        number += starts
        words = tidy(text).split()
        if not (starts and words):
            continue
        line = b"".join(words)
        if line[:4] in (b"[m2]", b"#mce", b"{\\rt", b"<!do", b"<htm"):
            raise ValueError("it is macrocell, MCell, RTF or a web page: use ledlife flash")
        if line[:6] in (b"#life1", b"!name:"):
            if header.label and marks:  # a second pattern
                break
            header.label, firsts, marks = line, {}, b""
            if line == b"#life1.06":  # which may have no cells at all
                firsts[PAIRS] = number
        elif line[:10] == b"#cxrlepos=":
            header.corner = parse_pair(line[10:].split(b"g")[0])
        elif line[:1] == b"!" or (line[:1] == b"#" and line.strip(b"#.")):
            comments += line[:1] == b"#"
            if words[0] == b"#r" and (len(words) == 2 or b"/" in line):
                rule = line[2:]
        elif header.read_size(line) or b"rule=" in line:  # a header may be broken in two
            header.first = number + 1
            if b"rule" in line.split(b"x=")[-1]:
                rule = line.split(b"rule")[-1].lstrip(b"=:")
        elif header.format:
            if b"$" in line or b"!" in line:
                break
        elif kind := _judge(words, line):
            firsts[kind] = firsts.get(kind, number)
            header.last, widest = number, max(widest, len(line))
            marks = bytes(set(marks + line))
    if rule is not None:
        header.read_rule(rule)
    if not header.format:
        _decide(header, firsts, marks, comments, widest)
    return header


def _judge(words: "list[bytes]", line: bytes) -> int:
    if line[:1] == b"#":
        return _HASHES
    if len(words) == 2 and not line.strip(b"+-,0123456789"):
        return PAIRS
    if not line.strip(b".o*x#"):
        return PICTURE
    cells = line.split(b"!")[0]
    if b"$" in cells or not cells.strip(b"0123456789bo"):
        return _DOUBTFUL if cells.isdigit() or (cells.isalpha() and len(cells) < 20) else RLE
    has_markup = any(tag in line for tag in b"[/ [quote </ <p <br &n".split())
    has_a_row = any(word[1:] and not word.strip(b".o") for word in words)
    letters = sum(chr(byte) in "acdefghijklmnpqrstuvwyz" for byte in line)
    return _DOUBTFUL if has_markup or has_a_row or letters < 2 else 0


def _decide(
    header: Header, firsts: "dict[int, int]", marks: bytes, comments: int, widest: int
) -> None:
    """Settle the format of a file that has no header, and which marks are its cells."""
    if not firsts:
        raise ValueError("it is empty, or has only comments or prose")
    kind = max(firsts)
    first = firsts[kind]
    is_sure = all(number >= first or other == _HASHES for other, number in firsts.items())
    if kind < PAIRS:
        kind = RLE if b"!" in marks else PICTURE
    if kind == PICTURE:
        header.alive, header.dead = "ox*", "." if b"." in marks else " "
        if b"#" in marks and not marks.strip(b"#."):
            header.alive = "#"
            first = min(firsts.values())
            is_sure = not comments or first != firsts.get(_HASHES)
    if marks in b"x#" and widest == 1 and first == header.last:  # the start of "x = 3" or of "#C"
        raise ValueError("it is cut short")
    may_be_a_grid = widest == 2 and not marks.strip(b"01") and header.label[:1] != b"#"
    if (kind == PAIRS and may_be_a_grid) or not is_sure:
        raise ValueError(f"line {min(firsts.values())} can be read two ways: use RLE with a header")
    header.format, header.first = kind, first
