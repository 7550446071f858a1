"""Two bouncy buttons, whose levels become taps, holds and chords."""

from ledlife.inputs import CHORD, HELD, STUCK, TAP_A, TAP_B, Source
from ledlife.system.memory import drop_init_after_start_up
from ledlife.system.pins import find_pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ledlife.inputs import Events
    from ledlife.system.settings import Settings

WITH_EXTRAS = True  # False on a micro:bit whose settings ask for none

_DEBOUNCE_MS = 15
_HOLD_MS = 600
_CHORD_HOLD_MS = 2000
_STUCK_MS = 4000


class Buttons(Source):
    def __init__(self, events: "Events", settings: "Settings", board: "Settings") -> None:
        drop_init_after_start_up(Buttons)
        from digitalio import DigitalInOut, Pull

        def open_button(key: str) -> "Any":
            for name in (settings.get(key), board[key]):
                if name and name != "-":
                    try:
                        button = DigitalInOut(find_pin(name))
                    except ValueError as error:
                        print(f"LIFE_{key.upper()}: {error}; name a free pin in settings.toml")
                    else:
                        button.switch_to_input(Pull.UP)
                        if WITH_EXTRAS and (key in settings or "is_unlisted" in board):
                            from ledlife.inputs.either_way import EitherWayButton

                            return EitherWayButton(button)
                        return button
            return None

        self._a, self._b = open_button("button_a"), open_button("button_b")
        self.has_buttons = bool(self._a or self._b)
        self._gestures = Gestures(events, self._read())

    def _read(self) -> int:
        a, b = self._a, self._b
        return (TAP_A if a and not a.value else 0) | (TAP_B if b and not b.value else 0)

    def poll(self, elapsed_ms: int) -> None:
        self._gestures.update(self._read(), elapsed_ms)


class Gestures:
    """Makes gestures of readings. A reading has a bit for each button that is down."""

    def __init__(self, events: "Events", buttons: int) -> None:
        drop_init_after_start_up(Gestures)
        self._events = events
        self._reading = self._settled = buttons
        self._down = buttons  # settled, and not stuck
        self._down_all_along = buttons  # since this press began
        self._stuck = self._steady_ms = self._down_ms = 0
        self._has_fired = bool(buttons)  # a press makes one gesture; one from before boot, none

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
            self._fire(down | HELD)
            if self._down_ms >= _STUCK_MS:
                self._stuck |= self._down_all_along
                self._events.put(STUCK | self._down_all_along)
                self._down = self._down_ms = 0
                self._settle(buttons)
        self._reading = buttons

    def _settle(self, buttons: int) -> None:
        self._settled = buttons
        self._stuck &= buttons
        buttons &= ~self._stuck
        if self._down & ~buttons:  # one has come up
            self._fire(self._down)
        if not buttons & self._down:  # one press is over, or a new one begins, or both
            self._has_fired = False
        if not self._has_fired and buttons != self._down:
            self._down_ms = _DEBOUNCE_MS
        still_down = self._down_all_along & self._down & buttons
        self._down_all_along = still_down or buttons
        self._down = buttons

    def _fire(self, gesture: int) -> None:
        if not self._has_fired:
            self._events.put(gesture)
        self._has_fired = True
