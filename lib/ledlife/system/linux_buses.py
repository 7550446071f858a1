"""Opens a display on a Raspberry Pi computer, whose I2C and SPI are off until it is told."""

import time
import warnings

from ledlife.system.pins import find_pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ledlife.displays import Display
    from ledlife.system.settings import Settings

NEEDED_BY = ("computer",)

_RETRY_SECONDS = 1


def create_when_bus_is_on(driver: "Any", setup: "Settings") -> "Display":
    """Say once what keeps the display's bus shut, and wait for that to be put right."""
    warnings.filterwarnings("ignore", "I2C frequency")  # Linux chooses it, and any will do
    said = ""
    while True:
        try:
            display: Display = driver.create(setup)
            return display
        except (OSError, ValueError) as error:
            advice = _advice_for(error, setup)
        if advice != said:
            print(advice, flush=True)
            said = advice
        time.sleep(_RETRY_SECONDS)


def _advice_for(error: Exception, setup: "Settings") -> str:
    """Blinka's errors have no classes of their own. Raise any that waiting cannot mend."""
    text = str(error)
    if isinstance(error, PermissionError):
        raise SystemExit(f"{text}: run `sudo usermod -aG gpio,i2c,spi $USER`, and log in again")
    if text.startswith("No Hardware I2C"):
        if (find_pin(setup["scl"]), find_pin(setup["sda"])) != (find_pin("SCL"), find_pin("SDA")):
            raise ValueError("no I2C bus is turned on for these pins")
        bus = "I2C"
    elif text.startswith("/dev/spidev"):
        bus = "SPI"
    elif text.startswith("No Hardware SPI"):
        raise ValueError("these pins are no SPI bus")
    else:
        raise error
    return f"{bus} is off: turn it on in raspi-config, under Interface Options. Waiting for it..."
