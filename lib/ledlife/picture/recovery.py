"""A current limit that brightens again, without flicker.

To follow every picture up and down would flicker. So the level falls at once, but rises only for
a fresh picture with much to spare, or by small steps once many in a row have had that much.
"""

from ledlife.picture.current import CALM_MS, CurrentLimit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.displays import Dimmable, Display

NEEDED_BY = ("room",)

_PATIENCE = 64  # pictures: more than the period of any common oscillator or gun
_MOST_PATIENCE = 4096
_JUMPS = 2  # any more in quick succession, and the fresh pictures are taken for an animation


class RecoveringLimit(CurrentLimit):
    def __init__(self, display: "Dimmable", leds: "Display", milliamps: int) -> None:
        self._pictures = self._peak = self._jumps = 0
        self._is_fresh = False
        self._shows = display.show, self._show_dimmed  # bound once, since that allocates
        super().__init__(display, leds, milliamps)

    def _show_dimmed(self, frame: bytearray, follows: bool) -> None:
        """Takes the place of `show` once the level has fallen."""
        self._pictures += 1
        if not follows and self._level < self._wanted:
            if self._calm_ms >= CALM_MS:
                self._jumps = 0
            self._is_fresh, self._calm_ms = True, 0
        self._display.show(frame, follows)

    def expect_start(self) -> None:
        self._display.expect_start()

    def _want(self, level: int) -> None:
        CurrentLimit._want(self, level)
        self.show = self._shows[0]  # type: ignore[method-assign]
        self._pictures = self._peak = 0
        self._patience = _PATIENCE
        self._has_risen = self._is_fresh = False

    def _lower(self, level: int) -> None:
        CurrentLimit._lower(self, level)
        self.show = self._shows[1]  # type: ignore[method-assign]
        if self._has_risen:  # too soon, as it turns out
            self._patience = min(2 * self._patience, _MOST_PATIENCE)
        self._pictures = self._peak = 0
        self._has_risen = False

    def _hold(self) -> int:
        light = CurrentLimit._hold(self)
        if self._level < self._wanted and self._rise(light):
            light = CurrentLimit._hold(self)
        self._peak = max(self._peak, light)
        return light

    def _rise(self, light: int) -> bool:
        """Raise the level and return True, if that is due."""
        easy_light = self._room * 3 // 4
        if self._is_fresh and not self._display.is_fading:  # the last picture has now gone
            self._is_fresh = False
            if 0 < light <= easy_light and self._jumps < _JUMPS:
                self._jumps += 1
                self._want(self._wanted)
                return True
        if self._pictures < self._patience:
            return False
        level = min(self._level + self._level // 16 + 1, self._wanted)
        peak = max(self._peak, light) * level // self._level
        if peak > easy_light:
            self._pictures = self._peak = 0
            return False
        self._pictures, self._peak = self._patience - 1, peak  # so the next step is due next time
        self._level, self._has_risen = level, True
        self._display.dim(level)
        return True
