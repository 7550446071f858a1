"""In a tight heap, code that has done its work is let go, and loads again when it is wanted."""

import random
from dataclasses import replace

import pytest

from ledlife_sim.board.boards import BOARDS
from probes import announcing
from rigs import answer, printed

AMPLE = replace(BOARDS["microbit"], free_heap=100_000)
TIGHT = replace(BOARDS["microbit"], free_heap=9000)
FILES = {"patterns/mine.rle": "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!"}
COMMANDS = [
    *("status", "rle", "test", "seed", "step 2", "speed 3", "flip 1 1", "draw 3o!", "dance"),
    *("rule B2/S", "rule life", "load mine", "load toad", "load nothing"),
]


@pytest.mark.not_linked
@pytest.mark.parametrize(("board", "loads"), [(AMPLE, 1), (TIGHT, 3)], ids=["ample", "tight"])
@pytest.mark.parametrize(
    ("module", "command"),
    [
        ("game/commands", "help"),
        ("game/reports", "status"),
        ("life/gates", "rule B36/S23"),
        ("patterns/gallery", "load glider"),
        ("patterns/shelf", "load mine"),
        ("patterns/writer", "rle"),
        ("picture/card", "test"),
        ("system/numbers", "speed 3"),
    ],
)
def test_code_stays_only_where_there_is_ample_room(boot, board, loads, module, command):
    machine = boot(board, files=FILES | announcing(f"lib/ledlife/{module}.py"))
    assert [line for _ in range(3) for line in answer(machine, command)].count("loaded") == loads


@pytest.mark.parametrize("settings", [{"trail": 2}, {"display": "ht16k33-8x8"}], ids=str)
def test_it_changes_no_answer_and_no_picture_in_any_order(boot, settings):
    ample, tight = (boot(board, settings | {"seed": 7}, files=FILES) for board in (AMPLE, TIGHT))
    for action in random.Random(1).sample(2 * [*COMMANDS, "A", "B", "A+B"], 34):
        for machine in (ample, tight):
            (machine.send if action in COMMANDS else machine.tap)(action)
        assert (printed(tight), tight.look().rows) == (printed(ample), ample.look().rows)


@pytest.mark.not_linked
def test_a_program_may_import_the_kit_and_then_play_the_game(boot):
    program = "from ledlife.kit import Kit\nfrom ledlife.main import play\nplay()"
    machine = boot("microbit", {"pattern": "blinker"}, files={"code.py": program})
    machine.tap("A")
    assert machine.look().rows == [".....", "..#..", "..#..", "..#..", "....."]
