"""The light that a display gives, and has lately given."""

from collections import deque
from collections.abc import Callable
from functools import cache

from ledlife_sim.board.clock import Clock
from ledlife_sim.picture import DARK, Picture, Size, paint

KEPT_PICTURES = 1000


class Panel:
    can_unplug = False

    def __init__(self, clock: Clock, size: Size) -> None:
        self.clock = clock
        self.size = size
        self.frames_sent = 0
        self.heap_held = 0  # bytes that CircuitPython itself has taken, so far, to drive it
        self._state: object = None
        # Most pictures are never looked at, so each is worked out only when it is wanted.
        self.history: deque[tuple[int, Callable[[], Picture]]] = deque(maxlen=KEPT_PICTURES)
        self.history.append((0, cache(self.darkness)))

    def darkness(self) -> Picture:
        return paint(self.size, lambda x, y: DARK)

    def show(self, state: object, picture: Callable[[], Picture]) -> None:
        """Give light. `state` is all that the picture depends on."""
        if state != self._state:
            self._state = state
            self.history.append((self.clock.us, cache(picture)))

    def glance(self) -> Picture:
        return self.history[-1][1]()

    def is_seen_whole(self, since_us: int) -> bool:
        """Has a whole picture been shown between that time and now?"""
        return True

    def power(self, is_on: bool) -> None:
        """Unplug it, or plug it in again with its memory lost."""
        raise ValueError("this display cannot be unplugged")
