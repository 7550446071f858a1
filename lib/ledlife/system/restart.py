"""Brings a board back by itself after an error. This file loads only then."""

import time

from ledlife.inputs import Events
from ledlife.inputs.serial import Serial
from ledlife.system.runtime import IS_COMPUTER

_PAUSE_MS = 3000
_LONG_PAUSE_MS = 10_000  # so that a lasting fault does not flood the port
_SLICE_MS = 20


def restart_after(error: Exception) -> None:
    """Print the error once, wait, and start again. Ctrl-C lets it escape, with its traceback."""
    if IS_COMPUTER:
        raise error  # restarting is up to whatever started the game, such as systemd
    import supervisor

    try:
        from traceback import print_exception

        print_exception(error)
    except ImportError:  # the micro:bit
        print(repr(error))
    print("restarting; press Ctrl-C to stop here")
    is_again = supervisor.runtime.run_reason == supervisor.RunReason.SUPERVISOR_RELOAD
    serial = Serial(Events(), {}, {})
    try:
        for _ in range((_LONG_PAUSE_MS if is_again else _PAUSE_MS) // _SLICE_MS):
            time.sleep(_SLICE_MS / 1000)
            serial.poll(_SLICE_MS)
            serial.tick(_SLICE_MS)
    except KeyboardInterrupt:
        raise error
    supervisor.reload()
