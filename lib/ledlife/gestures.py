"""Turns the levels of two bouncy buttons into taps, holds and chords."""

# A reading is 1 for A plus 2 for B. A tap or a chord has the number of its buttons.
TAP_A = 1
TAP_B = 2
CHORD = 3
HOLD_A = 5
HOLD_B = 6
HOLD_CHORD = 7
STUCK = 8  # plus the buttons, which are ignored until they come up
NAMES = (None, "A", "B", "A+B", None, "hold A", "hold B", "A+B")

_HELD = 4
_DEBOUNCE_MS = 15
_HOLD_MS = 600
_CHORD_HOLD_MS = 2000
_STUCK_MS = 4000
_QUEUE_LENGTH = 16


class Gestures:
    """Gestures wait in a queue, so that none is lost while the game is busy."""

    def __init__(self, buttons: int) -> None:
        self._reading = self._settled = buttons
        self._down = buttons  # settled, and not stuck
        self._all_along = buttons  # down since this press began
        self._stuck = self._steady_ms = self._down_ms = 0
        self._spent = bool(buttons)  # this press has had its gesture; one from before boot has none
        self._queue = bytearray(_QUEUE_LENGTH)
        self._waiting = 0

    def update(self, buttons: int, elapsed_ms: int) -> None:
        """Take a reading of the buttons, made `elapsed_ms` after the last one."""
        down = self._down
        if down:
            self._down_ms += elapsed_ms
        # When the game is slow, a short tap may be seen only once. A long gap outlasts any bounce.
        if buttons != self._reading and elapsed_ms < _DEBOUNCE_MS:
            self._steady_ms = 0
        elif buttons != self._settled:
            self._steady_ms += elapsed_ms
            if self._steady_ms >= _DEBOUNCE_MS:
                self._settle(buttons)
        elif down and self._down_ms >= (_CHORD_HOLD_MS if down == CHORD else _HOLD_MS):
            self._fire(down | _HELD)
            if self._down_ms >= _STUCK_MS:
                self._stuck |= self._all_along
                self._spent = False
                self._fire(STUCK | self._all_along)
                self._down = self._down_ms = 0
                self._settle(buttons)
        self._reading = buttons

    def take(self) -> int:
        """Return the oldest gesture that has not been taken, or 0."""
        if not self._waiting:
            return 0
        self._waiting -= 1
        return self._queue[self._waiting]

    def _settle(self, buttons: int) -> None:
        self._settled = buttons
        self._stuck &= buttons
        buttons &= ~self._stuck
        if self._down & ~buttons:  # one has come up
            self._fire(self._down)
        if not buttons & self._down:  # one press is over, or a new one begins, or both
            self._spent = False
        if not self._spent and buttons != self._down:
            self._down_ms = _DEBOUNCE_MS
        self._all_along = self._all_along & self._down & buttons or buttons
        self._down = buttons

    def _fire(self, gesture: int) -> None:
        if not self._spent and self._waiting < _QUEUE_LENGTH:
            for place in range(self._waiting, 0, -1):
                self._queue[place] = self._queue[place - 1]
            self._queue[0] = gesture
            self._waiting += 1
        self._spent = True
