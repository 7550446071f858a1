"""Changes to the firmware that let a test see what it would otherwise keep to itself."""

from ledlife_sim.board.firmware import firmware_source
from ledlife_tools.build.bundle import bundle


def announcing(path):
    """Return `files` for a machine that prints "loaded" each time it loads this module."""
    return {path: firmware_source()[path] + b"\nprint('loaded')\n"}


def use_bytecode(drive, settings):
    """Swap the source on a MicroPython's drive for our bytecode, under MicroPython's first byte."""
    for path in bundle(drive.board_id, settings):
        (drive.folder / path).unlink()
    files = bundle(drive.board_id, settings, compiled=True)
    drive.write({p: b"M" + code[1:] if p.endswith(".mpy") else code for p, code in files.items()})
