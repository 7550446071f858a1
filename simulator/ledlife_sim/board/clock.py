"""Virtual time. It passes only when the firmware sleeps or uses a pin, a bus or the serial line.

The firmware's loop never returns, so it runs as a coroutine. When its time is up it stops where it
is, even inside a sleep, and whoever called `run_until` has the machine to themselves.
"""

from collections.abc import Callable

from ledlife_sim.board.coroutine import Coroutine

_POLLS_AT_FULL_SPEED = 1000
_BUSY_POLL_US = 50  # about what a board takes for one turn of a small loop
_LONGEST_REST_US = 4000  # the firmware's loop sleeps no longer than this


class Clock:
    def __init__(self) -> None:
        self.us = 0  # since power-up
        self.has_idled = False  # the firmware has finished starting, and waited for something
        self.hurries_polls = False
        self.busy_poll_us = _BUSY_POLL_US
        self.polls = 0  # since the last sleep
        self._deadline = 0
        self._program: Coroutine | None = None
        self._raise_next: BaseException | None = None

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
        if not self.is_running:
            self.us = max(self.us, self._deadline)

    def interrupt(self, error: BaseException) -> None:
        """Raise an error in the program, as soon as it goes on."""
        self._raise_next = error

    def stop(self) -> None:
        if self._program:
            self._program.stop()

    def spend(self, us: int) -> None:
        """Let the program take this much time."""
        while us > self._deadline - self.us:
            us -= max(0, self._deadline - self.us)
            self.us = max(self.us, self._deadline)
            assert self._program
            self._program.pause()
            if error := self._raise_next:
                self._raise_next = None
                raise error
        self.us += us

    def poll(self, us: int) -> None:
        """Spend the time of something that a loop may do for ever, such as reading a pin.

        Computing is free, so a loop that never sleeps would turn far more often than on a board,
        and its test would crawl. After a while each poll therefore stands for a whole turn.
        """
        self.polls += 1
        if self.hurries_polls and self.polls > _POLLS_AT_FULL_SPEED:
            us = max(us, self.busy_poll_us)
        self.spend(us)

    def sleep(self, us: int) -> None:
        self.polls, self.busy_poll_us = 0, _BUSY_POLL_US
        if us > _LONGEST_REST_US:  # a program's own sleep, which power-up must not use up
            self.note_idle()
        self.spend(us)
        self.note_idle()

    def note_idle(self) -> None:
        """The first time, end `run_until` early: a program that idles has its first picture up."""
        if not self.has_idled:
            self.has_idled = True
            self._deadline = self.us
