"""Drawing with two buttons. A moves a blinking cursor, and B changes the cell under it."""

from ledlife import gestures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.evolution import Evolution

# The cursor shows its cell the wrong way round for the short part of each blink. So a live cell
# under it is mostly lit, and a dead one mostly dark.
_BLINK_MS = 500
_WRONG_MS = 150


class Editor:
    def __init__(self, evolution: "Evolution") -> None:
        self._evolution = evolution
        self._view = view = evolution.view
        # The cursor keeps to the LEDs that show cells: all, unless the world is the smaller.
        self._left, self._top = max(0, -view.left), max(0, -view.top)
        width, height = evolution.screen.size
        self._width, self._height = min(width, view.width), min(height, view.height)
        self._place = 0  # in reading order
        self._blink_ms = 0
        self._is_wrong = False
        self._is_open = True
        self._show(True)

    def react(self, gesture: int) -> None:
        if gesture in (gestures.TAP_A, gestures.HOLD_A):
            self._place += 1 if gesture == gestures.TAP_A else self._width
            self._place %= self._width * self._height
            self._blink_ms = 0
            self._show(True)
            return
        if gesture == gestures.TAP_B:
            self._evolution.flip(self._x(), self._y())
        elif gesture == gestures.HOLD_B:
            self._evolution.redraw()
        else:
            self._is_open = False
        self._blink_ms = _WRONG_MS
        self._show(False)

    def tick(self, elapsed_ms: int) -> bool:
        """Blink. Return False once it has been left, or the world has moved on without it."""
        if self._evolution.steps_left or self._evolution.view is not self._view:
            return False
        self._blink_ms = (self._blink_ms + elapsed_ms) % _BLINK_MS
        if self._is_wrong != (self._blink_ms < _WRONG_MS):
            self._show(not self._is_wrong)
        return self._is_open

    def _x(self) -> int:
        return self._left + self._place % self._width

    def _y(self) -> int:
        return self._top + self._place // self._width

    def _show(self, is_wrong: bool) -> None:
        view = self._view
        x, y = view.left + self._x(), view.top + self._y()
        if is_wrong:
            view.flip(x, y)
        view.draw()
        if is_wrong:
            view.flip(x, y)
            view.is_current = False
        self._is_wrong = is_wrong
