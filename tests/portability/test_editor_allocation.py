"""The editor, and a program on Kit, allocate nothing while they wait."""

import pytest

from ledlife_tools.build.bundle import bundle

pytestmark = pytest.mark.slow

PROGRAM = b"""
import sys
sys.path.append("lib")
from ledlife.kit import Kit
kit = Kit()
world = kit.load("glider")
while True:
    kit.show(world)
    kit.wait(200)
    world.step()
"""


def different_pictures(lines):
    return {line for line in lines if line.startswith("leds")}


@pytest.mark.parametrize("display", ["scanned", "ht16k33-8x8"])
def test_the_cursor_blinks_and_moves(wasm, drive, display):
    opening = "down A;down B;wait 2100;up A;up B;wait 100"
    script = f"{opening};lock;wait 2000;A;A;wait 1000;unlock" + ";look;wait 80" * 5
    lines = wasm(drive(density=0, display=display).play(script))
    assert {line.split()[1][:5] for line in different_pictures(lines)} == {"..#..", "....."}


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_program_steps_shows_and_waits(wasm, drive, rotation):
    board = drive(rotation=rotation)
    board.write(bundle("microbit_v2", imports=[]) | {"code.py": PROGRAM})
    lines = wasm(board.play("wait 500;look;lock;wait 2000;A;unlock;look"))
    assert len(different_pictures(lines)) == 2
