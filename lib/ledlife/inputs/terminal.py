"""Lines that are typed on the serial line: with echo and backspace, without arrow keys or noise."""

from ledlife.inputs.serial import END_OF_NOISE, Serial, is_stray
from ledlife.system.breath import breathe
from ledlife.system.memory import drop_init_after_start_up

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.inputs import Events
    from ledlife.system.settings import Settings

MAX_LINE = 100
FROM_A_PROGRAM = b"@"  # starts a line that no person typed; it does not count toward the limit

_ECHO_AFTER_MS = 10
_ESCAPE = 27
_BRACKET = 91
_LETTER_O = 79
_AFTER_ESCAPE = 1
_IN_SEQUENCE = 2


class Terminal(Serial):
    def __init__(self, events: "Events", settings: "Settings", board: "Settings") -> None:
        drop_init_after_start_up(Terminal)
        super().__init__(events, settings, board)
        self._events = events
        # A line that picks up noise is trusted only once something like a command has come.
        self._is_trusted = not board.get("serial_may_float")
        self._is_noisy = False
        self._line = b""
        self._escape = self._echoed = self._quiet_ms = 0

    def tick(self, elapsed_ms: int) -> None:
        if self.typed:
            self._quiet_ms = 0
            while self.typed and not self._events.count:  # so that lines never fill the queue
                self._receive(self.typed.pop(0))
                breathe()
        elif self._echoed < len(self._line) and not self._is_noisy:
            # Only a line that has paused is echoed: a person's, and not one that was pasted.
            self._quiet_ms += elapsed_ms
            if self._quiet_ms >= _ECHO_AFTER_MS:
                byte = min(self._line[self._echoed], 126)
                print(str(bytes([byte]), "utf-8"), end="")  # a board would keep a `chr` for good
                self._echoed += 1

    def _receive(self, byte: int) -> None:
        escape, self._escape = self._escape, 0
        self._is_noisy = self._is_noisy or is_stray(byte)
        if byte == END_OF_NOISE:
            self._is_noisy = False
            if not _is_command(self._line):
                self._line, self._echoed = b"", 0
        elif byte == _ESCAPE:  # an arrow key is Esc [ A, and Delete is Esc [ 3 ~
            self._escape = _AFTER_ESCAPE
        elif escape == _AFTER_ESCAPE and byte in (_BRACKET, _LETTER_O):
            self._escape = _IN_SEQUENCE
        elif escape == _IN_SEQUENCE and 32 <= byte < 127:
            if byte < 64 or byte == _BRACKET:
                self._escape = _IN_SEQUENCE
        elif byte in (10, 13):
            self._end_line()
        elif len(self._line) <= MAX_LINE + 1:  # the console refuses a line that is cut off here
            if byte in (8, 127):  # backspace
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
        is_marked = line[:1] == FROM_A_PROGRAM and not self._is_noisy  # it needs an answer
        if line and (self._is_trusted or is_marked):
            self._events.put(line)
        elif line.strip() and not self._is_noisy:
            print("error: unknown command; try help")


def _is_command(line: bytes) -> bool:
    """Is it `on`, or text that starts with three letters? Noise next to never is."""
    try:
        start = str(line.lstrip(FROM_A_PROGRAM), "utf-8").lstrip()[:3].lower()
    except ValueError:
        return False
    return start == "on" or (len(start) == 3 and not start.strip("abcdefghijklmnopqrstuvwxyz"))
