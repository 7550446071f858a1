"""The board, one turn at a time: its clock, buttons, serial line and display.

Nothing else reads the clock. The game and `Kit` both sit on this.
"""

import time

from ledlife.displays import Display
from ledlife.gestures import Gestures
from ledlife.serial_line import SerialLine
from ledlife.view import Screen

try:
    from ledlife.boards import circuitpython as runtime
except ImportError:  # a Raspberry Pi computer has no `supervisor`
    from ledlife.boards import linux as runtime  # type: ignore[no-redef]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from digitalio import DigitalInOut

__all__ = ["Loop", "runtime"]

_TICKS_MASK = 0x1FFFFFFF  # the clock wraps after 2**29 ms, and first about 65 s after power-up
_REST_MS = 4
_REST_SECONDS = 0.004
_PRINT_CHUNK = 12  # a character takes 87 us on the micro:bit's serial line


class Loop:
    def __init__(self, folder: str) -> None:
        # With no display and no buttons as yet, it can breathe, and so hear Ctrl-C as it starts.
        self._display = Display()
        self._buttons: list[DigitalInOut | None] = [None, None]
        self.gestures = Gestures(0)
        self.serial = SerialLine(runtime.read_byte)
        self._read_at = runtime.ticks_ms()
        self._scanned_at = self._elapsed_ms = 0
        self.breathe()
        self._open_board(folder)
        runtime.forget_start_up()
        self.gestures = Gestures(self._read_buttons())
        self.screen = Screen(
            self._display,
            self.settings["rotation"],
            self.settings["mirror"],
            runtime.spare_memory(),
            self.breathe,
        )

    def _open_board(self, folder: str) -> None:
        # Imported here, so that nothing holds on to code that runs only once.
        from ledlife.boards import wiring
        from ledlife.settings import load_settings

        self.settings = settings = load_settings(folder)
        self.breathe()
        self._display = wiring.open_display(settings)
        if settings.get("native", True):
            try:
                from ledlife import native

                native.install()
            except Exception:  # missing, or refused in one of several ways: bytecode will do
                pass
        self._buttons = [wiring.open_button(key, settings) for key in ("button_a", "button_b")]
        self.has_buttons = any(self._buttons)

    def _read_buttons(self) -> int:
        """Return 1 if A is down, plus 2 if B is."""
        a, b = self._buttons
        return (1 if a and not a.value else 0) + (2 if b and not b.value else 0)

    def turn(self, is_busy: object = False) -> int:
        """Rest, unless there is work to do. Return the milliseconds since the last turn."""
        if not is_busy:
            if self._display.is_scanned:
                time.sleep(0)  # lighting a row is rest enough
            elif runtime.ticks_ms() - self._read_at & _TICKS_MASK < _REST_MS:
                time.sleep(_REST_SECONDS)  # but not after slow work, when more may be due
            self._scanned_at = -1  # so that `breathe` does not pass this turn over
        self.breathe()
        elapsed_ms, self._elapsed_ms = self._elapsed_ms, 0
        self._display.tick(elapsed_ms)
        return elapsed_ms

    def breathe(self) -> None:
        """Keep the buttons, Ctrl-C and the LEDs alive. Long work calls this as often as it can."""
        now = runtime.ticks_ms()
        if now != self._scanned_at:
            elapsed_ms = now - self._read_at & _TICKS_MASK
            self._read_at = now
            self._elapsed_ms += elapsed_ms
            self.gestures.update(self._read_buttons(), elapsed_ms)
            self.serial.poll(elapsed_ms)
            self._display.scan()
            self._scanned_at = runtime.ticks_ms()

    def say(self, line: str) -> None:
        """Print a line in pieces, since `print` waits for the wire."""
        for start in range(0, len(line), _PRINT_CHUNK):
            self.breathe()
            print(line[start : start + _PRINT_CHUNK], end="")
        print()
        self.breathe()
