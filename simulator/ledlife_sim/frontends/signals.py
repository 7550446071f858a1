"""Lets a signal end the play between two frames. An exception could strike inside the firmware."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def handling(handler: Callable[[int, object], None], *names: str) -> Iterator[None]:
    """Handle those of the named signals that this system has, for a while."""
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, previous in before.items():
            signal.signal(number, previous)


@contextmanager
def ending_by(finish: Callable[[], None]) -> Iterator[None]:
    """Call `finish` on a signal to stop, and afterwards exit with that signal's status."""
    caught: list[int] = []

    def catch(number: int, _frame: object) -> None:
        caught.append(number)
        finish()

    try:
        with handling(catch, "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"):
            yield
    finally:
        if caught and caught[-1] != signal.SIGINT:
            raise SystemExit(128 + caught[-1])
