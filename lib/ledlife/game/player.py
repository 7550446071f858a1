"""The usual mode: what the buttons do, and running by itself."""

from ledlife.inputs import CHORD, GESTURE_NAMES, HOLD_A, HOLD_B, STUCK, TAP_B
from ledlife.system.breath import say
from ledlife.system.memory import drop_init_after_start_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ledlife.displays import Display
    from ledlife.game.evolution import Evolution
    from ledlife.game.starts import Starts
    from ledlife.inputs import Event
    from ledlife.picture.view import View
    from ledlife.system.settings import Settings

WITH_EXTRAS = True  # False on a micro:bit whose settings ask for none

_BORDER_MS = 300
_ENDING_MS = 1500
# Progress is counted in milliseconds times the speed, so that it needs no fractions.
_ONE_GENERATION = 1_000_000
_LONGEST_TICK_MS = 10_000  # which keeps that product within 30 bits


class Player:
    _is_held = False

    def __init__(
        self,
        evolution: "Evolution",
        view: "View",
        display: "Display",
        starts: "Starts",
        settings: "Settings",
        has_buttons: bool,
    ) -> None:
        drop_init_after_start_up(Player)
        self._evolution = evolution
        self._view = view
        self._display = display
        self._starts = starts
        self._then = settings.get("then")
        self._idle_limit_ms = 1000 * settings.get("idle", 0)
        self.is_running: bool = settings.get("autorun", not has_buttons)
        self.speed: int = settings["speed"]  # in thousandths of a generation a second
        self._idle_ms = 0
        self._beginnings_seen = 0  # when the evolution's count moves on, the timers below restart
        self._progress = 0  # toward the next generation
        self._since_end_ms: int | None = None
        self._border_ms = 0  # how much longer the border is on show

    def react(self, event: "Event") -> bool:
        if not isinstance(event, int):
            return False
        if event > STUCK:
            say(f"button {GESTURE_NAMES[event - STUCK]} is stuck: check its wiring")
            return True
        self.reset_idle_timer()
        if event == TAP_B:
            self._starts.soup()
        elif event == HOLD_A:
            self.run()
        elif event == HOLD_B:
            self.reset()
        elif event == CHORD:
            self._starts.load_next()
        elif self.is_running or self._evolution.steps_left:  # from here on it is a tap on A
            self.pause()
        elif self._evolution.world.is_dead():
            self._view.show_border()  # so that dead does not look like broken
            self._border_ms = _BORDER_MS
        else:
            self._evolution.advance()
        return True

    def tick(self, elapsed_ms: int) -> bool:
        """Let time pass, by one generation at most."""
        evolution = self._evolution
        period_ms = _ONE_GENERATION // self.speed if self.is_running else 0
        self._display.set_period(period_ms)
        if self._beginnings_seen != evolution.beginnings:
            self._beginnings_seen = evolution.beginnings
            self._progress = self._border_ms = 0
            self._since_end_ms = None
            elapsed_ms = 0  # don't count the time spent making the new world
        if self._is_held:
            self._is_held, elapsed_ms = False, 0
        if self._border_ms > 0:
            self._border_ms -= elapsed_ms
            if self._border_ms <= 0:
                self._view.show_world()
        if evolution.steps_left:
            evolution.advance()
        elif self.is_running:
            self._run_on(min(elapsed_ms, _LONGEST_TICK_MS), period_ms)
        elif self._idle_limit_ms:
            if self._idle_ms >= self._idle_limit_ms:
                self.run()
            self._idle_ms += elapsed_ms  # after the check, so that the editor can always reset it
        return evolution.steps_left > 0

    def _run_on(self, elapsed_ms: int, period_ms: int) -> None:
        if self._since_end_ms is not None:
            self._since_end_ms += elapsed_ms
            # At a low speed the ending stays until just before the next generation would come.
            if self._since_end_ms >= max(_ENDING_MS, period_ms - 100):
                self._since_end_ms = 0  # if moving on fails, it is tried again as much later
                self._move_on()
                return
        self._progress += elapsed_ms * self.speed
        if self._progress >= _ONE_GENERATION:
            # After a delay, catch up by one generation at most. The rest would come in a rush.
            self._progress = min(self._progress - _ONE_GENERATION, _ONE_GENERATION - 1)
            self._evolution.advance()
            # Unless the user has said, a pattern or a drawing stays: it was asked for.
            stays = self._then == "stay" if self._then else self._evolution.name != ""
            if WITH_EXTRAS and stays:
                stays = not (self.at_ending or (self._evolution.name == "text" and not self._then))
            if self._since_end_ms is None and not stays and self._evolution.has_ended():
                self._since_end_ms = 0

    def _move_on(self) -> None:
        if WITH_EXTRAS and self.at_ending:
            self.at_ending()
        elif self._then == "again":
            self._starts.again()
        elif self._then != "pattern" or not self._starts.load_next():
            self._starts.soup()

    def hold(self) -> None:
        """Let no time pass at the next tick."""
        self._is_held = True

    def reset_idle_timer(self) -> None:
        self._idle_ms = 0

    def set_speed(self, speed: int) -> None:
        self.speed = speed

    def run(self) -> None:
        if not self.is_running:
            self._evolution.cancel_steps()
            self._evolution.restart_watch()
            self.is_running = True
            self._progress, self._since_end_ms = 0, None

    def stop_running(self) -> None:
        """Steps that were asked for still come."""
        self.is_running = False

    def pause(self) -> None:
        self.is_running = False
        self._evolution.cancel_steps()

    def reset(self) -> None:
        """Go back to generation 0, and wait there."""
        self.reset_idle_timer()
        self.is_running = False
        self._starts.again()

    if WITH_EXTRAS:
        at_ending: "Callable[[], None] | None" = None  # in place of what LIFE_THEN says

        def at_each_ending(self, act: "Callable[[], None]") -> None:
            self.at_ending = act
