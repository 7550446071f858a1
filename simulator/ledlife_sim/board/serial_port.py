"""The serial console: over USB, or on a micro:bit a slow line with a small buffer."""

import math
from collections import deque
from dataclasses import dataclass

from ledlife_sim.board.clock import Clock

KEPT_LINES = 10_000

_LONGEST_LINE = 4096
_UART_BYTE_US = 87
_UART_BUFFER = 64
_POLL_US = 2
_CTRL_C = b"\x03"


@dataclass(frozen=True)
class SerialLine:
    ms: int
    text: str


class SerialPort:
    def __init__(self, clock: Clock, has_usb: bool) -> None:
        self.lines: deque[tuple[int, str]] = deque(maxlen=KEPT_LINES)  # microseconds, text
        self.unfinished = ""  # printed since the last line's end
        self.is_awaited = False  # the program is waiting for something to be typed
        self.has_had_ctrl_c = False
        self._clock = clock
        self._has_usb = has_usb
        self._byte_us = 0 if has_usb else _UART_BYTE_US
        self._capacity = math.inf if has_usb else _UART_BUFFER
        self._on_the_wire: deque[tuple[int, int]] = deque()  # when it arrives, byte
        self._received: deque[int] = deque()

    def write(self, text: str) -> None:
        """Print, which takes the firmware as long as the wire needs."""
        self._clock.poll(self._byte_us * (len(text.encode()) + text.count("\n")))
        self.record(text)

    def record(self, text: str) -> None:
        *finished, self.unfinished = (self.unfinished + text).split("\n")
        self.lines.extend((self._clock.us, line) for line in finished)
        if len(self.unfinished) > _LONGEST_LINE:
            self.end_line()

    def end_line(self) -> None:
        """Finish a line that was printed with no end, if there is one."""
        if self.unfinished:
            self.record("\n")

    def type(self, data: bytes) -> None:
        """Send bytes to the board."""
        if _CTRL_C in data:
            self.has_had_ctrl_c = True
            if self._has_usb:  # otherwise CircuitPython takes no notice
                self._clock.interrupt(KeyboardInterrupt())
                return
        arrival = max(self._clock.us, self._on_the_wire[-1][0] if self._on_the_wire else 0)
        for byte in data:
            arrival += self._byte_us
            self._on_the_wire.append((arrival, byte))

    def forget_input(self) -> None:
        self._on_the_wire.clear()
        self._received.clear()

    def available(self) -> int:
        self._clock.poll(_POLL_US)
        while self._on_the_wire and self._on_the_wire[0][0] <= self._clock.us:
            _, byte = self._on_the_wire.popleft()
            if len(self._received) < self._capacity:
                self._received.append(byte)
        return len(self._received)

    def read(self, count: int) -> bytes:
        """Wait for this many bytes, for ever if need be."""
        data = bytearray()
        self.is_awaited = True
        try:
            while len(data) < count:
                if self.available():
                    data.append(self._received.popleft())
                else:
                    self._clock.spend(1000)
        finally:
            self.is_awaited = False
        return bytes(data).replace(b"\r", b"\n")  # as both CircuitPython and a terminal do
