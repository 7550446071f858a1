"""A board's `select.poll`, in which Adafruit's `asyncio` waits. It can watch only `sys.stdin`."""

from types import ModuleType

from ledlife_sim.board.clock import Clock
from ledlife_sim.board.real_modules import NotSimulatedError
from ledlife_sim.board.serial_port import SerialPort
from ledlife_sim.modules import module

_IN, _OUT, _ERROR, _HANG_UP = 1, 4, 8, 16
_FOR_EVER = -1
_IDLE_MS = 1000


def select_module(clock: Clock, serial: SerialPort, stdin: object) -> ModuleType:
    class Poll:
        def __init__(self) -> None:
            self._wants_input = False

        def register(self, stream: object, eventmask: int = _IN | _OUT) -> None:
            if stream is not stdin:
                raise NotSimulatedError("the board can poll this, but the simulator only sys.stdin")
            self._wants_input = bool(eventmask & _IN)

        modify = register

        def unregister(self, stream: object) -> None:
            self._wants_input = self._wants_input and stream is not stdin

        def poll(self, timeout: int | None = _FOR_EVER, flags: int = 0) -> list[tuple[object, int]]:
            left_ms = float("inf") if timeout is None or timeout < 0 else int(timeout)
            clock.poll(0)
            while not (self._wants_input and serial.available()):
                if left_ms == 0:
                    return []
                ms = int(min(left_ms, 1 if self._wants_input else _IDLE_MS))
                clock.sleep(ms * 1000)
                left_ms -= ms
            return [(stdin, _IN)]

        ipoll = poll

    return module("select", poll=Poll, POLLIN=_IN, POLLOUT=_OUT, POLLERR=_ERROR, POLLHUP=_HANG_UP)
