"""The clock, the serial line and the memory of a CircuitPython board. `linux` is its twin."""

import gc
import sys

import board
import supervisor

_RESERVE = 15_000  # bytes, for the console, the editor and the patterns to load later
_byte = bytearray(1)

_IS_MICROBIT = board.board_id == "microbit_v2"
SERIAL_MAY_FLOAT = _IS_MICROBIT  # on batteries, its USB chip lets go of the wire
CAN_RELOAD = True

ticks_ms = supervisor.ticks_ms
reload = supervisor.reload


def read_byte() -> int:
    """Return the next byte of serial input, or -1 at once if there is none."""
    if not supervisor.runtime.serial_bytes_available:
        return -1
    sys.stdin.readinto(_byte)  # type: ignore[union-attr]  # `read` would wait for whole UTF-8
    return _byte[0]


def forget_start_up() -> None:
    """Give the heap back the code that has done its work: a sixth of all, on a micro:bit."""
    for name in (
        "ledlife.settings",
        "ledlife.boards.wiring",
        "adafruit_ht16k33.ht16k33",
        "adafruit_bus_device.i2c_device",
    ):
        forget(name)


def forget_reader() -> None:
    """A micro:bit cannot keep the reader of pattern files beside all that may load later."""
    reader = _IS_MICROBIT and sys.modules.get("ledlife.patterns.pattern_file")
    if reader:
        for name in reader.MODULES:
            forget(name)


def forget(name: str) -> None:
    """Let go of a module. Its package forgets it too, or the heap would keep it."""
    if sys.modules.pop(name, None):
        package, module = name.rsplit(".", 1)
        setattr(sys.modules[package], module, None)


def spare_memory() -> int:
    gc.collect()
    free: int = gc.mem_free()  # type: ignore[attr-defined]
    return free - _RESERVE


def was_reloaded() -> bool:
    return supervisor.runtime.run_reason == supervisor.RunReason.SUPERVISOR_RELOAD
