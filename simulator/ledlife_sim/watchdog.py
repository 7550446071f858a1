"""Stops a program that never waits. Computing takes no virtual time, so it would run for ever.

One thread watches all machines. It reaches a program through a signal, which even a long
multiplication heeds.
"""

import _thread
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from functools import cache, partial
from types import FrameType
from typing import NoReturn

from ledlife_sim.board.clock import Clock
from ledlife_sim.faults import traceback_on_drive

PATIENCE_SECONDS = 5.0  # of the processor's time

_CHECK_SECONDS = 0.05
_CRAWL_US = 50_000  # a program that gets no further in a second of computing is charged for it
_CHARGE_US = 10_000_000  # and a board would take far longer than this
# It is only simulated, by `interrupt_main`. Windows has few signals to choose from.
_ALARM = getattr(signal, "SIGVTALRM", signal.SIGABRT)

_on_duty: list["Watchdog"] = []


class EndlessLoopError(Exception):
    def __init__(self, has_kit: bool = False) -> None:
        """With a kit the advice leaves out `time.sleep`, during which a micro:bit is dark."""
        call, example = ("kit.wait", "100") if has_kit else ("time.sleep", "0.1")
        super().__init__(f"this loop never waits: call {call} in it, as in {call}({example})")


def stop_endless_loop() -> NoReturn:
    """For the page, which has no threads and raises its own alarm."""
    raise EndlessLoopError(has_kit=True)


def is_in_program(frame: FrameType | None) -> bool:
    return any(each.f_code.co_filename == "code.py" for each, _ in traceback.walk_stack(frame))


class Watchdog:
    """Enter it while the clock runs its program."""

    def __init__(self, clock: Clock, is_excused: Callable[[], bool], has_kit: bool) -> None:
        self._clock, self._is_excused, self._has_kit = clock, is_excused, has_kit
        self._thread = 0
        self._still: tuple[int, float] | None = None  # the clock, and the processor's time then
        self._second: tuple[int, float] | None = None  # the same, at most a second ago
        self._stuck_at_us = -1

    def __enter__(self) -> None:
        self._thread, self._still, self._second = threading.get_ident(), None, None
        _on_duty.append(self)
        if sys.platform != "emscripten":
            _start_watching(os.getpid())
            if self._is_in_main_thread:
                _listen_for_alarm()

    def __exit__(self, *error: object) -> None:
        _on_duty.remove(self)

    @property
    def _is_in_main_thread(self) -> bool:
        return self._thread == threading.main_thread().ident

    def check(self) -> None:
        us, seconds = now = self._clock.us, time.process_time()
        still, second = self._still, self._second
        if not (still and second) or self._is_excused():
            self._still = self._second = now
            return
        if us != still[0]:
            self._still = now
        elif seconds - still[1] > PATIENCE_SECONDS:
            self._bite()
        if seconds - second[1] > 1:
            self._second = now
            if 0 < us - second[0] < _CRAWL_US and self._clock.slept_at_us <= second[0]:
                self._clock.call_at(us, partial(self._clock.spend, _CHARGE_US))

    def on_alarm(self, frame: FrameType | None) -> None:
        is_stuck = self._is_in_main_thread and self._stuck_at_us == self._clock.us
        if is_stuck and (trace := traceback_on_drive(frame)):
            self._clock.abandon(EndlessLoopError(self._has_kit).with_traceback(trace))

    def _bite(self) -> None:
        if self._is_in_main_thread:
            self._stuck_at_us = self._clock.us
            _thread.interrupt_main(_ALARM)
        else:  # which no signal reaches
            import ctypes

            self._still = None
            thread, error = ctypes.c_ulong(self._thread), ctypes.py_object(EndlessLoopError)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)


@cache
def _start_watching(process: int) -> None:
    """Once in each process, since a fork leaves the thread behind."""
    threading.Thread(target=_keep_watch, name="ledlife's watchdog", daemon=True).start()


@cache
def _listen_for_alarm() -> None:
    signal.signal(_ALARM, _on_alarm)


def _keep_watch() -> None:
    while True:
        time.sleep(_CHECK_SECONDS)
        _check_all()  # in a call of its own, so that no machine is kept alive here


def _check_all() -> None:
    for watchdog in tuple(_on_duty):
        watchdog.check()


def _on_alarm(_number: int, frame: FrameType | None) -> None:
    for watchdog in tuple(_on_duty):
        watchdog.on_alarm(frame)
