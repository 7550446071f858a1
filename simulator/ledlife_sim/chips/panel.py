"""The light that a display gives and the current that it draws, now and lately."""

from collections import deque
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from ledlife_sim.board.clock import Clock
from ledlife_sim.picture import DARK, Picture, paint

if TYPE_CHECKING:
    from ledlife_sim.chips.model import Setup

KEPT_PICTURES = 1000


class Panel:
    can_unplug = False

    def __init__(self, clock: Clock, setup: "Setup") -> None:
        self.clock = clock
        self.setup = setup
        self.size = setup.size
        self.frames_sent = 0
        self.heap_held = 0  # bytes that CircuitPython itself has taken, so far, to drive it
        self.milliamps = setup.milliamps(light=0)  # now, averaged over its scan
        self._earlier_peak, self._drawn_since_us = 0.0, 0
        self._rotation, self._is_mirrored = 0, False
        self._state: object = None
        # Most pictures are never looked at, so each is worked out only when it is wanted.
        self.history: deque[tuple[int, Callable[[], Picture]]] = deque(maxlen=KEPT_PICTURES)
        self.history.append((0, cache(lambda: self.as_mounted(self.darkness()))))

    @property
    def peak_milliamps(self) -> float:
        """The most that it has drawn, however briefly, since power-up or `forget_peak`."""
        return max(self._earlier_peak, self.milliamps)

    def forget_peak(self) -> None:
        self._earlier_peak = 0.0

    def mount(self, rotation: int, is_mirrored: bool) -> None:
        """Hang it so that it takes this LIFE_ROTATION and LIFE_MIRROR to look upright."""
        self._rotation, self._is_mirrored = rotation, is_mirrored

    def as_mounted(self, picture: Picture) -> Picture:
        picture = picture.turned(-self._rotation)
        return picture.mirrored() if self._is_mirrored else picture

    def darkness(self) -> Picture:
        return paint(self.size, lambda x, y: DARK)

    def show(
        self, state: object, picture: Callable[[], Picture], light: Callable[[], float]
    ) -> None:
        """Give light. `state` is all that it depends on, and `light` is as for a `Picture`."""
        if state != self._state:
            self._state = state
            self.history.append((self.clock.us, cache(lambda: self.as_mounted(picture()))))
            if self.clock.us > self._drawn_since_us:  # what lasts no time draws nothing
                self._earlier_peak = self.peak_milliamps
            self.milliamps, self._drawn_since_us = self.setup.milliamps(light()), self.clock.us

    def glance(self) -> Picture:
        return self.history[-1][1]()

    def is_seen_whole(self, since_us: int) -> bool:
        """Has a whole picture been shown between that time and now?"""
        return True

    def power(self, is_on: bool) -> None:
        """Unplug it, or plug it in again with its memory lost."""
        raise ValueError("this display cannot be unplugged")
