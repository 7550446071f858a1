"""The minified firmware on MicroPython, against its source in the simulator."""

import pytest

from ledlife_sim import Machine
from ledlife_sim.script import Look, parse_script, run_script

SCRIPT = (
    "look;A;look;A;look;B;look;send step 37;wait 500;look;send back;wait 500;look;send status;"
    "down B;wait 800;up B;wait 100;look;send seed 1073741823;look;B;look;send RULE b36/s23;A;look;"
    "send rle;wait 2000;send rule life;A+B;wait 500;look;A+B;wait 500;A;look;"
    "send load mine;wait 500;A;look;send load broken;wait 500;send speed 0x7fffffffff;"
    "send step \u00e9;send seed;send status"
)
PATTERNS = {
    "patterns/mine.rle": b"\xef\xbb\xbf#C caf\xe9\r\nx = 3, y = 3, rule = 23/3\r\nbo$2bo$3o!\r\n",
    "patterns/broken.cells": b"!Name: broken\n.O.\n.?O\n",
}
RIGS = {
    "micro:bit": ("microbit", "microbit_v2", {}),
    "backpack": ("pico", "raspberry_pi_pico", {"edges": "dead"}),
    "larger world": ("pico", "raspberry_pi_pico", {"world": "53x12", "density": 40}),
}


def simulated(board, settings):
    with Machine(board, settings, files=PATTERNS) as machine:
        return [
            " ".join(["leds", *event.picture.rows]) if isinstance(event, Look) else event.text
            for event in run_script(machine, parse_script(SCRIPT))
        ]


@pytest.mark.parametrize("interpreter", ["native", "wasm"])
@pytest.mark.parametrize(("board", "board_id", "settings"), RIGS.values(), ids=RIGS)
def test_the_same_pictures_and_answers(request, drive, interpreter, board, board_id, settings):
    settings = {"seed": 7, **settings}
    on_micropython = drive(board_id, **settings)
    on_micropython.write(PATTERNS)
    lines = request.getfixturevalue(interpreter)(on_micropython.play(SCRIPT))
    assert lines == simulated(board, settings)
    assert len({line for line in lines if line.startswith("leds")}) > 8
