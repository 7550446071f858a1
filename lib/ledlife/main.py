"""Starts the game, and runs the only loop. Nothing else reads the clock."""

import gc
import random
import time

from ledlife.game import Game
from ledlife.gestures import Gestures
from ledlife.view import Screen

try:
    from ledlife.boards import circuitpython as runtime
except ImportError:  # a Raspberry Pi computer has no `supervisor`
    from ledlife.boards import linux as runtime  # type: ignore[no-redef]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.console import Console
    from ledlife.settings import Settings

_TICKS_MASK = 0x1FFFFFFF  # the clock wraps after 2**29 ms, and first about 65 s after power-up
_REST_SECONDS = 0.004
_CTRL_C = 3
_PRINT_CHUNK = 8  # a character takes 87 us on the micro:bit's serial line
_PATIENCE_MS = 100
_ERROR_PAUSE_SECONDS = 3


def play(folder: str) -> None:
    """Play until Ctrl-C, with the settings and patterns in `folder`."""
    try:
        Loop(folder).run()
    except Exception:
        # CircuitPython prints what escapes. The pause keeps a lasting fault from flooding the port.
        time.sleep(_ERROR_PAUSE_SECONDS)
        runtime.reload_after_error()
        raise


class Loop:
    def __init__(self, folder: str) -> None:
        settings = self._open_board(folder)
        runtime.forget_start_up()
        self._gestures = Gestures(self._read_buttons())
        self._console: Console | None = None
        self._read_at = self._scanned_at = runtime.ticks_ms()
        self._elapsed_ms = self._hurried_ms = 0
        screen = Screen(self._display, settings, runtime.spare_memory(), self.breathe)
        self._game = Game(screen, settings, folder, self.say, random.getrandbits(30))

    def _open_board(self, folder: str) -> "Settings":
        # Imported here, so that nothing holds on to code that runs only once.
        from ledlife.boards import wiring
        from ledlife.settings import load_settings

        settings = load_settings(folder)
        self._display = wiring.open_display(settings)
        self._buttons = [wiring.open_button(key, settings) for key in ("button_a", "button_b")]
        return settings

    def _read_buttons(self) -> int:
        """Return 1 if A is down, plus 2 if B is."""
        a, b = self._buttons
        return (1 if a and not a.value else 0) + (2 if b and not b.value else 0)

    def run(self) -> None:
        game = self._game
        while True:
            if game.steps_left:
                self.breathe()
            else:
                if not self._display.is_scanned:  # scanning takes its own time
                    time.sleep(_REST_SECONDS)
                self._attend()
            elapsed_ms, self._elapsed_ms = self._elapsed_ms, 0
            self._display.tick(elapsed_ms)
            game.tick(elapsed_ms)
            gesture = self._gestures.take()
            try:
                if gesture:
                    game.react(gesture)
                self._listen(elapsed_ms)
            except MemoryError:  # both may have code to load
                print("out of memory")

    def breathe(self) -> None:
        """Keep the buttons and the LEDs alive. Long work calls this as often as it likes."""
        if runtime.ticks_ms() != self._scanned_at:
            self._attend()

    def _attend(self) -> None:
        now = runtime.ticks_ms()
        elapsed_ms = now - self._read_at & _TICKS_MASK
        self._read_at = now
        self._elapsed_ms += elapsed_ms
        self._gestures.update(self._read_buttons(), elapsed_ms)
        self._display.scan()
        self._scanned_at = runtime.ticks_ms()

    def say(self, line: str) -> None:
        """Print a line in pieces, since `print` waits for the wire."""
        for start in range(0, len(line), _PRINT_CHUNK):
            print(line[start : start + _PRINT_CHUNK], end="")
            self.breathe()
        print()

    def _listen(self, elapsed_ms: int) -> None:
        """Pass serial input to the console. A short `step` finishes before the next command."""
        game = self._game
        self._hurried_ms = self._hurried_ms + elapsed_ms if game.steps_left else 0
        while not game.steps_left or self._hurried_ms > _PATIENCE_MS:
            byte = runtime.read_byte()
            if byte < 0:
                break
            if byte == _CTRL_C:  # on the micro:bit, CircuitPython does not look for it
                raise KeyboardInterrupt
            if not self._console:
                gc.collect()  # compiling needs room in long stretches
                from ledlife.console import Console

                self._console = Console(game)
            self._console.receive(byte)
            self.breathe()
        if self._console:
            self._console.tick(elapsed_ms)
