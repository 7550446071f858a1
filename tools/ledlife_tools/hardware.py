"""Checks settings against what a board can drive."""

from ledlife.settings import BACKPACKS, PARSERS
from ledlife_sim.boards import Board
from ledlife_tools.errors import UserError


def check_hardware(board: Board, settings: dict[str, str]) -> None:
    """Refuse a --set that names a display or a pin which this board does not have."""
    displays = dict.fromkeys((board.display, *BACKPACKS))
    if (display := settings.get("display", board.display)).lower() not in displays:
        raise UserError(f"a {board.name} has no {display}: use one of " + ", ".join(displays))
    for name in settings.keys() & {"button_a", "button_b", "scl", "sda"}:
        pin = PARSERS[name](settings[name])
        if pin not in (*board.pins, *board.pins.values(), *board.processor_pins):
            raise UserError(f"a {board.name} has no pin {pin}: use one of " + " ".join(board.pins))
