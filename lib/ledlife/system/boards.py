"""What is known of a board: its usual display, and its pins. `larger_boards.py` has the others."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ledlife.system.settings import Settings

UNLOAD_AFTER_USE = True

# fmt: off
_USUAL = {
    "display": "ht16k33-8x8", "button_a": "BUTTON_A", "button_b": "BUTTON_B",
    "scl": "SCL", "sda": "SDA", "data": "MOSI", "clock": "SCK", "select": "RX",
}
_MICROBIT: "Settings" = {
    "display": "scanned", "button_a": "BTN_A", "button_b": "BTN_B",
    # CircuitPython's SCL and SDA are this board's internal bus, where another chip answers at
    # 0x70. The processor's own names for pads 19 and 20 stay right even if that is mended.
    "scl": "P0_26", "sda": "P1_00",
    "data": "P0", "clock": "P1", "select": "P2", "serial_may_float": True,
}
# fmt: on


def describe_board(board_id: str, requested: "Settings") -> "Settings":
    """Return all that is known of a board. Its own LEDs count unless others are `requested`."""
    board: Settings = dict(_USUAL)
    if board_id == "microbit_v2":
        board.update(_MICROBIT)
    else:
        from ledlife.system.larger_boards import entry_for

        board.update(entry_for(board_id))
    leds = board.get("own_leds")
    is_usual_display = requested.get("display", board["display"]) == board["display"]
    if leds and is_usual_display and requested.get("data", leds["data"]) == leds["data"]:
        board.update(leds)
    return board
