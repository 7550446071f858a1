"""Opens each I2C bus once, so that a display, a sensor and a program can all be on it.

Whoever uses a bus locks it only for as long as a message takes.
"""

from ledlife.system.pins import find_pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C
    from microcontroller import Pin

_opened: "dict[tuple[Pin, Pin], I2C]" = {}


def open_i2c(scl: str, sda: str, frequency: int) -> "I2C":
    """The first to open it sets its frequency. Raises RuntimeError if nothing pulls it up."""
    import busio

    wires = find_pin(scl), find_pin(sda)
    if wires not in _opened:
        _opened[wires] = busio.I2C(wires[0], wires[1], frequency=frequency)
    return _opened[wires]
