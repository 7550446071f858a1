"""Put the game on a board."""

import argparse
from pathlib import Path

from ledlife_tools.errors import UserError
from ledlife_tools.flashing.discovery import find_target
from ledlife_tools.flashing.request import Request
from ledlife_tools.flashing.routes import flash_drive, flash_hex, flash_port
from ledlife_tools.formats.files import load_for_board
from ledlife_tools.program import read_program
from ledlife_tools.settings.options import add_board_options, find_board, parse_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_board_options(parser)
    parser.add_argument(
        "--pattern",
        metavar="FILE|NAME",
        action="append",
        default=[],
        help="a file to copy, or a gallery name; may be repeated, and the first shows at power-up",
    )
    program = parser.add_argument_group("your own program").add_mutually_exclusive_group()
    program.add_argument(
        "--code", metavar="FILE", type=Path, help="use this as code.py, and ship the library for it"
    )
    program.add_argument(
        "--lib-only", action="store_true", help="ship the library, and leave code.py and boot.py"
    )
    route = parser.add_argument_group("where to", "With none of these, it looks for the board.")
    one_of = route.add_mutually_exclusive_group()
    one_of.add_argument("--drive", metavar="DIR", help="a CIRCUITPY drive, or a plain folder")
    one_of.add_argument("--port", help="a micro:bit's serial port")
    one_of.add_argument("--hex", metavar="BASE.hex", help="CircuitPython for the micro:bit v2")
    route.add_argument("-o", dest="out", metavar="OUT.hex", help="with --hex: the file to write")


def main(options: argparse.Namespace) -> None:
    if "" in (options.drive, options.port, options.hex, options.out):  # an unset shell variable
        raise UserError("--drive, --port, --hex and -o each need a name, and one was empty")
    if bool(options.hex) != bool(options.out):
        raise UserError("--hex and -o go together: write --hex BASE.hex -o OUT.hex")
    named = find_board(options.board) if options.board is not None else None
    request = Request(
        parse_settings(options.set),
        [load_for_board(one) for one in options.pattern],
        code=read_program(options.code) if options.code else None,
        code_path=options.code,
        lib_only=options.lib_only,
    )
    if options.hex:
        flash_hex(Path(options.hex), Path(options.out), named, request)
    elif options.drive:
        flash_drive(Path(options.drive), named, request)
    elif options.port:
        flash_port(options.port, named, request)
    elif named and named.name == "raspberry-pi":
        raise UserError("a Raspberry Pi runs the game from a plain folder: add --drive DIR")
    elif (found := find_target(named)).flag == "--drive":
        flash_drive(Path(found.place), named, request)
    else:
        flash_port(found.place, named, request)
