"""A screen on the board, such as the CLUE's, on which CircuitPython draws the serial console."""

from collections.abc import Sequence

from ledlife_sim.board.clock import Clock
from ledlife_sim.board.pins import Pin, claim_for_good

_ROWS = 18
_SCROLL_US = 273_000  # as reported from a CLUE, on CircuitPython 5.0


class ScreenDisplay:
    """`board.DISPLAY`."""

    __slots__ = ("auto_refresh", "brightness", "root_group")

    def __init__(self) -> None:
        self.auto_refresh = True
        self.brightness = 1.0
        self.root_group: object = "the console"


class Screen:
    """On a board with no screen it has no pins, and then does nothing."""

    def __init__(self, clock: Clock, pins: Sequence[Pin]) -> None:
        self._clock = clock
        self._pins = list(pins)
        self._lines = 0
        claim_for_good(*pins)
        self.reset()

    def reset(self) -> None:
        self.display = ScreenDisplay()

    def release(self) -> None:
        while self._pins:
            self._pins.pop().release()

    def print(self, text: str) -> None:
        """Once the screen is full, each new line stops the program while all of it is redrawn."""
        self._lines += text.count("\n")
        is_drawn = self._pins and self.display.auto_refresh and self.display.root_group
        if is_drawn and "\n" in text and self._lines > _ROWS:
            self._clock.spend(_SCROLL_US)
