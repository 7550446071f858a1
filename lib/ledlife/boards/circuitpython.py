"""The clock, the serial line and the memory of a CircuitPython board. `linux` is its twin."""

import gc
import sys

import supervisor

_RESERVE = 24_000  # bytes, to compile and keep the console and the pattern reader later
_byte = bytearray(1)

ticks_ms = supervisor.ticks_ms


def read_byte() -> int:
    """Return the next byte of serial input, or -1 at once if there is none."""
    if not supervisor.runtime.serial_bytes_available:
        return -1
    sys.stdin.readinto(_byte)  # type: ignore[union-attr]  # `read` would wait for whole UTF-8
    return _byte[0]


def spare_memory() -> int:
    gc.collect()
    free: int = gc.mem_free()  # type: ignore[attr-defined]
    return free - _RESERVE


def reload_after_error() -> None:
    supervisor.set_next_code_file(None, reload_on_error=True)
