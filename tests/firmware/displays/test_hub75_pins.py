"""A HUB75 panel works on any pins that can drive it, and `rgbmatrix` never sees the others."""

import pytest

from rigs import assert_runs_exact_life, boot_cleanly, printed

HUB75 = {"display": "hub75", "panel": "32x16", "seed": 7, "autorun": 1}
PINS = "GP16 GP17 GP18 GP19 GP20 GP21 GP2 GP3 GP4 GP22 GP6 GP7"
# `rgbmatrix`, but it says when it is asked for a matrix.
WATCHED = """
import rgbmatrix
make = rgbmatrix.RGBMatrix
def watched(**arguments):
    print("matrix")
    return make(**arguments)
rgbmatrix.RGBMatrix = watched
from ledlife.main import play
play()
"""


@pytest.mark.parametrize(
    ("board", "pins"),
    [
        ("pico", PINS),
        ("pico", PINS.replace("GP4", "GP4, GP5, GP8,").lower()),
        ("feather", "featherwing"),
        ("feather-m4", "featherwing"),
    ],
)
def test_it_plays_on_the_pins_that_are_named(boot, board, pins):
    assert_runs_exact_life(boot_cleanly(boot, board, HUB75 | {"pins": pins}))


def test_it_runs_by_itself_when_the_wing_takes_the_buttons_pins(boot):
    settings = {"display": "hub75", "pins": "featherwing", "panel": "32x16", "seed": 7}
    assert_runs_exact_life(boot_cleanly(boot, "feather-m4", settings))


@pytest.mark.parametrize(
    ("pins", "cause"),
    [
        (PINS.replace("GP4 ", ""), "R1 G1 B1 R2 G2 B2 A B C CLK LAT OE"),
        (PINS.replace("GP7", "GP99"), "no pin GP99"),
        (PINS.replace("GP7", "GPIO2"), "GPIO2 is named twice"),
        ("featherwing", "no pin D6"),
    ],
)
def test_bad_pins_are_named_and_the_boards_own_are_used(boot, pins, cause):
    machine = boot("pico", HUB75 | {"pins": pins}, files={"code.py": WATCHED})
    complaint, *rest = printed(machine)
    assert complaint.startswith("LIFE_PINS is ignored") and cause in complaint
    assert rest == ["matrix", "seed 7"]
    assert_runs_exact_life(machine)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"pins": "A2 D5 D9 D11 D10 D12 A5 A4 A3 D13 RX TX"}, "A2 is not on the same port"),
        ({"pins": "featherwing", "panel": "64x64"}, "no line E"),
        ({}, "set LIFE_PINS"),
    ],
)
def test_with_no_good_pins_no_matrix_is_made(boot, settings, cause):
    machine = boot("feather-m4", HUB75 | settings, files={"code.py": WATCHED})
    lines = printed(machine)
    assert cause in lines[0] and "matrix" not in lines
    assert_runs_exact_life(machine)
