"""Says which board it is, and whether its CircuitPython will do."""

import os
import re
from pathlib import Path

from ledlife_sim.board.boards import BOARDS, Board
from ledlife_tools.build.manifest import MICROBIT, known_board
from ledlife_tools.errors import UserError
from ledlife_tools.settings.options import board_id_in as board_id_in

BOOT_OUT = "boot_out.txt"

_OLDEST = (9, 2)
_OLDEST_ON_MICROBIT = (10, 1)  # before it, an exception in the REPL could crash the board
_TRIED_ON_MICROBIT = (10, 2)


def title(board_id: str) -> str:
    board = known_board(board_id)
    return board.title if board else board_id


def download_page(board_id: str | None) -> str:
    return "https://circuitpython.org/" + (f"board/{board_id}/" if board_id else "downloads")


def answers_to(board_id: str, named: Board) -> bool:
    """Does --board mean this board? A name covers its variants: `matrixportal` the S3 too."""
    if not named.is_listed:
        return not known_board(board_id)
    return any(
        board.board_id == board_id and f"{board.name}-".startswith(f"{named.name}-")
        for board in BOARDS.values()
    )


def check_named(board_id: str, named: Board | None, place: str) -> None:
    if named and not answers_to(board_id, named):
        raise UserError(
            f"{place} is a {board_id}, not a {named.name}: leave out --board, or use that board"
        )


def is_microbit_drive(drive: Path) -> bool:
    return os.path.isfile(drive / "MICROBIT.HTM")


def micropython_error(port: str, board_id: str | None) -> UserError:
    return UserError(
        f"{port} runs MicroPython: save its files, install CircuitPython from "
        f"{download_page(board_id)} and flash again"
    )


def version_in(banner: bytes) -> tuple[int, int] | None:
    """Return the version of CircuitPython that a boot_out.txt or a firmware image names."""
    match = re.search(rb"Adafruit CircuitPython (\d{1,3})\.(\d{1,3})", banner)
    return (int(match[1]), int(match[2])) if match else None


def why_source(version: tuple[int, int] | None) -> str:
    """Return what to say of a micro:bit's CircuitPython that takes no bytecode of ours."""
    name = "CircuitPython {}.{}".format(*version) if version else "This version of CircuitPython"
    return (
        f"{name} takes no bytecode of ours, so it gets source, which leaves much less room. "
        "Version {}.{} does, from {}".format(*_TRIED_ON_MICROBIT, download_page(MICROBIT))
    )


def mention_old_version(board_id: str, version: tuple[int, int] | None) -> None:
    oldest = _OLDEST_ON_MICROBIT if board_id == MICROBIT else _OLDEST
    if version and version < oldest:
        print(
            "CircuitPython {}.{} is older than {}.{}, the oldest supported: update it from".format(
                *version, *oldest
            ),
            download_page(board_id),
        )
