"""The clock and the terminal of a computer that runs Blinka, which has no `supervisor`."""

import os
import select
import time

NEEDED_BY = ("computer",)

# Or Blinka 10.0 asks at each start to install its PWM and NeoPixel packages, which we do not use.
os.environ.setdefault("BLINKA_SKIP_DEPENDENCY_CHECK", "1")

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
