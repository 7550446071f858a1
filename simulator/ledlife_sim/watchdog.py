"""Stops a program that never waits. Computing takes no virtual time, so it would run for ever.

Where it can, it looks in by a timer's signal, which even a long multiplication heeds. On Windows
and outside the main thread, another thread looks in, and can only raise an error in the program.
"""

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

if sys.platform != "emscripten":
    import psutil

PATIENCE_SECONDS = 5.0  # of the processor's time
MOST_HOARDED_BYTES = 300_000_000  # taken while no virtual time passes

_CHECK_SECONDS = 0.05
_CRAWL_US = 50_000  # a program that gets no further in a second of computing is charged for it
_CHARGE_US = 10_000_000  # a board would take far longer than this

_by_signal: list["Watchdog"] = []
_by_thread: dict[int, "Watchdog"] = {}  # by the thread that runs the program


class EndlessLoopError(Exception):
    def __init__(self, has_kit: bool = False) -> None:
        """With a kit the advice leaves out `time.sleep`, during which a micro:bit is dark."""
        call, example = ("kit.wait", "100") if has_kit else ("time.sleep", "0.1")
        super().__init__(f"this loop never waits: call {call} in it, as in {call}({example})")


class HoardingError(MemoryError):
    def __init__(self) -> None:
        super().__init__("this line keeps taking memory, far more than a board has")


def stop_endless_loop() -> NoReturn:
    """For the page, which has neither timers nor threads, and raises its own alarm."""
    raise EndlessLoopError(has_kit=True)


def is_in_program(frame: FrameType | None) -> bool:
    return any(each.f_code.co_filename == "code.py" for each, _ in traceback.walk_stack(frame))


class Watchdog:
    """Enter it while the clock runs its program."""

    def __init__(self, clock: Clock, is_excused: Callable[[], bool], has_kit: bool) -> None:
        self._clock, self._is_excused, self._has_kit = clock, is_excused, has_kit
        self._still: tuple[int, float] | None = None  # the clock, and the processor's time then
        self._second: tuple[int, float] | None = None  # the same, at most a second ago
        self._bytes_then: int | None = None  # the memory in use when the clock was seen to stand

    def __enter__(self) -> None:
        self._still = self._second = None
        if sys.platform == "emscripten":
            return
        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            _listen_for_timer()
            _by_signal.append(self)
            signal.setitimer(signal.ITIMER_PROF, _CHECK_SECONDS, _CHECK_SECONDS)
        else:
            _start_watching()
            _by_thread[threading.get_ident()] = self

    def __exit__(self, *error: object) -> None:
        _by_thread.pop(threading.get_ident(), None)
        if sys.platform != "win32" and self in _by_signal:
            signal.setitimer(signal.ITIMER_PROF, 0)
            _by_signal.remove(self)

    def on_timer(self, frame: FrameType | None) -> None:
        if (error := self._look()) and (trace := traceback_on_drive(frame)):
            self._clock.abandon(error.with_traceback(trace))

    def look_in_on(self, thread: int) -> None:
        if error := self._look():
            import ctypes

            self._still = None
            kind = ctypes.py_object(type(error))
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), kind)

    def _look(self) -> Exception | None:
        """Return why the program must be stopped. One that only crawls is moved on."""
        us, seconds = now = self._clock.us, time.process_time()
        still, second = self._still, self._second
        if not (still and second) or self._is_excused():
            self._still = self._second = now
            self._bytes_then = None
            return None
        if seconds - second[1] > 1:
            self._second = now
            if 0 < us - second[0] < _CRAWL_US and self._clock.slept_at_us <= second[0]:
                self._clock.call_at(us, partial(self._clock.spend, _CHARGE_US))
        if us != still[0]:
            self._still, self._bytes_then = now, None
            return None
        in_use = _bytes_in_use()
        self._bytes_then = self._bytes_then or in_use
        if in_use - self._bytes_then > MOST_HOARDED_BYTES:
            return HoardingError()
        return EndlessLoopError(self._has_kit) if seconds - still[1] > PATIENCE_SECONDS else None


def _bytes_in_use() -> int:
    return int(psutil.Process().memory_info().rss)


@cache
def _listen_for_timer() -> None:
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, _on_timer)


def _on_timer(_number: int, frame: FrameType | None) -> None:
    if _by_signal:
        _by_signal[-1].on_timer(frame)


@cache
def _start_watching() -> None:
    threading.Thread(target=_keep_watch, name="ledlife's watchdog", daemon=True).start()


def _keep_watch() -> None:
    while True:
        time.sleep(_CHECK_SECONDS)
        _look_in()  # in a call of its own, so that no machine is kept alive here


def _look_in() -> None:
    for thread, watchdog in tuple(_by_thread.items()):
        watchdog.look_in_on(thread)
