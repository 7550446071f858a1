"""What the tests that go through the simulator share."""

import ast
from functools import cache

import pytest

from ledlife.settings import BACKPACKS
from ledlife_sim.boards import BOARDS
from ledlife_sim.firmware import firmware_source

# One board for each kind of display.
DISPLAYS = {
    "scanned": ("microbit", {}),
    "neopixel": ("bpi-bit", {}),
    "is31fl3731": ("picoed", {}),
    "hub75": ("matrixportal", {}),
    **{name: ("pico", {"display": name}) for name in BACKPACKS},
}
every_board = pytest.mark.parametrize("board", BOARDS)
every_display = pytest.mark.parametrize(("board", "rig"), DISPLAYS.values(), ids=DISPLAYS)


def printed(machine):
    return [line.text for line in machine.read_serial()]


def answer(machine, command):
    """Return the lines that a console command prints."""
    machine.read_serial()
    machine.send(command)
    return printed(machine)


def status(machine):
    line = next(line for line in answer(machine, "status") if line.startswith("generation="))
    pairs = (pair.split("=") for pair in line.split())
    return {key: int(value) if value.isdigit() else value for key, value in pairs}


def pictures_since(machine, ms):
    """Return each different picture that has been on show since then."""
    rows = [picture.rows for when, picture in machine.history() if when > ms]
    return [each for place, each in enumerate(rows) if not place or each != rows[place - 1]]


def edited(path, old, new):
    """Return `files` for a machine whose firmware has one change."""
    source = firmware_source()[path].decode()
    assert old in source, f"{path} has changed: bring this test up to date"
    return {path: source.replace(old, new)}


@cache
def slow_firmware(statement_us):
    """Return `files` for a machine on which each statement takes time, as it does on a board."""

    class Slow(ast.NodeTransformer):
        def generic_visit(self, node):
            super().generic_visit(node)
            if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.If | ast.Return):
                return [ast.parse(f"_spend({statement_us})").body[0], node]
            return node

    return {
        path: "from microcontroller import delay_us as _spend\n"
        + ast.unparse(Slow().visit(ast.parse(source)))
        for path, source in firmware_source().items()
        if path.startswith("lib/")
    }
