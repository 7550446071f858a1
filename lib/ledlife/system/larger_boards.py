"""The boards that need no settings, but for the micro:bit, which has no room for this list.

An entry gives the settings in which a board differs from `_USUAL`, in `boards.py`. A button of None
is one that it lacks. These keys are no settings:

    is_unlisted       True if it has no entry, so that nothing is known of its buttons
    own_leds          the settings for NeoPixels that are on the board itself
    machine_code      mpy-cross's name for its processor, if `ledlife flash` may compile for that
    serial_may_float  True if its serial line picks up noise when no computer is attached
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.system.settings import Settings

NEEDED_BY = ("room",)
UNLOAD_AFTER_USE = True

# fmt: off
_ARM = "armv6m"  # every Cortex-M runs it, and CircuitPython's loader takes it there
_PICO = {
    "button_a": "GP14", "button_b": "GP15", "scl": "GP5", "sda": "GP4",
    "data": "GP19", "clock": "GP18", "select": "GP17", "machine_code": _ARM,
}
_FEATHER = {
    "display": "ht16k33-wing", "button_a": "D5", "button_b": "D6", "select": "D4",
    "machine_code": _ARM,
}
_MATRIXPORTAL = {
    "display": "hub75", "button_a": "BUTTON_UP", "button_b": "BUTTON_DOWN",
    "data": "A2", "clock": "A1", "select": "A3",
}

BOARDS: "dict[str, Settings]" = {  # by board.board_id
    "raspberry_pi_pico": _PICO,
    "raspberry_pi_pico_w": _PICO,
    "raspberry_pi_pico2": _PICO,
    "raspberry_pi_pico2_w": _PICO,
    "adafruit_feather_rp2040": _FEATHER,
    "feather_m4_express": _FEATHER,
    "adafruit_qtpy_rp2040": {
        "button_a": "BUTTON", "button_b": None, "scl": "SCL1", "sda": "SDA1",
        "machine_code": _ARM,
    },
    "seeeduino_xiao_rp2040": {"button_a": None, "button_b": None, "machine_code": _ARM},
    "clue_nrf52840_express": {"data": "P0", "clock": "P1", "select": "P2", "machine_code": _ARM},
    "elecfreaks_picoed": {
        "display": "is31fl3731", "data": "P15", "clock": "P14", "select": "P13",
        "machine_code": _ARM,
    },
    "bpi_bit_s2": {
        "display": "neopixel", "select": "CS",
        "own_leds": {"data": "NEOPIXEL", "panel": (5, 5), "wiring": "left-columns", "order": "GRB"},
    },
    "waveshare_esp32_s3_matrix": {
        "display": "neopixel", "button_a": None, "button_b": None, "scl": "D2", "sda": "D1",
        "data": "D7", "clock": "D6", "select": "D5",
        "own_leds": {"data": "NEOPIXEL", "panel": (8, 8), "wiring": "rows", "order": "RGB"},
    },
    "matrixportal_m4": dict(_MATRIXPORTAL, machine_code=_ARM),
    "adafruit_matrixportal_s3": _MATRIXPORTAL,
    "pimoroni_interstate75": {
        "display": "hub75", "button_a": "SW_A", "button_b": "USER_SW",
        "data": "A1", "clock": "A0", "select": "A2", "machine_code": _ARM,
    },
    "RASPBERRY_PI": {"button_a": "D5", "button_b": "D6", "select": "D25"},  # every model
}
# fmt: on


def entry_for(board_id: str) -> "Settings":
    unlisted: Settings = {"is_unlisted": True}
    if any(chip in board_id for chip in ("2040", "2350", "_m4", "52840")):
        unlisted["machine_code"] = _ARM
    return BOARDS.get("RASPBERRY_PI" if "RASPBERRY_PI" in board_id else board_id, unlisted)
