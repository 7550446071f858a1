"""The clock and the terminal of a computer that runs Blinka, which has no `supervisor`."""

import os
import select
import time

NEEDED_BY = ("computer",)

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
