"""List the boards and displays."""

import argparse

from ledlife.settings import BACKPACKS
from ledlife_sim.boards import BOARDS, PANEL_SIZES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def main(options: argparse.Namespace) -> None:
    print(f"{'--board':17}{'Hardware':24}{'Display':21}{'Buttons A, B':24}board_id")
    for board in BOARDS.values():
        display = "{:14}{}x{}".format(board.display, *PANEL_SIZES[board.display])
        buttons = ", ".join(board.buttons)
        print(f"{board.name:17}{board.title:24}{display:21}{buttons:24}{board.board_id}")
    print("\nAny board takes a backpack, with --set display=" + ", ".join(BACKPACKS) + ".")
    print("Any other CircuitPython board needs --set button_a=, button_b=, scl= and sda=.")
