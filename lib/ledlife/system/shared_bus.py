"""The I2C bus for chips other than a display, which a program may also know as `board.I2C()`."""

import board

from ledlife.system.buses import open_i2c

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

NEEDED_BY = ("shake", "i2c")

_USUAL_HZ = 100_000


def shared_i2c(scl: str, sda: str) -> "I2C":
    if (scl, sda) == ("SCL", "SDA") and hasattr(board, "I2C"):
        try:
            return board.I2C()
        except ValueError:  # the display has opened those pins
            pass
    try:
        return open_i2c(scl, sda, _USUAL_HZ)
    except ValueError as error:
        raise ValueError(f"{error}: name two free pins in LIFE_SCL and LIFE_SDA")
