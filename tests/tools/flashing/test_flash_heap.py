"""`flash` refuses what a board's heap cannot hold, and what it advises in its place is accepted.

That what is accepted survives is tested on a real interpreter, in tests/portability.
"""

import re

import pytest

from flash_helpers import GLIDER, files_in, fill
from ledlife_sim.board.boards import BOARDS
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.heap import SOURCE_BYTES, check_heap, load_of
from ledlife_tools.flashing.request import Request

BACKPACK = {"display": "ht16k33-8x8"}


def glider(rule):
    return f"x = 3, y = 3, rule = {rule}\nbo$2bo$3o!".encode()


def complaint(values, files=(), board="microbit", other_bytes=0):
    try:
        check_heap(load_of(BOARDS[board], values, dict(files).items(), other_bytes))
    except UserError as error:
        return str(error)
    return ""


def advice_in(line):
    return dict(re.findall(r"--set (\w+)=(\w+(?:,0x\w+)*)", line))


def largest_side(values, files=(), **options):
    line = complaint(values | {"world": "512x512"}, files, **options)
    return int(advice_in(line)["world"].split("x")[0])


def tallest_world(values, files):
    """A narrow world's cost rises with each row, so its height shows small differences."""
    return int(advice_in(complaint(values | {"world": "84x512"}, files))["world"].split("x")[1])


@pytest.mark.parametrize(
    "values",
    [
        {"trail": "3"},
        {"trail": "3", "fade": "100", "rule": "B3/S2"},
        BACKPACK | {"world": "64x48"},
    ],
)
def test_what_people_commonly_ask_for_is_accepted(values):
    assert not complaint(values, {"high.rle": glider("B36/S23"), "small.cells": GLIDER})


@pytest.mark.parametrize(
    ("board", "values"), [("microbit", {}), ("microbit", BACKPACK), ("pico", {})]
)
def test_the_world_that_is_named_is_the_largest_that_fits(board, values):
    side = largest_side(values, board=board)
    assert not complaint(values | {"world": f"{side}x{side}"}, board=board)
    larger = f"{side + 1}x{side + 1}"
    assert f"memory for the {larger} world" in complaint(values | {"world": larger}, board=board)


@pytest.mark.parametrize(
    ("values", "files"),
    [
        (BACKPACK, {}),
        ({"trail": "1"}, {}),
        ({"rule": "B36/S23"}, {}),
        ({}, {"a.rle": glider("B36/S23")}),
        ({}, {f"{number}.rle": GLIDER for number in range(10)}),
    ],
)
@pytest.mark.slow
def test_each_thing_to_hold_leaves_less_for_the_world(values, files):
    assert tallest_world(values, files) < tallest_world({}, {"a.rle": GLIDER})


def test_other_edges_need_no_second_world():
    files, plain = {"a.rle": glider("B3/S23:P5,5")}, {"a.rle": GLIDER}
    assert tallest_world({}, files) == tallest_world({}, plain)


def test_a_setting_spares_the_cost_of_what_it_overrules():
    files, plain = {"a.rle": glider("B36/S23:P5,5")}, {"a.rle": GLIDER}
    assert tallest_world({"rule": "life", "edges": "wrap"}, files) == tallest_world({}, plain)


@pytest.mark.parametrize(
    ("values", "files", "cause"),
    [
        ({}, {"big.rle": glider("B3/S23:T200,200")}, "200x200 world that big.rle asks for"),
        ({}, {"big.rle": glider("B3/S23:T99999999999,8")}, "that big.rle asks for"),
        (
            {},
            {"a.rle": glider("B3/S23:T80,80"), "b.rle": glider("B3/S23:T81,81")},
            "81x81 world that b.rle asks for",
        ),
        ({"display": "neopixel", "panel": "16x8"}, {}, "for 16x8 neopixel"),
        (
            {"display": "neopixel", "trail": "4", "fade": "1000", "palette": "rainbow"},
            {},
            "with a fade and a trail",
        ),
    ],
)
def test_the_cause_is_named_and_the_advice_works(values, files, cause):
    line = complaint(values, files)
    assert cause in line
    assert not complaint(values | advice_in(line), files)


def test_the_world_that_is_advised_holds_the_patterns_if_any_can():
    line = complaint({"world": "300x300"}, {"bar.rle": b"x = 200, y = 1\n200o!"})
    assert advice_in(line)["world"].startswith("200x") and "though" not in line
    line = complaint({"world": "300x300"}, {"corners.rle": b"x = 0, y = 0\no199$199bo!"})
    assert "though the patterns need 200x200" in line


def test_too_many_files_are_refused():
    files = {f"{number:080}.rle": GLIDER for number in range(50)}
    assert "for its patterns, 50 with" in complaint({}, files)


def test_a_file_that_cannot_be_read_asks_for_no_world():
    assert not complaint({}, {"a.rle": b"x = 3, y = 3, rule = B3/S23:T500,500\nbo$"})


def test_from_source_a_display_needs_bytecode():
    assert "needs bytecode" in complaint(BACKPACK, other_bytes=SOURCE_BYTES)


@pytest.mark.slow
def test_source_and_a_program_of_the_users_each_leave_less_room():
    def advised(compiled, code=None):
        with pytest.raises(UserError, match="too little memory") as caught:
            Request({"world": "512x512"}, [], code).files("microbit_v2", compiled=compiled)
        return int(advice_in(str(caught.value))["world"].split("x")[0])

    assert advised(False) < advised(True, b"from ledlife.main import play") < advised(True)


@pytest.mark.slow
@pytest.mark.parametrize("board", ["microbit", "pico"])
@pytest.mark.parametrize(
    "stored",
    [
        {"settings.toml": b'LIFE_WORLD = "500x500"\n'},
        {"patterns/big.rle": glider("B3/S23:T500,500")},
        {"patterns/big.lif": b"#Life 1.06\n#R B3/S23:T500,500\n0 0\n"},
    ],
)
def test_what_is_on_the_board_already_counts(ledlife, refusal, tmp_path, board, stored):
    command = "flash", "--board", board, "--drive", fill(tmp_path, stored)
    line = refusal(*command)
    assert "500x500 world" in line and files_in(tmp_path) == stored
    assert ledlife(*command, "--set=world=" + advice_in(line)["world"]).err == ""


@pytest.mark.slow
def test_a_new_file_counts_and_so_does_the_one_that_it_turns_into_a_backup(refusal, tmp_path):
    big = glider("B3/S23:T500,500")
    for new, old in ((big, GLIDER), (GLIDER, big)):
        fill(tmp_path, {"a.rle": new, "drive/patterns/a.rle": old})
        flags = "--board=microbit", "--drive", tmp_path / "drive", "--pattern", tmp_path / "a.rle"
        assert "500x500 world that a.rle" in refusal("flash", *flags)


@pytest.mark.parametrize("world", ["5x512", "512x5"])
def test_a_microbit_is_not_advised_a_world_that_needs_one_long_stretch_of_heap(world):
    assert advice_in(complaint({"world": world}))["world"] == world.replace("512", "256")


def test_a_file_with_a_grid_of_its_own_can_share_a_tight_boards_world():
    values, files = {"display": "neopixel"}, {"d.rle": glider("B3/S23:P5,5")}
    assert not complaint(values | advice_in(complaint(values, files)), files)


@pytest.mark.slow
def test_a_panel_far_too_large_is_refused_with_one_that_is_then_accepted():
    values = {"display": "neopixel", "panel": "16x16", "milliamps": "2000"}
    with pytest.raises(UserError, match="the largest that fits") as refusal:
        Request(values, []).files("microbit_v2", compiled=True)
    assert Request(values | advice_in(str(refusal.value)), []).files("microbit_v2", compiled=True)
