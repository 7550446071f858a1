"""The three ways onto a board. Each ends by saying what to do next."""

import os
from contextlib import suppress
from pathlib import Path

from ledlife_sim.boards import Board
from ledlife_tools.errors import UserError
from ledlife_tools.flashing import identity
from ledlife_tools.flashing.discovery import micropython_error, read_note, refuse_bootloader
from ledlife_tools.flashing.folder import Folder
from ledlife_tools.flashing.hexfile import write_hex
from ledlife_tools.flashing.identity import BOOT_OUT, MICROBIT
from ledlife_tools.flashing.install import install
from ledlife_tools.flashing.remote import RemoteFiles
from ledlife_tools.flashing.repl import BoardError, connect
from ledlife_tools.flashing.request import Request

_PLAY = "Press A for the next generation and B for a new soup; hold A to let it run."


def flash_drive(drive: Path, named: Board | None, request: Request) -> None:
    _check_folder(drive)
    refuse_bootloader(drive, named.board_id if named else None)
    boot_out = read_note(drive / BOOT_OUT)
    if board_id := identity.board_id_in(boot_out):
        identity.check_named(board_id, named, f"by its {BOOT_OUT}, {drive}")
        next_step = f"The board restarts by itself; eject it before you unplug it.\n{_PLAY}"
    elif not named:
        raise UserError(f"no {BOOT_OUT} in {drive} says which board it is: add --board NAME")
    else:
        board_id = named.board_id
        next_step = f"Try it: ledlife sim --board {named.name} --drive {drive}"
        if named.name == "raspberry-pi":
            next_step = f"On the Raspberry Pi, run `python code.py` in {drive}.\n{_PLAY}"
    print(f"Flashing {identity.title(board_id)} in {drive}")
    identity.mention_old_version(board_id, identity.version_in(boot_out))
    install(Folder(drive), board_id, request)
    print(next_step)


def flash_port(port: str, named: Board | None, request: Request) -> None:
    with connect(port) as repl:
        try:
            board_id = str(repl.evaluate("__import__('board').board_id"))
        except BoardError:
            raise micropython_error(port, named.board_id if named else MICROBIT) from None
        identity.check_named(board_id, named, port)
        print(f"Flashing {identity.title(board_id)} on {port}")
        files = RemoteFiles(repl, port)
        with suppress(BoardError):
            identity.mention_old_version(board_id, identity.version_in(files.read(BOOT_OUT)))
        install(files, board_id, request)
        repl.reset()
    print(f"The board is restarting.\n{_PLAY}")


def flash_hex(base: Path, out: Path, named: Board | None, request: Request) -> None:
    if named and named.board_id != MICROBIT:
        raise UserError(f"--hex is for the micro:bit: flash a {named.name} through its drive")
    write_hex(base, out, request)
    print(f"Wrote {out}, and read it back.")
    print(f"Drag it onto each MICROBIT drive; it replaces every file on the board.\n{_PLAY}")


def _check_folder(drive: Path) -> None:
    if not os.path.isdir(drive if os.path.lexists(drive) else drive.parent):
        raise UserError(f"{drive} is not a folder, and cannot be made: check the path")
    library = Path(os.path.realpath(drive / "lib" / "ledlife"))  # which may be a link
    if os.path.isdir(library.parent.parent / "tools" / "ledlife_tools"):
        raise UserError(f"{drive} holds ledlife's own source: give --drive another folder")
