"""The board, one turn at a time. The game and `Kit` both sit on this.

A turn rests a moment, polls the inputs, which queue their events, and lets the display work. It
returns how much time has passed, for nothing else reads the clock. Between turns, long work calls
`breathe`, which comes back here for the part that cannot wait.
"""

import time

from ledlife.inputs import Events
from ledlife.picture.screen import Screen
from ledlife.system.breath import do_at_each_breath
from ledlife.system.memory import drop_init_after_start_up
from ledlife.system.runtime import ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ledlife.inputs import Source

_TICKS_MASK = 0x1FFFFFFF  # the clock wraps after 2**29 ms, and first about 65 s after power-up
_REST_MS = 4
_REST_SECONDS = 0.004


class Loop:
    """A part that has to be polled adds itself to its `sources`."""

    def __init__(self, folder: str, sources: "Sequence[type[Source]]") -> None:
        """Read the settings in `folder`, and open the display and these kinds of input."""
        drop_init_after_start_up(Loop)
        import board

        from ledlife.system.wiring import open_board  # here, so that nothing holds on to its code

        self.has_room = board.board_id != "microbit_v2"  # for all of the firmware
        self.events = Events()
        self.settings, self._display, self.sources = open_board(folder, sources, self.events)
        self.screen = Screen(self._display, self.settings["rotation"], self.settings["mirror"])
        if not self.settings.get("ring"):  # whose number 1 makes a second
            drop_init_after_start_up(Screen)
        self.has_buttons = any(source.has_buttons for source in self.sources)
        self._polled_at = self._breathed_at = ticks_ms()
        self._elapsed_ms = 0

    def start(self) -> None:
        """Make `breathe` work. Call this after the first picture, which it would only delay."""
        do_at_each_breath(self._breathe)

    def turn(self, is_busy: bool) -> int:
        """Rest, unless there is work to do. Return the milliseconds since the last turn."""
        if not is_busy:
            if self._display.is_scanned:
                time.sleep(0)  # lighting a row is rest enough
            elif (ticks_ms() - self._polled_at) & _TICKS_MASK < _REST_MS:
                time.sleep(_REST_SECONDS)  # but not after slow work, when more may be due
            self._breathed_at = -1  # a breath is due, even within the same millisecond
        self._breathe()
        elapsed_ms, self._elapsed_ms = self._elapsed_ms, 0
        self._display.tick(elapsed_ms)
        for source in self.sources:
            source.tick(elapsed_ms)
        return elapsed_ms

    def _breathe(self) -> None:
        """Poll the inputs and light a row of LEDs, unless that was done in this millisecond."""
        now = ticks_ms()
        if now != self._breathed_at:
            elapsed_ms = (now - self._polled_at) & _TICKS_MASK
            self._polled_at = now
            self._elapsed_ms += elapsed_ms
            for source in self.sources:
                source.poll(elapsed_ms)
            self._display.scan()
            self._breathed_at = ticks_ms()
