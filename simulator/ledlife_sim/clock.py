"""Virtual time. It passes only when the firmware sleeps or uses a pin, a bus or the serial line.

The firmware's loop never returns, so it runs as a coroutine. When its time is up it stops where it
is, even inside a sleep, and whoever called `run_until` has the machine to themselves.
"""

from collections.abc import Callable

from greenlet import greenlet


class Clock:
    def __init__(self) -> None:
        self.us = 0  # since power-up
        self.sleep_ends = 0
        self.has_idled = False  # the firmware has finished starting, and waited for something
        self._deadline = 0
        self._program = greenlet()
        self._raise_next: BaseException | None = None

    def start(self, program: Callable[[], None]) -> None:
        self._program = greenlet(program)

    @property
    def is_running(self) -> bool:
        return not self._program.dead

    def run_until(self, us: int) -> None:
        """Let the program run. What it raises comes out here."""
        self._deadline = us
        if self.is_running:
            self._program.parent = greenlet.getcurrent()
            self._program.switch()
        if not self.is_running:
            self.us = max(self.us, self._deadline)

    def interrupt(self, error: BaseException) -> None:
        """Raise an error in the program, as soon as it goes on."""
        self._raise_next = error

    def stop(self) -> None:
        self._program.throw()

    def spend(self, us: int) -> None:
        """Let the program take this much time."""
        while us > self._deadline - self.us:
            us -= max(0, self._deadline - self.us)
            self.us = max(self.us, self._deadline)
            assert self._program.parent is not None
            self._program.parent.switch()
            if error := self._raise_next:
                self._raise_next = None
                raise error
        self.us += us

    def sleep(self, us: int) -> None:
        self.sleep_ends = self.us + us
        self.spend(us)
        self.note_idle()

    def note_idle(self) -> None:
        """The first time, end the present run: the first picture is up."""
        if not self.has_idled:
            self.has_idled = True
            self._deadline = self.us
