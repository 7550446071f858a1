"""The pins of a HUB75 panel: six colours, the address lines from A, then clock, latch and enable.

`rgbmatrix` registers a matrix before it looks at the pins. If it then refuses one, the next reload
can crash CircuitPython. So all that it would refuse is refused here first.
"""

import sys

from ledlife.system.pins import find_pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NEEDED_BY = ("room",)
UNLOAD_AFTER_USE = True

# A connector's names: their prefix, and the rest of each.
_CONNECTORS = (
    ("MTX_", "R1 G1 B1 R2 G2 B2 ADDRA ADDRB ADDRC ADDRD ADDRE CLK LAT OE"),  # MatrixPortals
    ("", "R0 G0 B0 R1 G1 B1 ROW_A ROW_B ROW_C ROW_D ROW_E CLK LAT OE"),  # Interstate 75
    ("GP", "0 1 2 3 4 5 6 7 8 9 10 11 12 13"),  # a Pico, wired as an Interstate 75 is
)
_WING = "D6 D5 D9 D11 D10 D12 A5 A4 A3 A2 D13 RX TX"
_WING_ON_RP2 = "D6 D5 D9 D11 D10 D12 D25 D24 A3 A2 D13 RX TX"  # the same pads, by other names
_WING_FOR_NRF = "D6 A5 A1 A0 A4 D11 D10 D5 D13 D9 D12 RX TX"
_OTHER_LINES = 9  # than the address lines
_MOST_ADDRESS_LINES = 5


def name_pins(text: str, address_lines: int) -> "list[str]":
    """Read LIFE_PINS, or find the board's connector. Spare address lines are left out."""
    if text == "FEATHERWING":
        if address_lines == _MOST_ADDRESS_LINES:
            raise ValueError("the FeatherWing has no line E, which a panel of 64 rows needs")
        text = _wing()
    names = text.replace(",", " ").split() if text else _connector()
    if not address_lines <= len(names) - _OTHER_LINES <= _MOST_ADDRESS_LINES:
        lines = " ".join(list("ABCDE"[:address_lines]))
        raise ValueError(f"name the pins for R1 G1 B1 R2 G2 B2 {lines} CLK LAT OE")
    return names[: 6 + address_lines] + names[-3:]


def _wing() -> str:
    import board

    if "nrf52" in board.board_id or "bluefruit" in board.board_id:
        return _WING_FOR_NRF
    return _WING if hasattr(board, "A5") else _WING_ON_RP2


def _connector() -> "list[str]":
    import board

    for prefix, endings in _CONNECTORS:
        names = [prefix + ending for ending in endings.split()]
        if all(hasattr(board, name) for name in names):
            return names
    raise ValueError("it lacks the pins")


def check_pins(names: "list[str]") -> "list[Any]":  # the stubs take the wrong type of pin
    """Return the pins, if they are all different and free, and can be written together."""
    from digitalio import DigitalInOut

    pins = [find_pin(name) for name in names]
    ports = _ports_of(pins)
    for index, name in enumerate(names):
        if pins[index] in pins[:index]:
            raise ValueError(f"{name} is named twice")
        DigitalInOut(pins[index]).deinit()  # raises ValueError if it is in use
        if ports[index] == "GPIO":
            raise ValueError(f"{name} is beyond GP31")
        if index < 6 and ports[index] != ports[-3]:
            raise ValueError(f"{name} is not on the same port of the processor as the clock")
    return pins


def _ports_of(pins: "list[Any]") -> "list[str]":
    """Say which port of 32 each pin is in, by the processor's names for them. The first is ""."""
    import microcontroller

    later_ports = {prefix: range(32) for prefix in ("PB", "PC", "PD")}
    if sys.platform.startswith("RP2"):
        later_ports = {"GPIO": range(32, 48)}
    elif sys.platform.startswith("nRF"):
        later_ports = {"P1_": range(16)}
    elif sys.platform == "Espressif":  # where any pins can be written together
        later_ports = {}
    ports = [""] * len(pins)
    for prefix, numbers in later_ports.items():
        for number in numbers:
            name = f"{prefix}{number:02}"
            pin = getattr(microcontroller.pin, name, None)  # type: ignore[attr-defined]
            if pin in pins:
                ports[pins.index(pin)] = prefix
    return ports
