"""Gathers serial input into lines, and tells a person's typing from noise.

On batteries a micro:bit's receive wire floats, and picks up stray bytes. Most of them are bytes
that no keyboard sends, so whatever comes within `_NOISE_MS` of such a byte is doubted.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

MAX_LINE = 100
_CTRL_C = 3
_ESCAPE = 27
_NOISE_MS = 100
_ECHO_AFTER_MS = 10
_QUEUE_LENGTH = 8
_BYTES_A_POLL = 32  # so that a flood cannot stop the scan
_AFTER_ESCAPE = 1
_IN_SEQUENCE = 2


class SerialLine:
    """`lines` holds what has been typed. Whoever obeys a line takes it out."""

    def __init__(self, read_byte: "Callable[[], int]", may_float: bool) -> None:
        self.lines: list[bytes] = []
        self._read_byte = read_byte
        self._is_trusted = not may_float  # until a command has come
        self._line = b""
        self._escape = self._echoed = 0
        self._has_ctrl_c = False
        self._quiet_ms = self._ctrl_c_ms = 0  # since the last byte; since Ctrl-C
        self._noise_ms = 0  # how much longer to doubt

    def poll(self, elapsed_ms: int) -> None:
        """Take in what has arrived. On the micro:bit, CircuitPython leaves Ctrl-C to this."""
        if self._quiet_ms < _NOISE_MS:  # this runs between rows of LEDs, so is mostly passed over
            self._quiet_ms += elapsed_ms
            self._ctrl_c_ms += elapsed_ms * self._has_ctrl_c
            if self._noise_ms > 0:
                self._noise_ms -= elapsed_ms
                if self._noise_ms <= 0 and not _is_command(self._line):
                    self._line = b""
                    self._echoed = self._escape = 0
        for _ in range(_BYTES_A_POLL):
            byte = -1 if self.lines and len(self.lines) >= _QUEUE_LENGTH else self._read_byte()
            if byte < 0:
                break
            self._receive(byte)
        if self._has_ctrl_c and self._ctrl_c_ms >= _NOISE_MS:
            raise KeyboardInterrupt

    def _receive(self, byte: int) -> None:
        self._quiet_ms = 0
        escape, self._escape = self._escape, 0
        if byte > 127 or (byte < 32 and byte not in (1, 2, 3, 4, 8, 9, 10, 13, 27)):
            self._noise_ms, self._has_ctrl_c = _NOISE_MS, False
        if byte == _CTRL_C:
            if self._noise_ms <= 0 and not self._has_ctrl_c:
                self._has_ctrl_c, self._ctrl_c_ms = True, 0
        elif byte == _ESCAPE:  # an arrow key is Esc [ A, and Delete is Esc [ 3 ~
            self._escape = _AFTER_ESCAPE
        elif escape == _AFTER_ESCAPE and chr(byte) in "[O":
            self._escape = _IN_SEQUENCE
        elif escape == _IN_SEQUENCE and 32 <= byte < 127:
            if byte < 64 or chr(byte) == "[":
                self._escape = _IN_SEQUENCE
        elif byte in (10, 13):
            self._end_line()
        elif len(self._line) <= MAX_LINE:  # one byte over marks it as too long
            if byte in (8, 127):
                self._line = self._line[:-1]
            else:
                self._line += bytes([max(byte, 32)])

    def _end_line(self) -> None:
        line, self._line = self._line, b""
        if self._echoed:
            self._echoed = 0
            print()
        if _is_command(line):
            self._is_trusted = True
        if line and self._is_trusted:
            self.lines.append(line)
        elif line.strip() and self._noise_ms <= 0:
            print("error: unknown command; try help")

    def echo(self) -> None:
        """Echo an unfinished line. So a person sees their typing, and a program only answers."""
        unseen = (len(self._line) if self._line else 0) - self._echoed
        if unseen < 0:
            self._echoed -= 1
            print("\b \b", end="")
        elif unseen and self._quiet_ms >= _ECHO_AFTER_MS and self._noise_ms <= 0:
            print(chr(min(self._line[self._echoed], 126)), end="")
            self._echoed += 1


def _is_command(line: bytes) -> bool:
    """Is it text that starts with three letters? Noise next to never is."""
    try:
        start = str(line, "utf-8").lstrip()[:3].lower()
    except ValueError:
        return False
    return len(start) == 3 and not start.strip("abcdefghijklmnopqrstuvwxyz")
