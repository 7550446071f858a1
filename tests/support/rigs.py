"""What the tests that go through the simulator share."""

import ast
from functools import cache

import pytest

from ledlife_sim.board.boards import BOARDS
from ledlife_sim.board.firmware import firmware_source
from ledlife_sim.chips import DISPLAYS as MODELS
from oracle import successor


def _rig(model):
    """Return a board with two buttons, and the settings that put this display on it."""
    able = [board for board in BOARDS.values() if model.fits(board) and len(board.buttons) == 2]
    board = min(able, key=lambda board: (board.display != model.name, board.name != "pico"))
    return board.name, {} if board.display == model.name else {"display": model.name}


DISPLAYS = {name: _rig(model) for name, model in MODELS.items()}
BACKPACKS = [name for name, model in MODELS.items() if model.addresses]
TWO_BUTTON_BOARDS = [name for name, board in BOARDS.items() if len(board.buttons) == 2]
SLOWNESS = "statement_us.txt"  # by which `pytest --linked` knows to slow its build too

every_board = pytest.mark.parametrize("board", BOARDS)
every_board_with_buttons = pytest.mark.parametrize("board", TWO_BUTTON_BOARDS)
every_display = pytest.mark.parametrize(("board", "rig"), DISPLAYS.values(), ids=DISPLAYS)


def settings_in(text):
    return dict(pair.split("=") for pair in text.split())


def printed(machine):
    return [line.text for line in machine.read_serial()]


def boot_cleanly(boot, board, settings, **options):
    """Boot, and fail if a setting was set aside, by the simulator or by the firmware."""
    machine = boot(board, settings, **options)
    assert not machine.setup.faults
    assert [line for line in printed(machine) if line.split()[0] not in ("seed", "pattern")] == []
    return machine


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


def program(text):
    """Return `files` for a machine that runs this in place of the game, and then idles."""
    return {
        "code.py": f"import board, busio, digitalio, time\n{text}\nwhile True: time.sleep(0.01)"
    }


def assert_runs_exact_life(machine):
    """The machine must be running, with a lively soup."""
    machine.look()
    since = machine.ms
    machine.wait(700)
    machine.look()
    seen = pictures_since(machine, since)
    assert len(seen) >= 3 and seen[1:] == [successor(rows) for rows in seen[:-1]]


def edited(path, old, new):
    """Return `files` for a machine whose firmware has one change."""
    source = firmware_source()[path].decode()
    assert old in source, f"{path} has changed: bring this test up to date"
    return {path: source.replace(old, new)}


@cache
def slow_firmware(statement_us):
    """Return `files` for a machine on which each statement takes time, as it does on a board."""
    return slowed(firmware_source(), statement_us) | {SLOWNESS: str(statement_us)}


def slowed(files, statement_us):
    """Return those of these files that are ours, with a delay before each statement."""

    class Slow(ast.NodeTransformer):
        def generic_visit(self, node):
            super().generic_visit(node)
            if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.If | ast.Return):
                return [ast.parse(f"_spend({statement_us})").body[0], node]
            return node

    return {
        path: "from microcontroller import delay_us as _spend\n"
        + ast.unparse(Slow().visit(ast.parse(source)))
        for path, source in files.items()
        if path.startswith("lib/ledlife/")
    }
