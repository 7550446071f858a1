"""The boards that need no settings. To add one, add its line."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.settings import Settings

# board.board_id: its usual display, then the pins of A, B, SCL, SDA, DATA, CLOCK and SELECT, with
# "-" for a button that it lacks. If it has NeoPixels of its own: their pin, size, wiring and order.
BOARDS = {
    # CircuitPython's SCL and SDA are this board's internal bus, where another chip answers at 0x70.
    # The processor's own names for pads 19 and 20 stay right even if that is mended.
    "microbit_v2": "scanned BTN_A BTN_B P0_26 P1_00 P0 P1 P2",
    "raspberry_pi_pico": "ht16k33-8x8 GP14 GP15 GP5 GP4 GP19 GP18 GP17",
    "raspberry_pi_pico_w": "ht16k33-8x8 GP14 GP15 GP5 GP4 GP19 GP18 GP17",
    "raspberry_pi_pico2": "ht16k33-8x8 GP14 GP15 GP5 GP4 GP19 GP18 GP17",
    "raspberry_pi_pico2_w": "ht16k33-8x8 GP14 GP15 GP5 GP4 GP19 GP18 GP17",
    "adafruit_feather_rp2040": "ht16k33-wing D5 D6 SCL SDA MOSI SCK D4",
    "adafruit_qtpy_rp2040": "ht16k33-8x8 BUTTON - SCL1 SDA1 MOSI SCK RX",
    "seeeduino_xiao_rp2040": "ht16k33-8x8 - - SCL SDA MOSI SCK RX",
    "clue_nrf52840_express": "ht16k33-8x8 BUTTON_A BUTTON_B SCL SDA P0 P1 P2",
    "elecfreaks_picoed": "is31fl3731 BUTTON_A BUTTON_B SCL SDA P15 P14 P13",
    "bpi_bit_s2": "neopixel BUTTON_A BUTTON_B SCL SDA MOSI SCK CS NEOPIXEL 5 5 left-columns GRB",
    "waveshare_esp32_s3_matrix": "neopixel - - D2 D1 D7 D6 D5 NEOPIXEL 8 8 rows RGB",
    "matrixportal_m4": "hub75 BUTTON_UP BUTTON_DOWN SCL SDA A2 A1 A3",
    "adafruit_matrixportal_s3": "hub75 BUTTON_UP BUTTON_DOWN SCL SDA A2 A1 A3",
    "pimoroni_interstate75": "hub75 SW_A USER_SW SCL SDA A1 A0 A2",
    "RASPBERRY_PI": "ht16k33-8x8 D5 D6 SCL SDA MOSI SCK D25",
}
_ANY_OTHER = "ht16k33-8x8 BUTTON_A BUTTON_B SCL SDA MOSI SCK RX"
_KEYS = "display button_a button_b scl sda data clock select"


def board_defaults(board_id: str, settings: "Settings | None" = None) -> "Settings":
    """Return the settings that a board stands for, beside these of the user's."""
    line = BOARDS.get(board_id[:12] if board_id[:12] == "RASPBERRY_PI" else board_id, _ANY_OTHER)
    words, wishes = line.split(), settings or {}
    usual: Settings = dict(zip(_KEYS.split(), words))
    if words[8:]:
        pin, width, height, wiring, order = words[8:]
        if wishes.get("display", words[0]) == words[0] and wishes.get("data", pin) == pin:
            usual.update(data=pin, panel=(int(width), int(height)), wiring=wiring, order=order)
    return usual
