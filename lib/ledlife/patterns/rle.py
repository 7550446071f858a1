"""The lines of an RLE, from its header to what follows its "!"."""

from ledlife.patterns.header import find_size
from ledlife.patterns.marks import DIGITS, RUN_MARKS, is_made_of, is_name, marks_of, quote, squeeze
from ledlife.patterns.runs import CUT_SHORT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.patterns.reader import TolerantPattern

# The live marks and the dead ones. Of Golly's extra states the odd are alive, but the sixth, F,
# kills its neighbours, and so no B/S rule can play it.
_STATES = {
    b"": ("oaxyz*", "b."),
    b"history": ("aceo*", "bd."),
    b"super": ("acegikmoqsuw*", "bdhjlnprtvx."),
}


class Rle:
    _reach = 0  # of the longest row
    _bullet = b""  # what stands in front of the header
    _used = b""  # the marks so far

    def __init__(self, pattern: "TolerantPattern") -> None:
        self._pattern = pattern

    def read_header(self, text: bytes) -> None:
        pattern, line = self._pattern, squeeze(text)
        title, pattern.size, fields = find_size(line) or (b"", pattern.size, line)
        pattern.header.size, self._bullet = pattern.size, title.strip(DIGITS)
        pattern.header.read_fields(fields)
        if title[:4] == b"rule":
            pattern.header.read_fields(title)
        else:
            pattern.read_remark(text)

    def read_line(self, text: bytes) -> None:
        pattern, text = self._pattern, text.strip()
        if text and not pattern.ended:
            if self._bullet and squeeze(text).lstrip(DIGITS).startswith(self._bullet):
                raise ValueError(f"it starts with {quote(self._bullet)}, like the header's line")
            pattern.has_cells, self._bullet = True, b""
            end = text.find(b"!") + 1 or len(text)
            self.read_runs(text[:end])
            text = text[end:].lstrip(b"! ")
        runs = text.split(b"!")[0]
        has_own_marks = is_made_of(squeeze(runs), self._used + b"bo") and not is_name(runs)
        if (b"$" in runs or runs != text) and (has_own_marks or marks_of(text) == RUN_MARKS):
            raise ValueError("there are more cells after the '!'")
        pattern.read_remark(text)

    def read_runs(self, runs: bytes) -> None:
        pattern, states = self._pattern, self._pattern.header.states
        pattern.alive, pattern.dead = _STATES[states]
        used = self._used = bytes(set(self._used + runs.lower()))
        if states and (b"f" in used or b"p" in runs):  # "pA" is one state, and not two
            raise ValueError("it has a state, F or one past X, that no two-state rule can play")
        for marks in () if states else ((b"b", b"."), (b"o", b"a", b"*")):
            found = [quote(mark) for mark in marks if mark in used]
            if len(found) > 1:  # so one of them is no cell
                raise ValueError(f"it has both {found[0]} and {found[1]}: use b and o")
        for index, row in enumerate(runs.split(b"$")):
            pattern.read_runs(b"$" + row if index else row)
            self._reach = max(self._reach, pattern.x)

    def check_whole(self, is_line_ended: bool) -> None:
        """With no "!", the last row must be there, and some row must reach the declared width."""
        pattern = self._pattern
        width, height = pattern.size
        rows = max(pattern.y, pattern.top + pattern.height)
        is_short = self._reach < width or rows < (height or max(2, pattern.y + 1))
        if not pattern.ended and (pattern.count or is_short or not is_line_ended):
            raise ValueError(CUT_SHORT)
