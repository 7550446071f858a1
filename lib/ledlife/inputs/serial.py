"""The serial line, on which this listens only for Ctrl-C. `terminal` makes lines of the rest.

On a micro:bit, CircuitPython leaves Ctrl-C to the program. And on batteries that board's receive
wire floats, and picks up stray bytes. Most of those are bytes that no terminal sends, so a Ctrl-C
counts only if no such byte comes within `_NOISE_MS` of it.
"""

from ledlife.inputs import Source
from ledlife.system.runtime import read_byte

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.inputs import Events
    from ledlife.system.settings import Settings

END_OF_NOISE = 256  # stands among the typed bytes where the line fell quiet again

_CTRL_C = 3
_NOISE_MS = 100
_MOST_TYPED = 128  # the rest waits in CircuitPython's own buffer
_BYTES_A_POLL = 32  # so that a flood cannot stop the scan


def is_stray(byte: int) -> bool:
    return byte > 127 or (byte < 32 and byte not in (1, 2, 3, 4, 8, 9, 10, 13, 27))


class Serial(Source):
    def __init__(self, events: "Events", settings: "Settings", board: "Settings") -> None:
        self.typed: list[int] = []
        self._noise_ms = 0  # how much longer the last stray byte casts doubt
        self._since_ctrl_c_ms: int | None = None

    def poll(self, elapsed_ms: int) -> None:
        if self._since_ctrl_c_ms is not None:
            self._since_ctrl_c_ms += elapsed_ms
        if self._noise_ms:
            self._noise_ms = max(0, self._noise_ms - elapsed_ms)
            if not self._noise_ms:
                self.typed.append(END_OF_NOISE)
        for _ in range(_BYTES_A_POLL):
            byte = read_byte() if len(self.typed) < _MOST_TYPED else -1
            if byte < 0:
                break
            if is_stray(byte):
                self._noise_ms, self._since_ctrl_c_ms = _NOISE_MS, None
            if byte != _CTRL_C:
                self.typed.append(byte)
            elif not self._noise_ms and self._since_ctrl_c_ms is None:
                self._since_ctrl_c_ms = 0
        if self._since_ctrl_c_ms and self._since_ctrl_c_ms >= _NOISE_MS:
            raise KeyboardInterrupt

    def tick(self, elapsed_ms: int) -> None:
        if self.typed:
            self.typed = []
