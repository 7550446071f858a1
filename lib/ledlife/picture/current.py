"""Holds the current of any display under what the supply gives.

The light of each picture is added up before it is sent, and one that would draw too much is dimmed
there and then. That is skipped while even the brightest picture would fit.

To follow every picture up and down would flicker. So the level falls at once, but rises only for
a fresh picture with much to spare, or by small steps once many in a row have had that much.
"""

from ledlife.displays import Display
from ledlife.system.memory import drop_init_after_start_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ledlife.displays import Dimmable

NEEDED_BY = ("wires", "milliamps")

_PATIENCE = 64  # pictures: more than the period of any common oscillator or gun
_MOST_PATIENCE = 4096
_JUMPS = 2  # any more in quick succession, and the fresh pictures are taken for an animation
_CALM_MS = 1500  # so long without a fresh picture ends such a succession


class CurrentLimit(Display):
    def __init__(self, display: "Dimmable", milliamps: int, is_colour: bool) -> None:
        """`milliamps` is what the display alone may draw."""
        drop_init_after_start_up(CurrentLimit)
        self.width, self.height, self.tile_count = display.width, display.height, display.tile_count
        self.by_columns, self.is_scanned = display.by_columns, display.is_scanned
        self.memory, self.idle_milliamps = display.memory, display.idle_milliamps
        self.level_microamps = display.level_microamps
        this: Any = self  # these calls go straight to the display, and so cost no time here
        this.note, this.tint, this.scan = display.note, display.tint, display.scan
        this.set_period, this.set_hidden = display.set_period, display.set_hidden
        this.expect_start = display.expect_start
        self._display, self._milliamps, self.is_colour = display, milliamps, is_colour
        self._room = (milliamps - self.idle_milliamps) * 1000 // self.level_microamps  # for light
        self._guard = self._hold  # bound once, since that allocates
        self._lowest = display.top_level(0)
        self._level = level = display.top_level(display.brightness)
        self._tinted = self._jumps = self._calm_ms = 0
        self._has_said = self._stays_dimmest = False
        display.dim(self._lowest)
        if display.most_light() > self._room:
            self._stays_dimmest = True
            self._level = self._wanted = self._lowest
            print(
                f"the display stays at its dimmest: even so it can draw over {milliamps} mA. "
                "Give it a larger supply, and name that in LIFE_MILLIAMPS"
            )
        else:
            self._want(level)

    def set_brightness(self, percent: int) -> None:
        level = self._display.top_level(percent)
        if level != self._wanted and not self._stays_dimmest:
            self._want(level)
            self._hold()
            self._display.send()

    def show(self, frame: bytearray, follows: bool) -> None:
        self._tinted = 0
        if self._level < self._wanted:
            self._pictures += 1
            self._is_fresh = self._is_fresh or not follows
        if not follows:
            self._calm_ms = 0
        self._display.show(frame, follows)

    def expect_tints(self, leds: int) -> None:
        level = max(self._room // leds, self._lowest)
        if level < self._level:
            self._lower(level)
            self._display.send()
        self._tinted = leds

    def light(self) -> int:
        return self._tinted * self._level or self._display.light()

    def tick(self, elapsed_ms: int) -> None:
        if self._jumps:
            self._calm_ms += elapsed_ms
            if self._calm_ms >= _CALM_MS:
                self._jumps = 0
        self._display.tick(elapsed_ms)

    def _want(self, level: int) -> None:
        self._wanted = level
        self._dim(level)
        self._display.guard = self._guard if self._display.most_light() > self._room else None
        self._tinted = self._pictures = self._peak = 0
        self._patience = _PATIENCE
        self._has_risen = self._is_fresh = False

    def _hold(self) -> None:
        """Give the picture that is about to be sent its level."""
        display, room = self._display, self._room
        light = display.light()
        if self._level < self._wanted and self._rise(light):
            light = display.light()
        while light > room and self._level > self._lowest:
            # Light is nearly in proportion to the level, so this is the answer or just above it.
            level = min(self._level * room // light + 1, self._level - 1)
            self._lower(max(level, self._lowest))
            light = display.light()
        if light > self._peak:
            self._peak = light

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
        # The next step is due with the next picture.
        self._pictures, self._peak = self._patience - 1, peak
        self._has_risen = True
        self._dim(level)
        return True

    def _lower(self, level: int) -> None:
        self._dim(level)
        self._display.guard = self._guard
        if self._has_risen:  # too soon, as it turns out
            self._patience = min(2 * self._patience, _MOST_PATIENCE)
        self._pictures = self._peak = 0
        self._has_risen = False
        if not self._has_said:
            self._has_said = True
            print(
                "dimmed to draw under", self._milliamps, "mA: LIFE_MILLIAMPS names a larger supply"
            )

    def _dim(self, level: int) -> None:
        self._level = level
        self._display.dim(level)
