"""Pimoroni's scroll:bit and Scroll pHAT HD: the Pico:ed's chip, with the LEDs in another order."""

from ledlife.displays.is31fl3731 import Charlieplex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.system.settings import Settings

SIZES = {"scrollbit": (17, 7)}
PINS = ("scl", "sda")


def create(setup: "Settings") -> Charlieplex:
    return Charlieplex(setup, [(setup["scl"], setup["sda"])], _led_at)


def _led_at(x: int, y: int) -> int:
    """The count starts in the middle column, and works outwards."""
    return 16 * (8 - x) + 6 - y if x < 9 else 16 * (x - 8) + y - 8
