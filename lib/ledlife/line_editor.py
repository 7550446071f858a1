"""Makes lines of what is typed: with echo and backspace, and without arrow keys or noise."""

from ledlife.serial_line import CTRL_C, is_stray

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.loop import Loop

MAX_LINE = 100
_ESCAPE = 27
_ECHO_AFTER_MS = 10
_AFTER_ESCAPE = 1
_IN_SEQUENCE = 2


class LineEditor:
    """`lines` holds what has been typed. Whoever obeys a line takes it out."""

    def __init__(self, loop: "Loop", may_float: bool) -> None:
        self.lines: list[bytes] = []
        self._loop = loop
        self._is_trusted = not may_float  # until a command has come
        self._is_noisy = False
        self._line = b""
        self._escape = self._echoed = self._quiet_ms = 0

    def tick(self, elapsed_ms: int) -> None:
        """Only an unfinished line is echoed. So a person sees their typing, and a program not."""
        if self._loop.serial.typed:
            self._quiet_ms = 0
            for byte in b"" if self.lines else self._loop.serial.take():
                self._receive(byte)
                self._loop.breathe()
        elif self._line and self._echoed < len(self._line) and not self._is_noisy:
            self._quiet_ms += elapsed_ms
            if self._quiet_ms >= _ECHO_AFTER_MS:
                print(chr(min(self._line[self._echoed], 126)), end="")
                self._echoed += 1

    def _receive(self, byte: int) -> None:
        escape, self._escape = self._escape, 0
        self._is_noisy = self._is_noisy or is_stray(byte)
        if byte == CTRL_C:
            self._is_noisy = False
            if not _is_command(self._line):
                self._line, self._echoed = b"", 0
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
                if self._echoed > len(self._line):
                    self._echoed -= 1
                    print("\b \b", end="")
            else:
                self._line += bytes([max(byte, 32)])

    def _end_line(self) -> None:
        line, self._line = self._line, b""
        if self._echoed:
            self._echoed = 0
            print()
        self._is_trusted = self._is_trusted or _is_command(line)
        if line and self._is_trusted:
            self.lines.append(line)
        elif line.strip() and not self._is_noisy:
            print("error: unknown command; try help")


def _is_command(line: bytes) -> bool:
    """Is it text that starts with three letters? Noise next to never is."""
    try:
        start = str(line, "utf-8").lstrip()[:3].lower()
    except ValueError:
        return False
    return len(start) == 3 and not start.strip("abcdefghijklmnopqrstuvwxyz")
