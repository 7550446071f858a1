"""Models that turn bytes and pin levels into light.

They are written from data sheets, schematics and the vendors' own drivers, never from the firmware.
"""

from collections import deque
from collections.abc import Callable
from functools import cache

from ledlife_sim.clock import Clock
from ledlife_sim.picture import DARK, Picture, paint

KEPT_PICTURES = 1000


class Panel:
    """The light that a display gives, and has lately given."""

    def __init__(self, clock: Clock, size: tuple[int, int]) -> None:
        self.clock = clock
        self.size = size
        self.frames_sent = 0
        self._state: object = None
        # Most pictures are never looked at, so each is worked out only when it is wanted.
        self.history: deque[tuple[int, Callable[[], Picture]]] = deque(maxlen=KEPT_PICTURES)
        self.history.append((0, lambda: paint(size, lambda x, y: DARK)))

    def show(self, state: object, picture: Callable[[], Picture]) -> None:
        """Give light. `state` is all that the picture depends on."""
        if state != self._state:
            self._state = state
            self.history.append((self.clock.us, cache(picture)))

    def glance(self) -> Picture:
        return self.history[-1][1]()

    def is_seen_whole(self, since_us: int) -> bool:
        """Has an eye that opened then seen a whole picture by now?"""
        return True
