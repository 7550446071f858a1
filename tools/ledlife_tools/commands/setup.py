"""Ask what a board's LEDs show, and write the settings that put the picture right."""

import argparse
import errno
from contextlib import ExitStack
from pathlib import Path
from shlex import quote

from ledlife.inputs.drive import REQUEST_FILE
from ledlife_sim.board.boards import Board, unlisted
from ledlife_sim.frontends.signals import handling
from ledlife_tools.build.manifest import MICROBIT, known_board
from ledlife_tools.errors import UserError
from ledlife_tools.flashing import identity
from ledlife_tools.flashing.discovery import find_target, refuse_bootloader
from ledlife_tools.flashing.flashed_for import likely_boards
from ledlife_tools.flashing.lock import locked
from ledlife_tools.flashing.port import open_port, watching_the_cable
from ledlife_tools.setting_up.asking import QuitError
from ledlife_tools.setting_up.interview import Interview
from ledlife_tools.setting_up.link import Link
from ledlife_tools.settings.options import find_board


def add_arguments(parser: argparse.ArgumentParser) -> None:
    where = parser.add_argument_group("where", "With neither of these, it looks for the board.")
    where.add_argument("--drive", metavar="DIR", help="its CIRCUITPY drive, or a flashed folder")
    where.add_argument("--port", help="its serial port, which is all that a micro:bit has")
    parser.add_argument("--board", metavar="NAME", help="for a folder with no boot_out.txt")


def main(options: argparse.Namespace) -> None:
    if "" in (options.drive, options.port):  # an unset shell variable
        raise UserError("--drive and --port each need a name, and one was empty")
    named = find_board(options.board) if options.board is not None else None
    drive, port = options.drive and Path(options.drive), options.port
    if not (drive or port):
        found = find_target(named)
        drive, port = (Path(found.place), None) if found.flag == "--drive" else (None, found.place)
    with ExitStack() as stack:
        if drive:
            if not drive.is_dir():
                raise UserError(f"{drive} is not a folder: check the path")
            refuse_bootloader(drive, named.board_id if named else None)
            stack.enter_context(locked(drive))
        line = stack.enter_context(open_port(port)) if port else None
        with watching_the_cable(str(drive or port)):
            link = Link(drive, line)
        board = _board_of(link, drive, named)
        print(f"Setting up {board.title}. Type q at any question to leave it as it was.")
        if not line:
            print(_how_it_shows(link, board))
        stack.enter_context(handling(_interrupt, "SIGTERM", "SIGHUP"))
        _set_up(link, board)


def _interrupt(number: int, frame: object) -> None:
    """A closed terminal puts the board back too."""
    raise KeyboardInterrupt


def _board_of(link: Link, drive: Path | None, named: Board | None) -> Board:
    if board_id := link.board_id or (None if drive else MICROBIT):
        identity.check_named(board_id, named, "the board")
        return named or known_board(board_id) or unlisted(board_id)
    if named:
        return named
    boards = likely_boards(drive, link.values) if drive else []
    if len(boards) == 1 or (boards and "display" in link.values):
        return boards[0]
    raise UserError(f"no {identity.BOOT_OUT} in {drive} says which board it is: add --board NAME")


def _how_it_shows(link: Link, board: Board) -> str:
    if board.board_id == MICROBIT:
        return "This folder is for the simulator: run it for each picture, and type `test` there."
    if not link.board_id:
        return "No board watches this folder, so start the game again for each picture."
    return "The board reloads for each picture, which takes a few seconds. If not, press its reset."


def _set_up(link: Link, board: Board) -> None:
    interview = Interview(link, board)
    try:
        interview.hold()
        link.keep(changes := interview.differences({}))
    except BaseException as error:
        is_as_it_was = _put_back(link)
        if isinstance(error, OSError):
            raise UserError(_explain(error, interview)) from None
        if not isinstance(error, QuitError):
            raise
        if not is_as_it_was:
            raise UserError("the board could not be put back as it was") from None
        return
    for key, text in changes.items():
        print(f"LIFE_{key.upper()} is {f'now {text}' if text else 'removed'}.")
    if link.backup:
        print(f"Your old settings.toml is {link.backup}.")
    if not changes:
        print("Its settings were right already.")
    elif link.board_id or link.has_console:
        print("The board starts again.")
    else:
        print("Start the game again, to use them.")


def _put_back(link: Link) -> bool:
    try:
        link.keep({})
    except (OSError, UserError):
        if link.backup:
            print(f"settings.toml holds a trial. Your own is {link.backup}, on the board.")
        print(f"If the test picture stays, run `ledlife setup` again, or delete {REQUEST_FILE}.")
        return False
    print("The settings are as they were.")
    return True


def _explain(error: OSError, interview: Interview) -> str:
    if error.errno in (errno.EROFS, errno.EACCES):
        cause = "the board's files are read-only from here: add --drive, if it has one"
    elif error.errno == errno.ENOSPC:
        cause = "the board is full: delete a file from it"
    else:
        cause = f"the board has gone ({error.strerror or error}): plug it in again"
    pairs = (f"{key}={text}" for key, text in interview.differences({}).items())
    flags = " ".join("--set " + quote(pair) for pair in pairs)
    return cause + (f". The answers so far are `ledlife flash {flags}`" if flags else "")
