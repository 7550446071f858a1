"""Holds the current of any display under what the supply gives.

The light of each picture is added up before it is sent, and one that would draw too much is dimmed
there and then. That is skipped while even the brightest picture would fit. Here the level only
falls, until the next start. `recovery.py` does better, on boards that have room for it.
"""

from ledlife.displays import Display
from ledlife.system.memory import drop_init_after_start_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ledlife.displays import Dimmable

NEEDED_BY = ("wires", "milliamps")

CALM_MS = 1500  # starts that come closer together may be an animation, whose level must not jump


class CurrentLimit(Display):
    def __init__(self, display: "Dimmable", leds: Display, milliamps: int) -> None:
        """`display` is the `leds`, or a painter before them. They alone may draw `milliamps`."""
        drop_init_after_start_up(CurrentLimit)
        self.width, self.height, self.tile_count = leds.width, leds.height, leds.tile_count
        self.by_columns, self.is_scanned = leds.by_columns, leds.is_scanned
        self.is_colour, self.memory = leds.is_colour, display.memory
        this: Any = self  # these calls go straight to the display, and so cost no time here
        this.show, this.note, this.tint = display.show, display.note, display.tint
        this.scan, this.set_period = display.scan, display.set_period
        this.set_hidden = display.set_hidden
        this.milliamps = leds.milliamps if leds.is_colour else display.milliamps  # tints count
        this._hold = self._hold  # bound once, since that allocates
        self._display, self._has_said = display, False
        self._calm_ms = CALM_MS  # since the last start
        self._room = (milliamps - display.idle_milliamps) * 1000 // display.level_microamps
        self._lowest = self._wanted = self._level = display.top_level(0)
        display.dim(self._lowest)
        self.is_stuck = display.most_light() > self._room  # at its dimmest, for good
        if not self.is_stuck:
            self._want(display.top_level(display.brightness))

    def set_brightness(self, percent: int) -> None:
        level = self._display.top_level(percent)
        if self._level < self._wanted and self._level < level <= self._wanted * 5 // 4:
            self._wanted = level  # it is held lower anyway, and a dial's jitter must not flicker
        elif level != self._wanted and not self.is_stuck:
            self._want(level)
            self._hold()
            self._display.send()

    def tick(self, elapsed_ms: int) -> None:
        if self._calm_ms < CALM_MS:
            self._calm_ms += elapsed_ms
        self._display.tick(elapsed_ms)

    def expect_start(self) -> None:
        if self._level < self._wanted and self._calm_ms >= CALM_MS:
            self._want(self._wanted)
        self._calm_ms = 0
        self._display.expect_start()

    def expect_tints(self, leds: int) -> None:
        if self._level > self._lowest and self._level * leds > self._room:
            self._lower(self._room // leds)
            self._display.send()

    def _want(self, level: int) -> None:
        display = self._display
        self._wanted = self._level = level
        display.dim(level)
        display.safe_light = self._room
        display.guard = self._hold if display.most_light() > self._room else None

    def _hold(self) -> int:
        """Dim the picture that is about to be sent, as far as it must be. Return its light."""
        while True:
            light = self._display.light()
            if light <= self._room or self._level == self._lowest:
                return light
            # Light is nearly in proportion to the level, so this is the answer or just above it.
            self._lower(min(self._level * self._room // light + 1, self._level - 1))

    def _lower(self, level: int) -> None:
        display = self._display
        self._level = max(level, self._lowest)
        display.dim(self._level)
        display.safe_light, display.guard = 0, self._hold
        if not self._has_said:
            self._has_said = True
            print("dimmed to stay within LIFE_MILLIAMPS")
