"""The clock, the terminal and the memory of a computer that runs Blinka."""

import os
import select
import time

SERIAL_MAY_FLOAT = False
CAN_RELOAD = False

_inputs = [0]  # standard input, until it ends


def ticks_ms() -> int:
    return time.monotonic_ns() // 1_000_000


def read_byte() -> int:
    """Return the next byte of standard input, or -1 at once if there is none."""
    if not (_inputs and select.select(_inputs, [], [], 0)[0]):
        return -1
    data = os.read(0, 1)
    if not data:
        _inputs.clear()
    return data[0] if data else -1


def forget_start_up() -> None:
    """Here there is memory to spare."""


def forget_reader() -> None:
    """Here there is memory to spare."""


def forget(name: str) -> None:
    """Here there is memory to spare."""


def spare_memory() -> int:
    return 1 << 24
