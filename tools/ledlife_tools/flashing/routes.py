"""The three ways onto a board. Each ends by saying what to do next."""

import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Never

from tqdm import tqdm

from ledlife_sim.board.boards import Board
from ledlife_tools.build.manifest import MICROBIT, is_computer, known_board
from ledlife_tools.errors import UserError
from ledlife_tools.flashing import identity
from ledlife_tools.flashing.discovery import read_note, refuse_bootloader
from ledlife_tools.flashing.display_change import is_another_display
from ledlife_tools.flashing.folder import Folder
from ledlife_tools.flashing.hexfile import write_hex
from ledlife_tools.flashing.identity import BOOT_OUT
from ledlife_tools.flashing.install import Progress, install
from ledlife_tools.flashing.lock import locked
from ledlife_tools.flashing.port import open_port
from ledlife_tools.flashing.remote import flash_line
from ledlife_tools.flashing.request import Request
from ledlife_tools.settings.options import edit_settings


def flash_drive(drive: Path, named: Board | None, request: Request) -> None:
    _check_folder(drive)
    refuse_bootloader(drive, named.board_id if named else None)
    boot_out = read_note(drive / BOOT_OUT)
    if board_id := identity.board_id_in(boot_out):
        identity.check_named(board_id, named, f"by its {BOOT_OUT}, {drive}")
        next_step = "The board restarts by itself; eject it before you unplug it."
        next_step += _how_to_play(board_id, request)
    elif not named:
        raise UserError(f"no {BOOT_OUT} in {drive} says which board it is: add --board NAME")
    elif is_computer(board_id := named.board_id):
        steps = "\n    ".join(_pi_steps(request.is_the_game))
        next_step = (
            "On the Raspberry Pi, turn on I2C in raspi-config, or SPI for a MAX7219. "
            f"Then run these in {drive}, the first two only once:\n    {steps}"
        ) + _how_to_play(board_id, request)
    else:
        next_step = _how_to_try(named.name, drive)
    if board_id == MICROBIT:  # it has no drive, so this is a plain folder whatever is in it
        next_step = (
            "This folder is only for the simulator: it has source, where a micro:bit gets "
            "bytecode. Flash the board itself with --port or --hex.\n"
        ) + _how_to_try("microbit", drive)
    print(f"Flashing {identity.title(board_id)} in {drive}")
    identity.mention_old_version(board_id, identity.version_in(boot_out))
    with locked(drive), _progress_bar() as progress:
        has_new_display = install(Folder(drive), board_id, request, progress)
    if has_new_display:
        board = "" if boot_out else f" --board {named.name if named else board_id}"
        _mention_setup(f" --drive {shlex.quote(str(drive))}{board}", request)
    print(next_step)


def flash_port(port: str, named: Board | None, request: Request) -> None:
    with open_port(port) as line, _progress_bar() as bar:
        progress = bar if sys.stderr.isatty() else _print_progress
        if flash_line(line, named, request, progress):
            _mention_setup(f" --port {shlex.quote(port)}", request)
    print("The board is restarting." + _how_to_play(MICROBIT, request))


def flash_hex(base: Path, out: Path, named: Board | None, request: Request) -> None:
    if named and named.board_id != MICROBIT:
        raise UserError(f"--hex is for the micro:bit: flash a {named.name} through its drive")
    write_hex(base, out, request)
    print(f"Wrote {out}, and read it back.")
    if is_another_display(MICROBIT, None, edit_settings(b"", request.values)):
        _mention_setup("", request)
    warning = "Drag it onto each MICROBIT drive; it replaces every file on the board"
    if request.lib_only:
        warning += ", and leaves it with no code.py or boot.py"
    print(f"{warning}.{_how_to_play(MICROBIT, request)}")


def _mention_setup(flags: str, request: Request) -> None:
    if request.code is not None and not request.values:  # it may well use no display
        return
    first = "" if request.is_the_game else "flash the game, and "
    print(
        "If the picture is scrambled, turned or in the wrong colours, "
        f"{first}run `ledlife setup{flags}`."
    )


def _pi_steps(is_the_game: bool) -> list[str]:
    """Raspberry Pi OS lets pip install only into a virtual environment."""
    return [
        "python3 -m venv .venv",
        ".venv/bin/pip install adafruit-blinka gpiod",
        ("" if is_the_game else "PYTHONPATH=lib ") + ".venv/bin/python code.py",
    ]


def _how_to_try(board_name: str, drive: Path) -> str:
    return f"Try it: ledlife sim --board {board_name} --drive {shlex.quote(str(drive))}"


def _how_to_play(board_id: str, request: Request) -> str:
    board = known_board(board_id)
    if not request.is_the_game or (board and len(board.buttons) < 2):
        return ""
    return "\nPress A for the next generation and B for a new soup; hold A to let it run."


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    """Yield a function that draws a bar: only on a terminal, and only from its first call."""
    bars: list[tqdm[Never]] = []

    def show(done: int, total: int, path: str) -> None:
        if not bars:
            bars.append(tqdm(total=total, unit="B", unit_scale=True, leave=False, disable=None))
        bars[0].set_postfix_str(path)
        bars[0].update(done - bars[0].n)
        if done == total:
            bars[0].close()

    try:
        yield show
    finally:
        for bar in bars:
            bar.close()


def _print_progress(done: int, total: int, path: str) -> None:
    print(f"{done / (total or 1):4.0%} {path}", flush=True)


def _check_folder(drive: Path) -> None:
    if not os.path.isdir(drive if os.path.lexists(drive) else drive.parent):
        raise UserError(f"{drive} is not a folder, and cannot be made: check the path")
    library = Path(os.path.realpath(drive / "lib" / "ledlife"))  # which may be a link
    if os.path.isdir(library.parent.parent / "tools" / "ledlife_tools"):
        raise UserError(f"{drive} holds ledlife's own source: give --drive another folder")
