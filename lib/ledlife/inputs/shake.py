"""A shake, as the micro:bit's LSM303AGR or a MatrixPortal's LIS3DH feels it. They share registers.

A *jolt* is a large change of force between two readings. A knock makes two, and a shake many. So
jolts add to a sum that calm readings wear down, and it is a shake when the sum gets high.
"""

import board

from ledlife.inputs import Source
from ledlife.system.buses import open_i2c
from ledlife.system.shared_bus import shared_i2c

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

    from ledlife.inputs import Events

NEEDED_BY = ("shake",)

_ADDRESS = 0x19
_START = b"\x20\x47"  # 50 readings a second, on all three axes
_RANGE = b"\x23\x90"  # up to 4 g, at which a high byte counts 32 to a g
_FORCES = b"\xa8"  # X, Y and Z: each a signed number of two bytes, low byte first
_READING_MS = 40
_JOLT = 28  # nearly 1 g, over the three axes
_JOLT_WORTH = 3  # calm readings
_SHAKE_SUM = 10


def require_accelerometer() -> None:
    if board.board_id != "microbit_v2" and "matrixportal" not in (board.board_id or ""):
        raise ValueError("this board cannot feel a shake: that needs a micro:bit or a MatrixPortal")


def _open_bus() -> "I2C":
    if board.board_id == "microbit_v2":  # its inner bus, fast enough to leave the scan its time
        return open_i2c("P0_08", "P0_16", 400_000)
    require_accelerometer()
    return shared_i2c("SCL", "SDA")


class Shake(Source):
    def __init__(self, events: "Events", event: int) -> None:
        """Each shake queues this `event`. Raises ValueError if the board has no such chip."""
        self._events, self._event = events, event
        self._bus = bus = _open_bus()
        self._reading, self._last_reading = bytearray(6), bytearray(6)
        self._waited_ms = self._sum = 0
        self._has_fired = False
        if not bus.try_lock():
            raise ValueError("the accelerometer's I2C bus is locked")
        try:
            bus.writeto(_ADDRESS, _START)
            bus.writeto(_ADDRESS, _RANGE)
        except OSError:
            raise ValueError("the accelerometer does not answer")
        finally:
            bus.unlock()

    def poll(self, elapsed_ms: int) -> None:
        self._waited_ms += elapsed_ms
        if self._waited_ms < _READING_MS or not self._bus.try_lock():
            return
        readings_due, self._waited_ms = self._waited_ms // _READING_MS, 0
        try:
            self._bus.writeto_then_readfrom(_ADDRESS, _FORCES, self._reading)
        except OSError:
            return  # the next may do better
        finally:
            self._bus.unlock()
        if self._change() < _JOLT:
            self._sum = max(self._sum - readings_due, 0)
        else:
            self._sum = min(self._sum + _JOLT_WORTH, _SHAKE_SUM)
        if self._sum == _SHAKE_SUM and not self._has_fired:
            self._events.put(self._event)
            self._has_fired = True
        elif not self._sum:  # however long a shake goes on, it counts once
            self._has_fired = False

    def _change(self) -> int:
        change = 0
        for high in range(1, 6, 2):
            force = self._reading[high] ^ 0x80  # the same order of size, with no sign
            change += abs(force - self._last_reading[high])
            self._last_reading[high] = force
        return change
