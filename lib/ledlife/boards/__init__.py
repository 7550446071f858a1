"""The boards that need no settings. To add one, add its line."""

# board.board_id: its usual display, then the pins of button A, button B, and a backpack's SCL, SDA.
BOARDS = {
    # CircuitPython's SCL and SDA are this board's internal bus, where another chip answers at 0x70.
    # The processor's own names for pads 19 and 20 stay right even if that is mended.
    "microbit_v2": "scanned BTN_A BTN_B P0_26 P1_00",
    "raspberry_pi_pico": "ht16k33-8x8 GP14 GP15 GP5 GP4",
    "adafruit_feather_rp2040": "ht16k33-wing D5 D6 SCL SDA",
    "clue_nrf52840_express": "ht16k33-8x8 BUTTON_A BUTTON_B SCL SDA",
    "elecfreaks_picoed": "is31fl3731 BUTTON_A BUTTON_B SCL SDA",
    "bpi_bit_s2": "neopixel BUTTON_A BUTTON_B SCL SDA",
    "matrixportal_m4": "hub75 BUTTON_UP BUTTON_DOWN SCL SDA",
    "adafruit_matrixportal_s3": "hub75 BUTTON_UP BUTTON_DOWN SCL SDA",
    "RASPBERRY_PI": "ht16k33-8x8 D5 D6 SCL SDA",
}
_ANY_OTHER = "ht16k33-8x8 BUTTON_A BUTTON_B SCL SDA"


def board_defaults(board_id: str) -> "dict[str, str]":
    """Return the settings that a board stands for."""
    line = BOARDS.get(board_id[:12] if board_id[:12] == "RASPBERRY_PI" else board_id, _ANY_OTHER)
    return dict(zip(("display", "button_a", "button_b", "scl", "sda"), line.split()))
