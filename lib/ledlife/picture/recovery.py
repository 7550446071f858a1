"""A current limit that brightens again, without flicker.

To follow every picture up and down would flicker. So the level falls at once, but rises only for
a fresh picture with much to spare, or by small steps once many in a row have had that much.

A picture is fresh if it is a start, or the first in a while to come from nowhere, as the test card
does. Scrolling text and a blinking cursor are not. After a fade the level climbs by steps.
"""

from ledlife.picture.current import CALM_MS, CurrentLimit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.displays import Dimmable, Display

NEEDED_BY = ("room",)

_PATIENCE = 64  # pictures: more than the period of any common oscillator or gun
_MOST_PATIENCE = 4096
_JUMPS = 2  # any more in quick succession, and the fresh pictures are taken for an animation
_CLIMB_MS = 20  # for each step of a climb


class RecoveringLimit(CurrentLimit):
    def __init__(self, display: "Dimmable", leds: "Display", milliamps: int) -> None:
        self._pictures = self._peak = self._jumps = self._climb_ms = 0
        self._is_fresh = self._has_faded = self._is_climbing = False
        self._is_start = False  # of the next picture
        self._is_animated = False  # the last picture was no start, and followed from none
        self._shows = display.show, self._show_dimmed  # bound once, since that allocates
        super().__init__(display, leds, milliamps)
        self.set_hidden = self._set_hidden  # type: ignore[method-assign]

    def expect_start(self) -> None:
        self._break_calm()
        self._is_start = self._level < self._wanted
        self._display.expect_start()

    def tick(self, elapsed_ms: int) -> None:
        CurrentLimit.tick(self, elapsed_ms)
        if self._is_climbing:
            self._climb_ms += elapsed_ms
            if self._climb_ms >= _CLIMB_MS:
                self._climb()

    def _set_hidden(self, is_hidden: bool) -> bool:
        """A picture comes back at the level that it had."""
        self._break_calm()
        self._is_fresh = self._is_climbing = False
        self._is_animated = True
        return self._display.set_hidden(is_hidden)

    def _show_dimmed(self, frame: bytearray, follows: bool) -> None:
        """Takes the place of `show` once the level has fallen."""
        self._pictures += 1
        if not follows:
            self._break_calm()
            self._is_fresh = self._is_start or not self._is_animated
            self._has_faded = self._is_climbing = False
        self._is_animated = not (follows or self._is_start)
        self._is_start = False
        self._display.show(frame, follows)

    def _break_calm(self) -> None:
        if self._calm_ms >= CALM_MS:
            self._jumps, self._is_animated = 0, False
        self._calm_ms = 0

    def _want(self, level: int) -> None:
        CurrentLimit._want(self, level)
        self.show = self._shows[0]  # type: ignore[method-assign]
        self._pictures = self._peak = 0
        self._patience = _PATIENCE
        self._has_risen = self._is_fresh = self._is_climbing = False

    def _lower(self, level: int) -> None:
        CurrentLimit._lower(self, level)
        self.show = self._shows[1]  # type: ignore[method-assign]
        if self._has_risen:  # too soon, as it turns out
            self._patience = min(2 * self._patience, _MOST_PATIENCE)
        self._pictures = self._peak = 0
        self._has_risen = self._is_climbing = False

    def _hold(self) -> int:
        light = CurrentLimit._hold(self)
        if self._level < self._wanted and self._rise(light):
            light = CurrentLimit._hold(self)
        self._peak = max(self._peak, light)
        return light

    def _rise(self, light: int) -> bool:
        """Raise the level and return True, if that is due."""
        easy_light = self._room * 3 // 4
        if self._is_fresh and self._display.is_fading:  # the last picture has yet to go
            self._has_faded = True
        elif self._is_fresh:
            self._is_fresh = False
            if 0 < light <= easy_light and self._jumps < _JUMPS:
                self._jumps += 1
                if not self._has_faded:
                    self._want(self._wanted)
                    return True
                self._pictures = self._peak = 0
                self._is_climbing = True
        if self._pictures < self._patience:
            return False
        self._peak = max(self._peak, light)
        if not self._step_up(self._level // 16, easy_light):
            self._pictures = self._peak = 0
            return False
        self._pictures = self._patience - 1  # so the next step is due next time
        self._has_risen = True
        return True

    def _climb(self) -> None:
        self._climb_ms = 0
        self._is_climbing = self._step_up(self._level // 8, self._room)
        if self._is_climbing:
            if self._level == self._wanted:
                self._want(self._wanted)
            self._hold()
            self._display.send()

    def _step_up(self, extra: int, most_light: int) -> bool:
        """Rise by one level and so many more, unless recent pictures would then be too bright."""
        level = min(self._level + 1 + extra, self._wanted)
        peak = self._peak * level // self._level
        if peak > most_light:
            return False
        self._level, self._peak = level, peak
        self._display.dim(level)
        return True
