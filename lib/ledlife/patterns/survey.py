"""Looks through a pattern file for its format, its rule and the lines that hold its cells.

The strongest evidence decides. An RLE's header wins over all that is above it, and so does a label
such as "#Life 1.06". Beyond that it is for `marks` to say.
"""

from ledlife.patterns.header import PAIRS, Header, parse_pair, tidy
from ledlife.patterns.marks import decide, judge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def survey(lines: "Iterable[tuple[bytes, bool]]") -> Header:
    header = Header()
    firsts: dict[int, int] = {}  # for each kind, the number of its first line
    marks = b""  # what those lines are made of
    rule = None
    number = comments = widest = 0  # `widest` is the length of the longest of those lines
    for text, starts in lines:
        if starts:
            number += 1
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
            if line[:1] == b"#":
                comments += 1
            if words[0].rstrip(b"bs/012345678") == b"#r" and (len(words) == 2 or b"/" in line):
                rule = line[2:]
        elif header.read_size(line) or b"rule=" in line:  # a header may be broken in two
            header.first = number + 1
            if b"rule=" in line or b"rule" in line.split(b"x=")[-1]:
                rule = line.split(b"rule")[-1].lstrip(b"=:")
        elif header.format:
            if b"$" in line or b"!" in line:
                break
        else:
            if kind := judge(words, line):
                firsts[kind] = firsts.get(kind, number)
                header.last, widest = number, max(widest, len(line))
                marks = bytes(set(marks + line))
    if rule is not None:
        header.read_rule(rule)
    if not header.format:
        decide(header, firsts, marks, comments, widest)
    return header
