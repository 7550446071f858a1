"""Virtual time. It passes only when the firmware sleeps or uses a pin, a bus or the serial line.

The firmware's loop never returns, so it runs as a coroutine. When its time is up it stops where it
is, even inside a sleep, and whoever called `run_until` has the machine to themselves.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count

from ledlife_sim.board.coroutine import Coroutine

__tracebackhide__ = True  # from pytest's reports

_POLLS_AT_FULL_SPEED = 1000
_BUSY_POLL_US = 50  # about what a board takes for one turn of a small loop
_LONGEST_REST_US = 4000  # the firmware's loop sleeps no longer than this


class Clock:
    def __init__(self) -> None:
        self.us = 0  # since power-up
        self.has_idled = False  # the firmware has finished starting, and waited for something
        self.hurries_polls = False
        self.slept_at_us = 0
        self._polls = 0  # since the last sleep
        self._deadline = 0
        self._program: Coroutine | None = None
        self._raise_next: BaseException | None = None
        self._abandoned_for: Exception | None = None
        self._calls: list[tuple[int, int, Callable[[], None]]] = []  # a heap, by time and order
        self._order = count()

    def start(self, program: Callable[[], None]) -> None:
        self._program = Coroutine(program)

    @property
    def is_running(self) -> bool:
        return self._program is not None and not self._program.has_ended

    def run_until(self, us: int) -> None:
        """Let the program run. What it raises comes out here."""
        self._deadline = us
        if self._program and self.is_running:
            self._program.resume()
        if error := self._abandoned_for:
            self.stop()
            raise error

    def interrupt(self, error: BaseException) -> None:
        """Raise an error in the program, as soon as it goes on."""
        self._raise_next = error

    def abandon(self, error: Exception) -> None:
        """From inside the program: end it in a way that it cannot catch."""
        assert self._program
        self._abandoned_for = error
        self._program.pause()

    def stop(self) -> None:
        """A program that catches even this is never resumed."""
        try:
            if self._program:
                self._program.stop()
        finally:
            self._program = self._abandoned_for = None

    def call_at(self, us: int, action: Callable[[], None]) -> None:
        """Do some of CircuitPython's background work then. What it raises, the program gets."""
        heappush(self._calls, (us, next(self._order), action))

    def cancel_calls(self) -> None:
        self._calls.clear()

    def spend(self, us: int) -> None:
        """Let the program take this much time."""
        calls = self._calls
        if not calls and us <= self._deadline - self.us:  # as nearly always
            self.us += us
            return
        while True:
            is_call_due = calls and calls[0][0] <= min(self.us + us, self._deadline)
            if is_call_due:
                due_us, _, action = heappop(calls)
                us -= self._advance_to(due_us)
                action()
            elif us <= self._deadline - self.us:
                self.us += us
                return
            else:
                us -= self._advance_to(self._deadline)
                self.pause()

    def poll(self, us: int) -> None:
        """Spend the time of something that a loop may do for ever, such as reading a pin.

        Computing is free, so a loop that never sleeps would turn far more often than on a board,
        and its test would crawl. After a while each poll therefore stands for a whole turn.
        """
        if self.hurries_polls:
            self._polls += 1
            if self._polls > _POLLS_AT_FULL_SPEED:
                us = max(us, _BUSY_POLL_US)
        if self._calls or us > self._deadline - self.us:
            self.spend(us)
        else:  # the same, but quicker: this is the simulator's busiest line
            self.us += us

    def sleep(self, us: int) -> None:
        if us > _LONGEST_REST_US:  # a program's own sleep, which power-up must not use up
            self.note_idle()
        self._polls = 0
        self.spend(max(us, _BUSY_POLL_US) if self.hurries_polls else us)
        self.slept_at_us = self.us
        self.note_idle()

    def note_idle(self) -> None:
        """The first time, end `run_until` early: a program that idles has its first picture up."""
        if not self.has_idled:
            self.has_idled = True
            self._deadline = self.us

    def pause(self) -> None:
        """From inside the program: return from `run_until` now."""
        assert self._program
        self._program.pause()
        if error := self._raise_next:
            self._raise_next = None
            raise error

    def _advance_to(self, us: int) -> int:
        """Return how far the clock moved. It never goes back."""
        step = max(0, us - self.us)
        self.us += step
        return step
