"""Tells from a flashed folder's files which boards it serves."""

from collections.abc import Mapping
from pathlib import Path

from ledlife_sim.board.boards import BOARDS, OTHER, Board, unlisted
from ledlife_sim.chips import displays_for
from ledlife_sim.setups import set_up
from ledlife_tools.build.manifest import MICROBIT, known_board
from ledlife_tools.flashing.discovery import read_note
from ledlife_tools.flashing.identity import BOOT_OUT, board_id_in
from ledlife_tools.settings.drivers import DRIVERS


def other_board_advice(folder: Path, board: Board, stored: Mapping[str, str]) -> str:
    """Return which --board to give if the folder was flashed for another than this one, or ""."""
    suited = _suited_boards(folder, stored)
    if not suited or board.name in (one.name for one in suited):
        return ""
    first, *others = (one.name for one in likely_boards(folder, stored))
    advice = f"{folder} was not flashed for a {board.name}: add --board {first}"
    return advice + (f", or one of {', '.join(others)}" if others else "")


def likely_boards(folder: Path, stored: Mapping[str, str]) -> list[Board]:
    """Return the boards that need the most of what is there."""
    needs = [(board, _modules_for(board, stored)) for board in _suited_boards(folder, stored)]
    return [board for board, own in needs if not any(own < more for _, more in needs)]


def _suited_boards(folder: Path, stored: Mapping[str, str]) -> list[Board]:
    if board_id := board_id_in(read_note(folder / BOOT_OUT)):
        return [known_board(board_id) or unlisted(board_id)]
    modules = {path.stem for path in folder.glob("lib/ledlife/*/*")}
    return [board for board in (*BOARDS.values(), OTHER) if _modules_for(board, stored) <= modules]


def _modules_for(board: Board, stored: Mapping[str, str]) -> set[str]:
    """Return the modules that only some boards get."""
    is_microbit = board.board_id == MICROBIT
    displays = [set_up(board, stored).model.name] if is_microbit else displays_for(board)
    drivers = {DRIVERS[display].__name__.rpartition(".")[2] for display in displays}
    return drivers | {"linux"} if board.is_linux else drivers
