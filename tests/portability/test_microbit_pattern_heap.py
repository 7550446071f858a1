"""With the largest world that `flash` accepts beside some pattern files, each of them loads."""

import random

import pytest

from ledlife.world import MAX_WORLD_SIDE
from ledlife_sim.board.boards import BOARDS
from ledlife_tools.flashing.heap import load_of

pytestmark = pytest.mark.slow

# The first two compile to the longest formulas.
RULES = "B01234568/S025678", "B0123567/S1234578", "B36/S23", "B3678/S34678:P5,5"
OTHER_STEPS = "send status", "B", "A+B;wait 400", "A+B;wait 400;A"


@pytest.mark.parametrize("rig", [{}, {"display": "ht16k33-8x8"}], ids=["own LEDs", "backpack"])
@pytest.mark.parametrize(("count", "name_length"), [(3, 4), (4, 4), (20, 12), (12, 84)])
def test_files_with_rules_and_long_names_load(microbit, drive, rig, count, name_length):
    files = {
        f"{number:0{name_length}}": f"x = 5, y = 5, rule = {RULES[number % 4]}\n3o!".encode()
        for number in range(count)
    }
    load = load_of(BOARDS["microbit"], rig, files.items(), 0)
    worlds = (f"8x{height}" for height in range(MAX_WORLD_SIDE, 7, -1))
    world = next(world for world in worlds if load.with_value("world", world).fits())
    board = drive(compiled=True, seed=7, world=world, **rig)
    board.write({f"patterns/{name}": content for name, content in files.items()})
    steps = [*(f"send load {name};wait 400" for name in files), *OTHER_STEPS * 6]
    random.Random(count).shuffle(steps)
    lines = microbit(board, ";".join(steps))
    assert not [line for line in lines if line.startswith(("error", "cannot", "LIFE_"))]
    assert {f"pattern {name}" for name in files} <= set(lines)
