"""How to wire a display and the buttons to a real board, in a beginner's words."""

from ledlife_sim.board.boards import Board
from ledlife_sim.chips.model import I2C_KEYS, Setup
from ledlife_sim.setups import spell_size
from ledlife_tools.build.manifest import MICROBIT

Step = dict[str, object]

_DISPLAY_PINS = {"scl": "SCL (C)", "sda": "SDA (D)", "data": "DIN", "clock": "CLK", "select": "CS"}
_HUB75_COLOURS, _HUB75_CONTROLS = ("R1", "G1", "B1", "R2", "G2", "B2"), ("CLK", "LAT", "OE")
_BUILT_IN_BUTTONS = ("BUTTON", "BTN_", "BOOT", "SW_A", "USER_SW")  # how their pins' names begin

# Pins that are not printed on the board as CircuitPython names them.
_PLACES = {
    "INTERNAL_SCL": "pad 19",
    "INTERNAL_SDA": "pad 20",
    "SCL1": "SCL of the STEMMA QT socket",
    "SDA1": "SDA of the STEMMA QT socket",
}


def wiring_steps(setup: Setup) -> list[Step]:
    return [step for step in (_display(setup), _buttons(setup)) if step]


def _display(setup: Setup) -> Step | None:
    model, board = setup.model, setup.board
    if setup.is_built_in:
        return None
    name = f"{model.title} ({spell_size(setup.size)} LEDs)"
    if model.name == "scrollbit" and _has_edge_connector(board):
        return {"text": f"With the power off, slot the board into the {name}."}
    if model.name == "hub75":
        return _hub75(setup, name)
    supply = _low_supply(board) if model.pin_keys == I2C_KEYS else _five_volts(board)
    wires = [
        f"{_DISPLAY_PINS.get(key, key.upper())} to {_place(board, pin)}"
        for key, pin in zip(model.pin_keys, setup.pins, strict=False)
    ]
    return {
        "text": f"With the power off, wire the {name} to the board:",
        "points": [f"power (VCC or +) to {supply}", "ground (GND or -) to GND", *wires],
    }


def _hub75(setup: Setup, name: str) -> Step:
    if setup.board.display == "hub75":
        return {
            "text": f"With the power off, plug the board into the input socket of the {name}. "
            "Join the panel's power lead to the board's terminals: red to 5V, and black to GND."
        }
    address_lines = "ABCDE"[: len(setup.pins) - len(_HUB75_COLOURS + _HUB75_CONTROLS)]
    signals = *_HUB75_COLOURS, *address_lines, *_HUB75_CONTROLS
    wires = [f"{signal} to {pin}" for signal, pin in zip(signals, setup.pins, strict=True)]
    return {
        "text": f"With the power off, wire the input socket of the {name} to the board:",
        "points": ["the panel's power lead to a 5V supply of its own", "GND to GND", *wires],
    }


def _buttons(setup: Setup) -> Step | None:
    wires = [
        f"button {name} between {_place(setup.board, pin)} and GND"
        for name, pin in setup.buttons.items()
        if not pin.startswith(_BUILT_IN_BUTTONS)
    ]
    return {"text": "Wire the push buttons, with no resistor:", "points": wires} if wires else None


def _has_edge_connector(board: Board) -> bool:
    return board.board_id == MICROBIT or board.name.startswith(("clue", "picoed", "bpi-bit"))


def _low_supply(board: Board) -> str:
    return "3V" if _has_edge_connector(board) else "3V3 (3.3 V)"


def _five_volts(board: Board) -> str:
    if _has_edge_connector(board):
        return "a 5V supply of its own, whose ground goes to GND too"
    if board.board_id.startswith("raspberry_pi_pico"):
        return "VBUS (5V)"
    return "USB (5V)" if board.name == "feather" else "5V"


def _place(board: Board, pin: str) -> str:
    if board.is_linux:
        return "GPIO " + (board.find_pin(pin) or pin).removeprefix("D")
    return _PLACES.get(pin, pin)
