"""Tells the format of a pattern file that has no RLE header, from the marks in its lines.

The surest kind of line decides. What stays in doubt is refused.
"""

from ledlife.patterns.header import PAIRS, PICTURE, RLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.patterns.header import Header

# The kinds of line that are less sure than PAIRS, PICTURE and RLE. Prose is of no kind.
_HASHES = 1  # a row that starts with a live cell, or a line drawn across a comment
_DOUBTFUL = 2  # a short title, a damaged row, or RLE as short as "o!"


def judge(words: "list[bytes]", line: bytes) -> int:
    """Return the kind of a line, which is given both as words and without its spaces."""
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
    letters = [byte for byte in line if chr(byte) in "acdefghijklmnpqrstuvwyz"]
    return _DOUBTFUL if has_markup or has_a_row or len(letters) < 2 else 0


def decide(
    header: "Header", firsts: "dict[int, int]", marks: bytes, comments: int, widest: int
) -> None:
    """Settle the format of a file that has no header, and which marks are its cells.

    The other arguments sum up the lines that have a kind, as `survey` says.
    """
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
