"""The clock and the serial line: CircuitPython's, or on a Raspberry Pi computer those of Linux."""

import sys

__all__ = ["IS_COMPUTER", "read_byte", "ticks_ms"]

try:
    import supervisor
except ImportError:
    from ledlife.system.linux import read_byte, ticks_ms

    IS_COMPUTER = True
else:
    IS_COMPUTER = False
    ticks_ms = supervisor.ticks_ms
    _byte = bytearray(1)

    def read_byte() -> int:
        """Return the next byte of serial input, or -1 at once if there is none."""
        if not supervisor.runtime.serial_bytes_available:
            return -1
        sys.stdin.readinto(_byte)  # type: ignore[union-attr]  # `read` would wait for whole UTF-8
        return _byte[0]
