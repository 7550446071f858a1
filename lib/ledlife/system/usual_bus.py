"""The I2C bus that the settings name, or else the board's usual one, for a program's own chips."""

import board

from ledlife.system.shared_bus import shared_i2c

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

    from ledlife.system.settings import Settings

NEEDED_BY = ("i2c",)


def usual_i2c(settings: "Settings") -> "I2C":
    from ledlife.system.boards import describe_board

    pins = describe_board(board.board_id or "", {})
    pins.update(settings)
    return shared_i2c(pins["scl"], pins["sda"])
