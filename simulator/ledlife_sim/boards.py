"""The boards as they are built, from their schematics and CircuitPython's board files.

Nothing here comes from the firmware's own table, so that a mistake there shows.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ledlife_sim import pinouts

Wires = tuple[str, str]  # the `board` names of SCL and SDA

PANEL_SIZES = {
    "scanned": (5, 5),
    "neopixel": (5, 5),
    "is31fl3731": (17, 7),
    "hub75": (64, 32),
    "ht16k33-8x8": (8, 8),
    "ht16k33-16x8": (16, 8),
    "ht16k33-wing": (16, 8),
    "ht16k33-bicolor": (8, 8),
}

# Of the modules that CircuitPython builds in, those that the simulator has.
_SMALL_BUILD = frozenset({
    "array", "board", "busio", "digitalio", "gc", "math", "microcontroller", "micropython",
    "neopixel_write", "os", "random", "struct", "supervisor", "sys", "time", "__future__",
})  # fmt: skip
_FULL_BUILD = _SMALL_BUILD | {
    "adafruit_bus_device", "binascii", "displayio", "errno", "framebufferio", "io", "json", "re",
    "rgbmatrix", "traceback",
}  # fmt: skip
_BLINKA = frozenset({
    "board", "busio", "digitalio", "microcontroller", "micropython", "os", "random", "select",
    "sys", "time",
})  # fmt: skip


@dataclass(frozen=True)
class Board:
    name: str
    title: str
    board_id: str
    display: str
    pins: Mapping[str, str]
    free_heap: int  # bytes, with the game loaded: an estimate
    processor_pins: tuple[str, ...] = ()  # those in `microcontroller.pin`, named or not
    buttons: tuple[str, str] = ("BUTTON_A", "BUTTON_B")
    backpack_wires: Wires = ("SCL", "SDA")
    matrix_wires: Wires | None = None  # to an IS31FL3731 on the board
    pulled_up: tuple[str, ...] = ("SCL", "SDA")  # by resistors on the board
    bus_functions: tuple[str, ...] = ("I2C", "STEMMA_I2C")
    i2c_pins: str = "any"  # which pairs make a bus: "any", "rp2040" or "fixed"
    modules: frozenset[str] = _FULL_BUILD
    has_usb: bool = True  # if not, the console is a 115200 baud line with a small buffer
    is_linux: bool = False


_PICOED = Board(
    "picoed", "ELECFREAKS Pico:ed", "elecfreaks_picoed", "is31fl3731", pinouts.PICOED, 130_000,
    processor_pins=pinouts.RP2040_PINS,
    matrix_wires=("I2C0_SCL", "I2C0_SDA"),
    pulled_up=("I2C0_SCL", "I2C0_SDA", "BUTTON_A", "BUTTON_B"),
    bus_functions=(),
    i2c_pins="rp2040",
)  # fmt: skip
_ALL = (
    Board(
        "microbit", "BBC micro:bit v2", "microbit_v2", "scanned", pinouts.MICROBIT, 30_000,
        processor_pins=pinouts.nordic_pins(42),
        buttons=("BTN_A", "BTN_B"),
        backpack_wires=("INTERNAL_SCL", "INTERNAL_SDA"),  # pads 19 and 20, despite the names
        pulled_up=("BTN_A", "BTN_B", "SCL", "SDA", "INTERNAL_SCL", "INTERNAL_SDA"),
        bus_functions=(),
        modules=_SMALL_BUILD,
        has_usb=False,
    ),
    Board(
        "pico", "Raspberry Pi Pico", "raspberry_pi_pico", "ht16k33-8x8", pinouts.PICO, 130_000,
        buttons=("GP14", "GP15"),
        backpack_wires=("GP5", "GP4"),
        pulled_up=(),
        bus_functions=("STEMMA_I2C",),
        i2c_pins="rp2040",
    ),
    Board(
        "feather", "Feather RP2040", "adafruit_feather_rp2040", "ht16k33-wing", pinouts.FEATHER,
        130_000,
        processor_pins=pinouts.RP2040_PINS,
        buttons=("D5", "D6"),
        pulled_up=(),
        i2c_pins="rp2040",
    ),
    Board(
        "clue", "Adafruit CLUE", "clue_nrf52840_express", "ht16k33-8x8", pinouts.CLUE, 100_000,
        processor_pins=pinouts.nordic_pins(48),
    ),
    _PICOED,
    replace(
        _PICOED, name="picoed-v1", title="ELECFREAKS Pico:ed V1",
        matrix_wires=("SCL", "SDA"),
        pulled_up=("SCL", "SDA", "BUTTON_A", "BUTTON_B"),
    ),
    Board(
        "bpi-bit", "BPI-Bit-S2", "bpi_bit_s2", "neopixel", pinouts.BPI_BIT, 1_900_000,
        pulled_up=("SCL", "SDA", "BUTTON_A", "BUTTON_B"),
        bus_functions=("I2C",),
    ),
    Board(
        "matrixportal", "MatrixPortal M4", "matrixportal_m4", "hub75", pinouts.MATRIXPORTAL_M4,
        90_000,
        buttons=("BUTTON_UP", "BUTTON_DOWN"),
        i2c_pins="fixed",
    ),
    Board(
        "matrixportal-s3", "MatrixPortal S3", "adafruit_matrixportal_s3", "hub75",
        pinouts.MATRIXPORTAL_S3, 1_900_000,
        buttons=("BUTTON_UP", "BUTTON_DOWN"),
    ),
    Board(
        "raspberry-pi", "Raspberry Pi computer", "RASPBERRY_PI_4B", "ht16k33-8x8",
        pinouts.RASPBERRY_PI, 0,
        buttons=("D5", "D6"),
        bus_functions=("I2C",),
        i2c_pins="fixed",
        modules=_BLINKA,
        is_linux=True,
    ),
)  # fmt: skip
BOARDS = {board.name: board for board in _ALL}


def attached_display(board: Board | None, values: Mapping[str, str]) -> str:
    """Return the display that someone with these settings would have plugged in."""
    wanted = values.get("display", "").lower()
    if wanted in PANEL_SIZES and wanted.startswith("ht16k33"):
        return wanted
    return board.display if board else "ht16k33-8x8"


def backpack_addresses(values: Mapping[str, str]) -> list[int]:
    """Return the backpacks' addresses, from left to right."""
    words = re.findall(r"""[^\s,'"\[\]]+""", values.get("address", "").lower())
    spellings = {spell(address): address for address in range(0x70, 0x78) for spell in (hex, str)}
    addresses = [spellings.get(word, 0) for word in words]
    is_valid = addresses and all(addresses) and len(set(addresses)) == len(addresses)
    return addresses if is_valid else [0x70]


def panel_size(board: Board | None, values: Mapping[str, str]) -> tuple[int, int]:
    """Return the width and height of the upright panel, all backpacks together."""
    display = attached_display(board, values)
    width, height = PANEL_SIZES[display]
    if display.startswith("ht16k33"):
        width *= len(backpack_addresses(values))
    return width, height
