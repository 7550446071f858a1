"""Takes in serial input, and tells a person's Ctrl-C from noise.

On batteries a micro:bit's receive wire floats, and picks up stray bytes. Most of them are bytes
that no terminal sends, so whatever comes within `_NOISE_MS` of such a byte is doubted.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

CTRL_C = 3  # never passed on, so among the typed bytes it means that some noise is over
_NOISE_MS = 100
_MOST_TYPED = 128  # the rest waits in CircuitPython's own buffer
_BYTES_A_POLL = 32  # so that a flood cannot stop the scan


def is_stray(byte: int) -> bool:
    return byte > 127 or (byte < 32 and byte not in (1, 2, 3, 4, 8, 9, 10, 13, 27))


class SerialLine:
    def __init__(self, read_byte: "Callable[[], int]") -> None:
        self.typed = bytearray()
        self._read_byte = read_byte
        self._noise_ms = 0  # how much longer to doubt
        self._ctrl_c_ms = 0  # how much longer until Ctrl-C counts, plus 1; or 0 with none

    def poll(self, elapsed_ms: int) -> None:
        """Take in what has arrived. On the micro:bit, CircuitPython leaves Ctrl-C to this.

        It is called from deep inside other work, so it calls little itself.
        """
        if self._ctrl_c_ms:
            self._ctrl_c_ms = max(1, self._ctrl_c_ms - elapsed_ms)
        if self._noise_ms:
            self._noise_ms = max(0, self._noise_ms - elapsed_ms)
            if not self._noise_ms:
                self.typed.append(CTRL_C)
        for _ in range(_BYTES_A_POLL):
            byte = -1 if self.typed and len(self.typed) >= _MOST_TYPED else self._read_byte()
            if byte < 0:
                break
            if is_stray(byte):
                self._noise_ms, self._ctrl_c_ms = _NOISE_MS, 0
            if byte != CTRL_C:
                self.typed.append(byte)
            elif not (self._noise_ms or self._ctrl_c_ms):
                self._ctrl_c_ms = _NOISE_MS + 1
        if self._ctrl_c_ms == 1:
            raise KeyboardInterrupt

    def take(self) -> bytearray:
        typed, self.typed = self.typed, bytearray()
        return typed
