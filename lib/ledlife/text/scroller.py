"""Moves lettering leftward across a screen. Each move shifts the frame, and draws one column."""

from ledlife.system.breath import breathe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.picture.view import View
    from ledlife.text.lettering import Lettering

NEEDED_BY = ("text",)

_NARROW = 16  # LEDs; with fewer across, letters are read one at a time and must move slowly
_NARROW_COLUMN_MS = 120
_WIDE_COLUMN_MS = 70
_LEAST_COLUMN_MS = 30


class Scroller:
    """`column` of the lettering is at the screen's left edge. Move it on every `column_ms`."""

    def __init__(self, view: "View", lettering: "Lettering", column: int) -> None:
        self._view, self._screen, self._lettering = view, view.screen, lettering
        self._width, self._height = self._screen.size
        usual_ms = _NARROW_COLUMN_MS if self._width < _NARROW else _WIDE_COLUMN_MS
        self.column_ms = max(usual_ms // lettering.lines[0].scale, _LEAST_COLUMN_MS)
        self._frame, self._kept = self._screen.blank(), self._screen.blank()
        for y in range(self._height):  # all but the leftmost column is kept in a move
            self._screen.light(self._kept, 0, y)
        for index in range(len(self._kept)):
            self._kept[index] ^= 0xFF
        self._light = self._light_cell  # a bound method is made anew at each mention
        self.go_to(column)

    def go_to(self, column: int) -> None:
        """Draw the frame afresh, and do not show it yet."""
        self.column = column
        for index in range(len(self._frame)):
            self._frame[index] = 0
        self._lettering.draw(self._light, column, column + self._width)

    def move_on(self) -> None:
        """Show the next frame. This allocates nothing."""
        flips_x, _, is_swapped = self._screen.orientation
        distance = 8 * self._screen.stride if is_swapped else 1
        _shift(self._frame, self._kept, distance, not flips_x)
        self.column += 1
        self._lettering.draw(self._light, self.column + self._width - 1, self.column + self._width)
        self._view.cover(self._frame)

    def _light_cell(self, x: int, y: int) -> None:
        self._screen.light(self._frame, x - self.column, y)


def _shift(frame: bytearray, kept: bytearray, bits: int, toward_start: bool) -> None:
    """Move the `kept` pixels of a frame by one bit, or by whole bytes. The rest go dark."""
    step, count = bits // 8 or 1, len(frame)
    for place in range(count):
        index = place if toward_start else count - 1 - place
        after = index + step if toward_start else index - step
        coming = frame[after] & kept[after] if 0 <= after < count else 0
        if bits > 1:
            frame[index] = coming
        elif toward_start:
            frame[index] = (frame[index] & kept[index]) << 1 & 0xFF | coming >> 7
        else:
            frame[index] = (frame[index] & kept[index]) >> 1 | coming << 7 & 0xFF
    breathe()
