"""The flashed firmware on MicroPython, against its source in the simulator."""

import pytest

import oracle
from ledlife_sim import Machine
from ledlife_sim.script import Look, parse_script, run_script

pytestmark = pytest.mark.slow

ADVICE = " (ledlife flash converts other formats)"  # which a micro:bit's own reader does not give
SCRIPT = (
    "look;A;look;A;look;B;look;send step 37;wait 500;look;send back;wait 500;look;send status;"
    "down B;wait 800;up B;wait 100;look;send seed 1073741823;look;B;look;send RULE b36/s23;A;look;"
    "send rle;wait 2000;send rule life;A+B;wait 500;look;A+B;wait 500;A;look;"
    "send load mine;wait 500;A;look;send load broken;wait 500;send load odd;wait 500;"
    "send speed 0x7fffffffff;"
    "send step \u00e9;send seed;send speed 0.3;send flip 1 2;look;send draw 3o!;A;look;send status"
)
PATTERNS = {
    "patterns/mine.rle": b"\xef\xbb\xbf#C caf\xe9\r\nx = 3, y = 3, rule = 23/3\r\nbo$2bo$3o!\r\n",
    "patterns/broken.rle": b"x = 3, y = 3\nbo$2b",
}
# A micro:bit has only the reader of plain RLE, whose complaint about this would be another.
FOR_THE_TOLERANT_READER = {"patterns/odd.cells": b"!Name: odd\n.O.\n.?O\n"}
RIGS = {
    "micro:bit": ("microbit", "microbit_v2", {}),
    "backpack": ("pico", "raspberry_pi_pico", {"edges": "dead"}),
    "larger world": ("pico", "raspberry_pi_pico", {"world": "53x12", "density": 40}),
}


def patterns_for(board):
    return PATTERNS if "microbit" in board else PATTERNS | FOR_THE_TOLERANT_READER


def simulated(board, settings):
    with Machine(board, settings, files=patterns_for(board)) as machine:
        return [
            " ".join(["leds", *event.picture.rows]) if isinstance(event, Look) else event.text
            for event in run_script(machine, parse_script(SCRIPT))
        ]


def flashed(drive, board_id, settings, compiled=False):
    board = drive(board_id, compiled, **settings)
    board.write(patterns_for(board_id))
    return board


@pytest.mark.parametrize("interpreter", ["native", "wasm"])
@pytest.mark.parametrize("compiled", [False, True], ids=["source", "bytecode"])
@pytest.mark.parametrize(("board", "board_id", "settings"), RIGS.values(), ids=RIGS)
def test_the_same_pictures_and_answers(
    request, drive, interpreter, compiled, board, board_id, settings
):
    settings = {"seed": 7, "native": 0, **settings}
    on_micropython = flashed(drive, board_id, settings, compiled)
    lines = request.getfixturevalue(interpreter)(on_micropython.play(SCRIPT))
    expected = simulated(board, settings)
    if board == "microbit":
        expected = [line.removesuffix(ADVICE) for line in expected]
    assert lines == expected

    # Both sides run one firmware, so they would agree on a mistake in it. Life would not.
    pictures = [line.split()[1:] for line in lines if line.startswith("leds")]
    wrap = "edges" not in settings
    if "world" not in settings:
        assert pictures[1:3] == [oracle.successor(pictures[0], count, wrap) for count in (1, 2)]
        assert pictures[4:7] == [oracle.successor(pictures[3], n, wrap) for n in (37, 36, 0)]
    assert len(oracle.cells_of(pictures[-1])) == 3
    assert len({*map(tuple, pictures)}) > 8


def test_a_difference_between_the_two_is_caught(drive, native):
    on_micropython = flashed(drive, "raspberry_pi_pico", {"seed": 7})
    assert native(on_micropython.play(SCRIPT)) == simulated("pico", {"seed": 7})
    path = on_micropython.folder / "lib/ledlife/life/soups.py"
    path.write_text(path.read_text().replace("32730", "32731"))
    assert native(on_micropython.play(SCRIPT)) != simulated("pico", {"seed": 7})
