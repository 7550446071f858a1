"""On PYTHONPATH, this lets the real Blinka run as a Raspberry Pi 4 on a computer with no pins.

Only the GPIO library and the I2C device are stood in for. I2C is on while the file `i2c-1` is in
the working folder, and what is sent on it is added to that file. SPI is off.
"""

import os
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

os.environ.update(BLINKA_FORCEBOARD="RASPBERRY_PI_4B", BLINKA_FORCECHIP="BCM2XXX")

gpiod = sys.modules["gpiod"] = MagicMock(__version__="2.4.0", __spec__=MagicMock())
chip = gpiod.Chip.return_value
chip.get_info.return_value = SimpleNamespace(label="pinctrl-bcm2711", num_lines=58)
chip.request_lines.return_value = SimpleNamespace(
    reconfigure_lines=lambda lines: None,
    get_value=lambda line: gpiod.line.Value.ACTIVE,  # no button is pressed
    set_value=lambda line, value: None,
    release=lambda: None,
)


class Backpack:
    def __init__(self, bus):
        self._device = Path(f"i2c-{bus}")
        self._device.stat()
        self._ram = bytes(16)

    def write_bytes(self, address, data):
        if len(data) == 17:
            self._ram = bytes(data[1:])
            with self._device.open("a") as device:
                print(self._ram.hex(), file=device)

    def read_i2c_block_data(self, address, register, length):
        return self._ram[:length]


def stand_in():
    from adafruit_blinka.microcontroller.generic_linux import raspberry_pi_pin
    from adafruit_platformdetect.board import Board
    from Adafruit_PureIO import smbus, spi

    Board._pi_rev_code = lambda self: "c03111"  # or Blinka would not look for a Pi's packages
    raspberry_pi_pin._chip_paths = lambda: [Path("gpiochip0")]
    smbus.SMBus = Backpack
    spi.os = SimpleNamespace(path=SimpleNamespace(exists=lambda device: False))


stand_in()
