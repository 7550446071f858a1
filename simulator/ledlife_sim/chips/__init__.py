"""Models that turn bytes and pin levels into light: one file for each kind of display.

Each file lists its own in `MODELS`. `model.py` and `panel.py` have the classes that they extend.
All are written from data sheets, schematics and the vendors' own drivers, never from the firmware.
"""

from importlib import import_module
from pkgutil import iter_modules

from ledlife_sim.board.boards import Board
from ledlife_sim.chips.model import Model

DISPLAYS: dict[str, Model] = {
    model.name: model
    for file in iter_modules(__path__)
    for model in getattr(import_module(f"{__name__}.{file.name}"), "MODELS", ())
}


def displays_for(board: Board, on_named_pins: bool = False) -> list[str]:
    """Return the names of the displays that a board can drive, with its usual one first.

    With `on_named_pins`, those count too for which it has no usual pins.
    """
    names = [
        name
        for name, model in DISPLAYS.items()
        if (model.fits_on_named_pins(board) if on_named_pins else model.fits(board))
    ]
    return sorted(names, key=lambda name: name != board.display)
