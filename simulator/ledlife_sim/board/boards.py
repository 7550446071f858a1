"""The boards as they are built, from their schematics and CircuitPython's board files.

Nothing here comes from the firmware's own table, so that a mistake there shows.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ledlife_sim.board import pinouts, processors
from ledlife_sim.picture import Size

# Of the modules that CircuitPython builds in, those that the simulator has.
_SMALL_BUILD = frozenset({
    "array", "board", "busio", "digitalio", "gc", "math", "microcontroller", "micropython",
    "neopixel_write", "os", "random", "struct", "supervisor", "sys", "time", "__future__",
})  # fmt: skip
_FULL_BUILD = _SMALL_BUILD | {
    "adafruit_bus_device", "binascii", "bitmaptools", "displayio", "errno", "io", "json", "re",
    "rgbmatrix", "traceback",
}  # fmt: skip
_BLINKA = frozenset({
    "board", "busio", "digitalio", "microcontroller", "micropython", "os", "random", "select",
    "sys", "time",
})  # fmt: skip

# In `board`, these are buses, screens and groups of pins. MTX_ and ROW_ mean a HUB75 socket.
_PIN_NAME = re.compile(r"(?!(.*(I2C|SPI|UART|DISPLAY)|(MTX|ROW)_.*)$)[A-Z][A-Z0-9_]*")


@dataclass(frozen=True)
class OwnLeds:
    """The LEDs on a board itself."""

    size: Size
    pins: str  # in the order that their chip's model takes them
    wiring: str = ""
    order: str = ""


@dataclass(frozen=True)
class Specimen:
    """What sets one board apart from others of its kind."""

    serial_number: int = 0
    clock_error: float = 0.0  # the share by which its serial line runs fast
    seed: int | None = None  # of its hardware's random numbers; with None, no two runs are alike


@dataclass(frozen=True)
class Board:
    """Pins go by their names in `board`. Buttons and displays are wired as in the manual."""

    name: str
    title: str
    board_id: str
    display: str  # with no settings
    processor: processors.Processor
    pins: Mapping[str, str]
    free_heap: int  # bytes, with the game loaded: measured on two boards, estimated for the rest
    buttons: tuple[str, ...] = ("BUTTON_A", "BUTTON_B")  # A then B, as far as it has them
    backpack_wires: tuple[str, str] = ("SCL", "SDA")
    spi_wires: tuple[str, str, str] = ("MOSI", "SCK", "RX")  # data, clock, select
    hub75_wires: str = ""  # six colours, five address lines, clock, latch, enable
    wing_wires: str = ""  # the same, on the RGB Matrix FeatherWing, which has four address lines
    leds: OwnLeds | None = None
    pulled_up: tuple[str, ...] = ()  # by resistors on the board
    pressed_high: tuple[str, ...] = ()  # its own buttons that close to 3.3 V, not to ground
    unreachable: tuple[str, ...] = ()  # named like pins to plug into, but on no connector
    inner_chips: tuple[int, ...] = ()  # addresses that answer on SCL and SDA, and light nothing
    has_accelerometer: bool = False  # of the one kind that is simulated, on SCL and SDA
    speaker: str = ""  # the pin of its own
    bus_functions: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # and their wires
    screen_wires: str = ""  # to a screen that shows the serial console
    largest_block: int = 0  # the most heap that a display can get in one piece; 0 for no limit
    supply_ma: int = 500  # what it can pass on to a display
    modules: frozenset[str] = _FULL_BUILD
    has_usb: bool = True  # if not, the console is a 115200 baud line with a small buffer
    is_linux: bool = False
    is_listed: bool = True  # if not, its pins are unknown, and it is taken to have any
    specimen: Specimen = Specimen()

    def find_pin(self, name: str) -> str | None:
        """Return the processor's name for a pin, given either that or the board's."""
        if name in self.processor.pins or name in self.pins.values():
            return self.pins.get(name, name)
        if not self.is_listed and _PIN_NAME.fullmatch(name):
            return self.pins.get(name, name)
        return self.pins.get(name)


_I2C = {"I2C": ("SCL", "SDA")}
_I2C_AND_STEMMA = _I2C | {"STEMMA_I2C": ("SCL", "SDA")}
_MTX = "R1 G1 B1 R2 G2 B2 ADDRA ADDRB ADDRC ADDRD ADDRE CLK LAT OE"
_WING = "D6 D5 D9 D11 D10 D12 A5 A4 A3 A2 D13 RX TX"
_RP2_WING = _WING.replace("A5 A4", "D25 D24")  # the same two places, by these boards' names
_NRF_WING = "D6 A5 A1 A0 A4 D11 D10 D5 D13 D9 D12 RX TX"  # a wing of its own

_PICO = Board(
    "pico", "Raspberry Pi Pico", "raspberry_pi_pico", "ht16k33-8x8",
    processors.RP2, pinouts.PICO, 113_500,
    buttons=("GP14", "GP15"),
    backpack_wires=("GP5", "GP4"),
    spi_wires=("GP19", "GP18", "GP17"),
    hub75_wires=" ".join(f"GP{number}" for number in range(14)),
    unreachable=("LED", "SMPS_MODE", "VBUS_SENSE", "VOLTAGE_MONITOR"),
    bus_functions={"STEMMA_I2C": ("GP5", "GP4")},
)  # fmt: skip
_PICO_W = replace(
    _PICO, name="pico-w", title="Raspberry Pi Pico W", board_id="raspberry_pi_pico_w",
    pins=pinouts.PICO_W, free_heap=70_500,
)  # fmt: skip
_PICOED = Board(
    "picoed", "ELECFREAKS Pico:ed", "elecfreaks_picoed", "is31fl3731",
    processors.RP2, pinouts.PICOED, 113_500,
    spi_wires=("P15", "P14", "P13"),
    leds=OwnLeds((17, 7), "I2C0_SCL I2C0_SDA"),
    pulled_up=("I2C0_SCL", "I2C0_SDA", "BUTTON_A", "BUTTON_B"),
    speaker="BUZZER",
)  # fmt: skip
_MATRIXPORTAL = Board(
    "matrixportal", "MatrixPortal M4", "matrixportal_m4", "hub75",
    processors.SAMD51, pinouts.MATRIXPORTAL_M4, 80_500,
    buttons=("BUTTON_UP", "BUTTON_DOWN"),
    spi_wires=("A2", "A1", "A3"),
    hub75_wires=" ".join("MTX_" + name for name in _MTX.split()),
    pulled_up=("SCL", "SDA"),
    has_accelerometer=True,
    bus_functions=_I2C_AND_STEMMA,
)  # fmt: skip
_ALL = (
    Board(
        "microbit", "BBC micro:bit v2", "microbit_v2", "scanned",
        processors.NRF52833, pinouts.MICROBIT, 19_750,
        buttons=("BTN_A", "BTN_B"),
        backpack_wires=("INTERNAL_SCL", "INTERNAL_SDA"),  # pads 19 and 20, despite the names
        spi_wires=("P0", "P1", "P2"),
        leds=OwnLeds((5, 5), "ROW1 ROW2 ROW3 ROW4 ROW5 COL1 COL2 COL3 COL4 COL5"),
        pulled_up=("BTN_A", "BTN_B", "SCL", "SDA", "INTERNAL_SCL", "INTERNAL_SDA"),
        unreachable=("SCL", "SDA", "P16", "RX", "TX"),
        inner_chips=(0x70, 0x72),  # the USB chip
        has_accelerometer=True,
        speaker="SPEAKER",
        largest_block=6144,
        supply_ma=190,
        modules=_SMALL_BUILD,
        has_usb=False,
    ),
    _PICO,
    _PICO_W,
    replace(
        _PICO, name="pico2", title="Raspberry Pi Pico 2", board_id="raspberry_pi_pico2",
        free_heap=335_500,
    ),
    replace(
        _PICO_W, name="pico2-w", title="Raspberry Pi Pico 2 W", board_id="raspberry_pi_pico2_w",
        free_heap=295_500,
    ),
    Board(
        "feather", "Feather RP2040", "adafruit_feather_rp2040", "ht16k33-wing",
        processors.RP2, pinouts.FEATHER, 113_500,
        buttons=("D5", "D6"),
        spi_wires=("MOSI", "SCK", "D4"),
        wing_wires=_RP2_WING,
        bus_functions=_I2C_AND_STEMMA,
    ),
    Board(
        "feather-m4", "Feather M4 Express", "feather_m4_express", "ht16k33-wing",
        processors.SAMD51, pinouts.FEATHER_M4, 80_500,
        buttons=("D5", "D6"),
        spi_wires=("MOSI", "SCK", "D4"),
        wing_wires=_WING,
        bus_functions=_I2C,
    ),
    Board(
        "qtpy", "QT Py RP2040", "adafruit_qtpy_rp2040", "ht16k33-8x8",
        processors.RP2, pinouts.QT_PY, 113_500,
        buttons=("BUTTON",),
        backpack_wires=("SCL1", "SDA1"),  # the STEMMA QT socket
        bus_functions=_I2C | {"STEMMA_I2C": ("SCL1", "SDA1")},
    ),
    Board(
        "xiao", "XIAO RP2040", "seeeduino_xiao_rp2040", "ht16k33-8x8",
        processors.RP2, pinouts.XIAO, 113_500,
        buttons=(),
        bus_functions=_I2C,
    ),
    Board(
        "clue", "Adafruit CLUE", "clue_nrf52840_express", "ht16k33-8x8",
        processors.NRF52840, pinouts.CLUE, 71_500,
        spi_wires=("P0", "P1", "P2"),
        pulled_up=("SCL", "SDA"),
        bus_functions=_I2C_AND_STEMMA,
        speaker="SPEAKER",
        screen_wires="TFT_SCK TFT_MOSI TFT_CS TFT_DC TFT_RESET TFT_BACKLIGHT",
    ),
    _PICOED,
    replace(
        _PICOED, name="picoed-v1", title="ELECFREAKS Pico:ed V1",
        leds=OwnLeds((17, 7), "SCL SDA"),
        speaker="BUZZER_GP0",
        pulled_up=("SCL", "SDA", "BUTTON_A", "BUTTON_B"),
    ),
    Board(
        "bpi-bit", "BPI-Bit-S2", "bpi_bit_s2", "neopixel",
        processors.ESP32, pinouts.BPI_BIT, 1_869_000,
        spi_wires=("MOSI", "SCK", "CS"),
        leds=OwnLeds((5, 5), "NEOPIXEL", "columns-from-right", "GRB"),
        speaker="BUZZER",
        pulled_up=("SCL", "SDA", "BUTTON_A", "BUTTON_B"),
        bus_functions=_I2C,
    ),
    Board(
        "waveshare-matrix", "Waveshare ESP32-S3-Matrix", "waveshare_esp32_s3_matrix", "neopixel",
        processors.ESP32, pinouts.WAVESHARE_MATRIX, 1_869_000,
        buttons=(),
        backpack_wires=("D2", "D1"),
        spi_wires=("D7", "D6", "D5"),
        leds=OwnLeds((8, 8), "NEOPIXEL", "rows", "RGB"),  # as users report: unconfirmed
        bus_functions={"I2C": ("IMU_SCL", "IMU_SDA")},
    ),
    _MATRIXPORTAL,
    replace(
        _MATRIXPORTAL, name="matrixportal-s3", title="MatrixPortal S3",
        board_id="adafruit_matrixportal_s3",
        processor=processors.ESP32, pins=pinouts.MATRIXPORTAL_S3, free_heap=1_869_000,
    ),
    Board(
        "interstate75", "Pimoroni Interstate 75", "pimoroni_interstate75", "hub75",
        processors.RP2, pinouts.INTERSTATE_75, 113_500,
        buttons=("SW_A", "USER_SW"),
        spi_wires=("A1", "A0", "A2"),
        hub75_wires="R0 G0 B0 R1 G1 B1 ROW_A ROW_B ROW_C ROW_D ROW_E CLK LAT OE",
        bus_functions=_I2C_AND_STEMMA,
    ),
    Board(
        "raspberry-pi", "Raspberry Pi computer", "RASPBERRY_PI_4B", "ht16k33-8x8",
        processors.BROADCOM, pinouts.RASPBERRY_PI, 0,
        buttons=("D5", "D6"),
        spi_wires=("MOSI", "SCK", "D25"),
        pulled_up=("SCL", "SDA"),
        bus_functions=_I2C,
        modules=_BLINKA,
        is_linux=True,
    ),
)  # fmt: skip
BOARDS = {board.name: board for board in _ALL}
OTHER = Board(
    "other", "CircuitPython board", "other", "ht16k33-8x8",
    processors.Processor(), pinouts.OTHER, 1_869_000,
    hub75_wires=_PICO.hub75_wires,  # which work on any board that has those names
    wing_wires=_WING,
    bus_functions=_I2C_AND_STEMMA,
    is_listed=False,
)  # fmt: skip


def board_named(name: str) -> Board:
    """Return a listed board or "other", or raise KeyError."""
    return OTHER if name == OTHER.name else BOARDS[name]


def unlisted(board_id: str) -> Board:
    """Return a board that is not listed, with what its `board.board_id` gives away."""
    board = replace(OTHER, title=board_id, board_id=board_id)
    if "circuitplayground" in board_id:
        aliases = {"D4": "BUTTON_A", "D5": "BUTTON_B"}
        return replace(board, pins={**board.pins, **aliases}, pressed_high=(*aliases.values(),))
    if re.search("nrf52840|bluefruit", board_id):
        return replace(board, wing_wires=_NRF_WING)
    return replace(board, wing_wires=_RP2_WING) if re.search("2040|2350", board_id) else board
