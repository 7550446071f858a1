"""Opens each I2C bus once, so that a display, a sensor and a program can all be on it.

Whoever uses a bus locks it only for as long as a message takes.
"""

from ledlife.system.pins import find_pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C
    from microcontroller import Pin

_opened: "list[tuple[Pin, Pin, I2C]]" = []  # not a dict, since Blinka's pins cannot be keys


def open_i2c(scl: str, sda: str, frequency: int) -> "I2C":
    """The first to open it sets its frequency. Raises RuntimeError if nothing pulls it up."""
    import busio

    clock, data = find_pin(scl), find_pin(sda)
    for its_clock, its_data, bus in _opened:
        if its_clock is clock and its_data is data:
            return bus
    bus = busio.I2C(clock, data, frequency=frequency)
    _opened.append((clock, data, bus))
    return bus
