"""Changes to the firmware that let a test see what it would otherwise keep to itself."""

from ledlife_sim.board.firmware import firmware_source


def announcing(path):
    """Return `files` for a machine that prints "loaded" each time it loads this module."""
    return {path: firmware_source()[path] + b"\nprint('loaded')\n"}
