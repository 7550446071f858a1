"""Brings a board back by itself after an error. This file loads only then."""

import time

from ledlife.loop import runtime
from ledlife.serial_line import SerialLine

_PAUSE_MS = 3000
_LONG_PAUSE_MS = 10_000  # so that a lasting fault does not flood the port
_SLICE_MS = 20


def restart_after(error: Exception) -> None:
    """Print the error once, wait, and start again. Ctrl-C lets it escape, with its traceback."""
    if not runtime.CAN_RELOAD:
        raise error  # on a computer, restarting is up to whatever started the game, such as systemd
    try:
        from traceback import print_exception

        print_exception(error)
    except ImportError:  # the micro:bit
        print(repr(error))
    print("restarting; press Ctrl-C to stop here")
    serial = SerialLine(runtime.read_byte)
    try:
        for _ in range((_LONG_PAUSE_MS if runtime.was_reloaded() else _PAUSE_MS) // _SLICE_MS):
            time.sleep(_SLICE_MS / 1000)
            serial.poll(_SLICE_MS)
            serial.take()
    except KeyboardInterrupt:
        raise error
    runtime.reload()
