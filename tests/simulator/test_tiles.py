"""Where the simulator hangs the tiles of a wall."""

import pytest

from ledlife.world import MAX_WORLD_SIDE
from ledlife_sim.picture import DARK, paint
from ledlife_sim.tiles import LONGEST_SIDE, read_wall

LIT = 255, 0, 0


def picture_of(*rows):
    return paint((len(rows[0]), len(rows)), lambda x, y: LIT if rows[y][x] == "#" else DARK)


@pytest.mark.parametrize(
    ("start", "layout"),
    [("top left", "1 2 3 / 4 5 6"), ("top right", "3 2 1 / 6 5 4"),
     ("bottom right", "6 5 4 / 3 2 1")],
)  # fmt: skip
def test_a_grid_is_short_for_the_usual_chain(start, layout):
    assert read_wall(" 3X2", (8, 4), start) == read_wall(layout, (8, 4))
    assert read_wall("3x2", (8, 4), start).text == layout


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1", ["###", "#.."]),
        ("1V", ["..#", "###"]),
        ("1>", ["##", ".#", ".#"]),
        ("1<", ["#.", "#.", "##"]),
        ("2, 1v", ["#....#", "...###"]),
        ("- 1/2 -", ["...###", "...#..", "#.....", "......"]),
        ("2> 1<", [".##.", "..#.", "..##"]),
    ],
)
def test_each_tile_is_placed_and_turned_and_gaps_are_dark(text, rows):
    wall = read_wall(text, (3, 2))
    pictures = [picture_of("###", "#.."), picture_of("#..", "...")][: len(wall.tiles)]
    assert wall.join(pictures).rows == rows
    assert wall.size == (len(rows[0]), len(rows)) and wall.led_count == 6 * len(pictures)


def test_a_gap_has_no_leds():
    wall = read_wall("1 - / 2> 3", (4, 4))
    assert [wall.has_led(x, y) for x, y in ((3, 3), (4, 3), (4, 4))] == [True, False, True]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2 / 3", "differ in length"),
        ("1 2 /", "differ in length"),
        ("1 1", "tile 1 is there twice"),
        ("1 3", "tile 2 is missing"),
        ("0 1", "tile 2 is missing"),
        ("- -", "no tile"),
        ("0x2", "no tile"),
        ("1 2u", "'2u' is no tile"),
        ("2x2x2", "is no tile"),
        ("1 \N{FULLWIDTH DIGIT TWO}", "is no tile"),
        ("1 2>", "not square"),
        ("33x1", "528x8"),
        ("999999999x999999999", "512 LEDs a side"),
    ],
)
def test_what_makes_no_wall_is_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_wall(text, (16, 8))


def test_the_largest_wall_is_the_largest_world():
    assert LONGEST_SIDE == MAX_WORLD_SIDE
