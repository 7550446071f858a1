"""The usual mode: what the buttons do, and running by itself. Time comes in as an argument."""

from ledlife import gestures

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.evolution import Evolution
    from ledlife.settings import Settings
    from ledlife.starts import Starts

_BORDER_MS = 300
_ENDING_MS = 1500
_WHOLE = 1_000_000  # one generation: milliseconds times thousandths of a generation a second
_LONGEST_TICK_MS = 10_000  # which keeps that product within 30 bits


class Player:
    def __init__(
        self, evolution: "Evolution", starts: "Starts", settings: "Settings", has_buttons: bool
    ) -> None:
        self._evolution = evolution
        self._starts = starts
        self._then = settings.get("then", "soup")
        self._idle_limit_ms = 1000 * settings.get("idle", 0)
        self.running: bool = settings.get("autorun", not has_buttons)
        self.speed: int = settings["speed"]  # in thousandths of a generation a second
        self._run = -1  # which of the evolution's runs the next three belong to
        self._progress = 0  # toward the next generation
        self._ending_ms = 0  # how long the ending has been on show, or 0 before it has come
        self._border_ms = 0  # how much longer the border is on show
        self._idle_ms = 0

    def react(self, gesture: int) -> None:
        evolution = self._evolution
        if gesture == gestures.TAP_B:
            self._starts.soup()
        elif gesture == gestures.HOLD_A:
            self.run()
        elif gesture == gestures.HOLD_B:
            self.reset()
        elif gesture == gestures.CHORD:
            self._starts.load_next()
        elif self.running or evolution.steps_left:
            self.pause()
        elif evolution.view.world.is_dead():
            evolution.view.draw_border()  # so that dead does not look like broken
            self._border_ms = _BORDER_MS
        else:
            evolution.advance()

    def tick(self, elapsed_ms: int) -> bool:
        """Let time pass, by one generation at most. Return True when it is time to `move_on`."""
        evolution = self._evolution
        period_ms = evolution.screen.display.period_ms = _WHOLE // self.speed * self.running
        if self._run != evolution.runs:
            self._run = evolution.runs
            self._progress = self._ending_ms = self._border_ms = 0
            elapsed_ms = 0  # it went on making this start, which has yet to be seen
        if self._border_ms > 0:
            self._border_ms -= elapsed_ms
            if self._border_ms <= 0:
                evolution.view.draw()
        if evolution.steps_left:
            evolution.advance()
        elif self.running:
            return self._run_on(min(elapsed_ms, _LONGEST_TICK_MS), period_ms)
        elif self._idle_limit_ms:
            self._idle_ms += elapsed_ms
            if self._idle_ms >= self._idle_limit_ms:
                self.run()
        return False

    def _run_on(self, elapsed_ms: int, period_ms: int) -> bool:
        if self._ending_ms:
            self._ending_ms += elapsed_ms
            if self._ending_ms > max(_ENDING_MS, period_ms - 100):
                self._ending_ms = 1  # if moving on fails, it is tried again as much later
                return True
        self._progress += elapsed_ms * self.speed
        if self._progress >= _WHOLE:
            self._progress = min(self._progress - _WHOLE, _WHOLE - 1)  # a slow board has no debt
            self._evolution.advance()
            if not self._ending_ms and self._then != "stay" and self._evolution.watch.has_ended():
                self._ending_ms = 1
        return False

    def move_on(self) -> None:
        if self._then == "again":
            self._starts.again()
        elif self._then == "soup" or not self._starts.load_next():
            self._starts.soup()

    def rouse(self) -> None:
        """Someone has done something, so the board is not idle."""
        self._idle_ms = 0

    def run(self) -> None:
        if not self.running:
            self.pause()
            self.running = True
            self._evolution.watch.restart()
            self._progress = self._ending_ms = 0

    def pause(self) -> None:
        self.running = False
        if self._evolution.steps_left:
            self._evolution.steps_left = 0
            self._evolution.view.draw()

    def reset(self) -> None:
        """Go back to generation 0, and wait there."""
        self.running = False
        self._starts.again()
