"""Looks through a pattern file for its format, and for the line at which the pattern starts.

An RLE's header decides, and else a label such as "#Life 1.06": all above them is a title. With
neither, the surest kind of line decides. `reader` then holds every line to that choice, so a wrong
one ends in a refusal.
"""

from ledlife.patterns.header import find_caption, find_size
from ledlife.patterns.marks import PAIR_MARKS, ROW_MARKS, RUN_MARKS, is_made_of, is_runs, squeeze

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

# The kinds of line, from the least sure. The last three are also the formats.
_SHORT_RLE = 1  # "o!", which may be a word
_HASHES = 2  # a row of a picture in # and ., or a line drawn across a comment
PAIRS = 3  # Life 1.06
PICTURE = 4  # plaintext or Life 1.05
RLE = 5

MARKS = {PAIRS: PAIR_MARKS, PICTURE: ROW_MARKS, RLE: RUN_MARKS}

_OTHER_FORMATS = b"[m2]", b"{\\rt", b"<!do", b"<htm"
_INVISIBLE = b"\x1a", b"\xe2\x80\x8b", b"\xef\xbb\xbf"  # DOS's end of file, and two spaces
_FENCES = (b"[code]", b"[/code]"), (b"```", b"```"), (b"`", b"`")


def is_label(line: bytes) -> bool:
    return line[:6] in (b"#life1", b"!name:") or bool(find_caption(line))


def kind_of(text: bytes, line: bytes) -> int:
    """Return the kind of a line, which is given also squeezed, or 0 if it is of none."""
    if is_made_of(line, b"#.") and b"#" in line:
        return _HASHES
    if is_made_of(line, b".o*x"):
        return PICTURE
    if is_made_of(line, PAIR_MARKS):
        return PAIRS if len(text.replace(b",", b" ").split()) == 2 else 0
    is_word = line.split(b"!")[0].isalpha() and len(line) < 20
    if is_runs(line):
        return _SHORT_RLE if is_word else RLE
    return RLE if is_made_of(line, b"0123456789bo") and not is_word else 0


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


class Survey:
    format = 0
    first = 0  # the number of the header's line, or else the label's, or else the first cells'
    has_header = False
    label = b""
    alive, dead = "o*x", "."  # in a picture

    def __init__(self, lines: "Iterable[tuple[bytes, bool]]") -> None:
        self._firsts: dict[int, int] = {}  # for each kind, the number of its first line
        self._samples: dict[int, set[bytes]] = {}  # and two lines that differ, if there are two
        self._marks: dict[int, bytes] = {}  # and all its marks, in their own letter case
        self._spaces: dict[int, int] = {}  # and how many spaces each of its lines has, or else 0
        self._numbers: set[bytes] = set()  # up to three that differ, from the pairs
        self._dotted = b""  # the marks of the rows that have dots
        self._word = 0, b""  # the number and the marks of a row such as "xoxo", which has none
        self._widest = number = kind = 0
        self._has_comment = self._has_ruler = had_cells = False
        for number, text, starts in unquoted(lines):
            line = squeeze(text)
            if not starts and kind in (_HASHES, PICTURE) and is_made_of(line, ROW_MARKS):
                # This is the rest of a long row.
                self._note(kind_of(text, line) or kind, number, text, line)
            elif starts:
                kind = 0
            if not (starts and line):
                continue
            if line[:4] in _OTHER_FORMATS or line[:6] == b"#mcell":
                raise ValueError("it is macrocell, MCell, RTF or a web page: use ledlife flash")
            if line[:1] not in b"#!" and find_size(line):
                self.format, self.first, self.has_header = RLE, number, True
            elif self.has_header:
                if line[:1] != b"#" and (b"$" in line or b"!" in line or kind_of(text, line)):
                    break
            elif is_label(line):
                if self.label and self._firsts:  # a second pattern
                    break
                had_cells = bool(self._firsts)
                self.label, self.first, self._firsts, self._marks = line, number, {}, {}
            elif kind := kind_of(text, line):
                self._note(kind, number, text, line)
            elif line[:1] == b"#":
                self._has_comment = True
        if self.label == b"#life1.06" and not (self.has_header or had_cells):
            self.format = PAIRS  # it may have no cells at all
        elif self._firsts and not self.has_header:
            self._decide()
        elif not self.has_header:  # the reader will name any line that is not prose
            self.format, self.first, self.label = PICTURE, number + 1, b""

    def _note(self, kind: int, number: int, text: bytes, line: bytes) -> None:
        if self._has_comment and not self._firsts and is_made_of(line, b"#"):
            self._has_ruler = True  # or else a row of live cells
        self._firsts[kind] = self._firsts.get(kind, number)
        self._marks[kind] = bytes(set(self._marks.get(kind, b"") + b"".join(text.split())))
        self._widest = max(self._widest, len(line))
        samples = self._samples[kind] = self._samples.get(kind, set())
        if len(samples) < 2:
            samples.add(text.rstrip())
        spaces = text.count(b" ") if len(text.split()) == len(line) else 0  # if no marks touch
        self._spaces[kind] = spaces if self._spaces.get(kind, spaces) == spaces else 0
        if kind == PICTURE and b"." in line:
            self._dotted = bytes(set(self._dotted + text.strip()))
        elif kind == PICTURE and b"x" in line and b"o" in line:
            self._word = number, bytes(set(text.strip()))
        if kind == PAIRS and len(self._numbers) < 3:
            self._numbers.update(text.replace(b",", b" ").split())

    def _decide(self) -> None:
        kind = max(self._firsts)
        if kind == RLE and PICTURE in self._firsts and b"." in self._marks[PICTURE]:
            kind = PICTURE  # with a stray $ or !
        first, marks = self._firsts[kind], self._marks[kind]
        self.format = {_SHORT_RLE: RLE, _HASHES: PICTURE}.get(kind, kind)
        # Under a label, "O.$.O" is a row with a slip in it.
        is_slip = PICTURE in self._firsts or not marks.lower().strip(b".o*x$!")
        is_in_doubt = self.format == RLE and bool(self.label) and is_slip
        if kind == PAIRS and self.label[:1] != b"#":  # or are the numbers a picture's marks?
            has_one_mark = len(self._numbers) == 1 or len(marks.replace(b",", b"")) == 1
            is_in_doubt = has_one_mark or self._numbers == {b"0", b"1"}
        elif self.format == PICTURE:
            if _HASHES in self._firsts and not marks.strip(b"#.") and self.label[:1] != b"#":
                self.alive, marks = "#", marks + self._marks[_HASHES]
                first = min(first, self._firsts[_HASHES])
                is_in_doubt = self._has_ruler
            elif b"." not in marks and not self.label:
                is_in_doubt = _HASHES in self._firsts  # which may be the dead cells
            if b"." not in marks:
                self.dead = " "
                is_in_doubt = is_in_doubt or self._are_spaces_in_doubt(kind, marks)
            elif self._word[0] and not set(self._word[1]) & set(self._dotted):
                first, is_in_doubt = self._word[0], True
        if is_in_doubt:
            raise ValueError(f"line {first} can be read two ways: use RLE with a header")
        self.first = self.first or first

    def _are_spaces_in_doubt(self, kind: int, marks: bytes) -> bool:
        """One of two marks may be the dead one, and spaces may stand between cells."""
        if len(set(marks)) > 1:
            return True
        rows, spaces = list(self._samples[kind]), self._spaces[kind]
        if len(rows) == 1:  # "O O O" on every row is stripes, or a solid block
            words = rows[0].split()
            return len(words) == len(b"".join(words)) > 1 and b"  " not in rows[0].strip()
        # A sheet of three columns or more has as many separators in every row.
        return spaces > 1 and self._widest > 1 and not self.label
