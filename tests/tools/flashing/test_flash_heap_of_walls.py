"""A wall is accepted as far as its board's heap holds it, with the console in use."""

import pytest

from ledlife.system.memory import WORKING_BYTES
from ledlife_sim.board.boards import BOARDS
from ledlife_tools.build import bytecode
from ledlife_tools.build.bundle import bundle
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.heap import LIBRARY_BYTES, check_heap, load_of

CHAIN = {"display": "neopixel", "panel": "16x16", "milliamps": "90000"}
HUB75 = {"display": "hub75", "panel": "64x32", "milliamps": "90000"}


def load(values, board="pico", files=()):
    return load_of(BOARDS[board], values, files, 0)


@pytest.mark.parametrize(
    "values",
    [CHAIN | {"tiles": "3x3"}, HUB75 | {"tiles": "2x2"}, HUB75 | {"panel": "128x64"}],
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


def test_text_beside_the_largest_panel_needs_more_than_a_pico():
    values = HUB75 | {"panel": "128x64", "text": "HI", "playlist": "soup, text"}
    with pytest.raises(UserError, match="128x64 hub75 and LIFE_TEXT: leave that out"):
        check_heap(load(values))
    assert load(values, "pico2").fits() and load(values | {"panel": "64x64"}).fits()


def test_the_world_and_the_console_count_on_every_board():
    setup = load(HUB75).setup
    display = setup.model.driver_bytes(setup) + setup.model.held_bytes(setup)
    spare = BOARDS["pico"].free_heap - display - WORKING_BYTES - LIBRARY_BYTES
    assert load_of(BOARDS["pico"], HUB75, (), spare - 10_000).fits()
    assert not load_of(BOARDS["pico"], HUB75, (), spare - 6000).fits()


def test_a_pattern_s_own_world_must_fit_beside_the_quick_brush():
    values, glider = HUB75 | {"panel": "128x64"}, b"x = 3, y = 3, rule = B3/S23:T99,99\nbo$2bo$3o!"
    assert not load(values, files=[("big.rle", glider)]).fits()
    assert load(values | {"world": "128x99"}, files=[("big.rle", glider)]).fits()


@pytest.mark.slow
@pytest.mark.skipif(not bytecode.has_compiler(), reason="needs mpy-cross")
@pytest.mark.parametrize(
    ("board", "panel", "gets_it"),
    [
        ("pico", "128x64", True),
        ("pico2", "128x64", True),
        ("matrixportal", "64x64", True),
        ("matrixportal", "128x64", False),
        ("matrixportal-s3", "64x32", False),
    ],
)
def test_an_arm_board_gets_machine_code_if_it_has_the_room(board, panel, gets_it):
    files = bundle(BOARDS[board].board_id, HUB75 | {"panel": panel})
    assert ("lib/ledlife/picture/native.mpy" in files) == gets_it
