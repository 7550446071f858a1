"""A wall is accepted as far as its board's heap holds it, with the console in use."""

import pytest

from ledlife.system.memory import WORKING_BYTES
from ledlife_sim.board.boards import BOARDS
from ledlife_tools.build import bytecode
from ledlife_tools.build.bundle import bundle
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.heap import check_heap, load_of

CHAIN = {"display": "neopixel", "panel": "16x16", "milliamps": "90000"}
HUB75 = {"display": "hub75", "panel": "64x32", "milliamps": "90000"}


def load(values, board="pico", files=()):
    return load_of(BOARDS[board], values, files, 0)


@pytest.mark.parametrize(
    "values",
    [CHAIN | {"tiles": "3x3"}, HUB75 | {"tiles": "2x2"}, HUB75 | {"panel": "128x64", "text": "HI"}],
)
def test_a_pico_holds_the_walls_that_people_build(values):
    check_heap(load(values | {"palette": "fire", "trail": "2", "fade": "500"}))


@pytest.mark.parametrize("values", [CHAIN | {"tiles": "8x7"}, HUB75 | {"tiles": "3x3"}])
def test_a_wall_that_is_too_large_is_told_which_fits(values):
    with pytest.raises(UserError, match="the largest that fits is --set tiles=") as refusal:
        check_heap(load(values))
    tiles = str(refusal.value).split("tiles=")[1]
    fewer = load(values | {"tiles": tiles})
    assert fewer.fits() and len(fewer.setup.wall.tiles) >= 4
    assert load(values, "pico2").fits()


def test_the_world_and_the_console_count_on_every_board():
    setup = load(HUB75).setup
    display = setup.model.driver_bytes(setup) + setup.model.held_bytes(setup)
    spare = BOARDS["pico"].free_heap - display - WORKING_BYTES
    assert load_of(BOARDS["pico"], HUB75, (), spare - 10_000).fits()
    assert not load_of(BOARDS["pico"], HUB75, (), spare - 6000).fits()


def test_a_pattern_s_own_world_must_fit_beside_the_quick_brush():
    values, glider = HUB75 | {"panel": "128x64"}, b"x = 3, y = 3, rule = B3/S23:T99,99\nbo$2bo$3o!"
    assert not load(values, files=[("big.rle", glider)]).fits()
    assert load(values | {"world": "128x99"}, files=[("big.rle", glider)]).fits()


@pytest.mark.slow
@pytest.mark.skipif(not bytecode.has_compiler(), reason="needs mpy-cross")
@pytest.mark.parametrize("board", ["pico", "pico2", "matrixportal", "matrixportal-s3"])
def test_every_arm_board_gets_machine_code_for_its_largest_panel(board):
    values = HUB75 | {"panel": "128x64"}
    has_it = "lib/ledlife/picture/native.mpy" in bundle(BOARDS[board].board_id, values)
    assert has_it == (board != "matrixportal-s3")
