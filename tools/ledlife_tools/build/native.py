"""Says which boards get `ledlife.native`, and for which processor it is compiled."""

PROCESSORS = ("armv6m",)  # the RP2040, which is the only one on which the module has been run

_FEWEST_LEDS = 256  # bytecode keeps up with a smaller panel
_RP2040_BOARDS = {  # besides those with the number in their names
    "elecfreaks_picoed", "pimoroni_interstate75", "raspberry_pi_pico", "raspberry_pi_pico_w",
}  # fmt: skip


def processor_for(board_id: str, leds: int) -> str | None:
    """Return the compiler's name for a board's processor, or None if it gets no machine code."""
    is_rp2040 = "2040" in board_id or board_id in _RP2040_BOARDS
    return "armv6m" if is_rp2040 and leds >= _FEWEST_LEDS else None
