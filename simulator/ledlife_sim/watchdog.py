"""Stops a program that never waits. Computing takes no virtual time, so it would run for ever."""

import _thread
import signal
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import NoReturn

from ledlife_sim.machine import Machine

PATIENCE_SECONDS = 5.0  # of the processor's time

_CHECK_SECONDS = 0.05
_ALARM = (
    signal.SIGABRT
)  # only simulated, by `interrupt_main`; it is one of the few that Windows has


class EndlessLoopError(Exception):
    """Raised inside the program, so that it comes out as a FirmwareError with the line."""


def stop_endless_loop() -> NoReturn:
    """The advice leaves out `time.sleep`, during which a micro:bit's LEDs are dark."""
    raise EndlessLoopError("this loop never waits: call kit.wait in it, as in kit.wait(100)")


def is_in_program(frame: FrameType | None) -> bool:
    return any(each.f_code.co_filename == "code.py" for each, _ in traceback.walk_stack(frame))


@contextmanager
def watchdog() -> Iterator[Callable[[Machine], None]]:
    """Guard the start of a machine. Pass it to the function that is yielded, to guard its play."""
    machines: list[Machine] = []
    is_over = threading.Event()

    def watch() -> None:
        seen, since = [0], time.process_time()
        while not is_over.wait(_CHECK_SECONDS):
            if (times := [machine.ms for machine in machines]) != seen:
                seen, since = times, time.process_time()
            elif time.process_time() - since > PATIENCE_SECONDS:
                _thread.interrupt_main(_ALARM)

    def stop_the_loop(_number: int, frame: FrameType | None) -> None:
        if is_in_program(frame):
            stop_endless_loop()

    previous = signal.signal(_ALARM, stop_the_loop)
    thread = threading.Thread(target=watch, daemon=True)
    thread.start()
    try:
        yield machines.append
    finally:
        is_over.set()
        thread.join()
        signal.signal(_ALARM, previous)
