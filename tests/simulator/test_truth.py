"""Each program in truth/ prints in the simulator what it printed on CircuitPython 10.2.1.

NAME.BOARD.txt is what NAME.py printed there, as code.py on a fresh drive. The boards were emulated:
a Pico in rp2040js, and a micro:bit v2 in Unicorn. To add one, run it on a board and save its lines.
"""

from pathlib import Path

import pytest

TRUTH = Path(__file__).parent / "truth"
RECORDS = sorted(path.stem for path in TRUTH.glob("*.txt"))


def printed(machine):
    assert not machine.running
    return [line.text for line in machine.read_serial()]


def recorded(name):
    return (TRUTH / name).read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("record", sorted(set(RECORDS) - {"keys.pico", "picture.pico"}))
def test_it_prints_what_circuitpython_printed(boot, record):
    name, board = record.split(".")
    machine = boot(board, code=TRUTH / f"{name}.py")
    machine.wait(3000)
    assert printed(machine) == recorded(record + ".txt")


def test_keys_are_scanned_while_the_program_sleeps(boot):
    machine = boot("pico", code=TRUTH / "keys.py")
    machine.wait(700)
    machine.tap("A")
    machine.down("B")
    machine.wait(2000)
    assert printed(machine) == recorded("keys.pico.txt")


def test_layers_are_drawn_where_circuitpython_drew_them(boot):
    machine = boot("pico", {"display": "hub75", "panel": "32x16"}, code=TRUTH / "picture.py")
    machine.wait(100)
    assert str(machine.look()).split() == recorded("picture.leds")
    machine.wait(300)
    assert printed(machine) == recorded("picture.pico.txt")
