"""List the boards and displays."""

import argparse
from collections.abc import Sequence

from ledlife_sim.board.boards import BOARDS
from ledlife_sim.chips import DISPLAYS
from ledlife_sim.chips.model import Model
from ledlife_sim.setups import set_up, spell_size


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The command has no arguments."""


def main(options: argparse.Namespace) -> None:
    _print_table(
        ("--board", "Hardware", "Display", "", "Buttons A, B", "board_id"),
        *(
            (board.name, board.title, board.display, spell_size(set_up(board, {}).size),
             ", ".join(board.buttons) or "none", board.board_id)
            for board in BOARDS.values()
        ),
    )  # fmt: skip
    print()
    _print_table(
        ("--set display=", "Hardware", "Size", "Its own settings", "Boards"),
        *(
            (model.name, model.title, spell_size(model.size), " ".join(model.settings),
             _boards_for(model))
            for model in DISPLAYS.values()
        ),
    )  # fmt: skip
    print("\nAny other CircuitPython board needs its pins named: --set button_a=, scl= and so on.")
    print("`ledlife sim --board other` simulates one.")


def _boards_for(model: Model) -> str:
    able = [name for name, board in BOARDS.items() if model.fits_on_named_pins(board)]
    unable = [name for name in BOARDS if name not in able]
    if len(able) <= len(unable):
        return " ".join(able)
    return "all but " + " ".join(unable) if unable else "all"


def _print_table(*rows: Sequence[str]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
