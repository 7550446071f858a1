"""Tiles in any layout show one world, the right way round."""

import random

import pytest

from ledlife.picture.tiles import parse_tiles
from oracle import as_mounted, cells_of, rows_of, successor
from rigs import boot_cleanly, printed

AMPLE = {"milliamps": 100_000}
WS2812 = {"display": "neopixel"}
TILES = {
    "ws2812": WS2812,
    "ws2812 5x5": WS2812 | {"panel": "5x5", "wiring": "zigzag-rows"},
    "ws2812 11x7": WS2812 | {"panel": "11x7", "order": "GRBW"},
    "hub75": {"display": "hub75", "panel": "32x16"},
    "max7219": {"display": "max7219", "panel": "8x8"},
    "max7219 generic": {"display": "max7219", "panel": "16x16", "wiring": "generic"},
    "max7219 icstation": {"display": "max7219", "wiring": "icstation"},
    "backpack": {"display": "ht16k33-8x8"},
    "bicolor": {"display": "ht16k33-bicolor"},
    "wing": {"display": "ht16k33-wing"},
}
SQUARE = "ws2812", "ws2812 5x5", "max7219", "max7219 generic", "backpack", "bicolor"
ONE = [
    "########",
    "........",
    "...#....",
    "..##....",
    "...#....",
    "...#....",
    "..###...",
    "........",
]
TWO = [
    "########",
    "........",
    "..###...",
    "....#...",
    "..###...",
    "..#.....",
    "..###...",
    "........",
]


def with_addresses(rig, count):
    addresses = ", ".join(hex(0x77 - index) for index in range(count))
    return rig | {"address": addresses} if rig["display"].startswith("ht16k33") else rig


def check_wall(boot, rig, tiles, rotation=0, mirror=0):
    """A drawing that fills the wall must show whole, but for the gaps, and then step as Life."""
    settings = rig | AMPLE | {"tiles": tiles, "rotation": rotation, "mirror": mirror}
    machine = boot_cleanly(boot, "pico", settings | {"density": 100, "seed": 1})
    leds = cells_of(as_mounted(machine.look().rows, rotation, mirror))
    size = machine.panel.size[:: -1 if rotation % 180 else 1]
    assert len(leds) == machine.setup.led_count
    chance = random.Random(tiles)
    cells = {(x, y) for x in range(size[0]) for y in range(size[1]) if chance.random() < 0.4}
    rows = rows_of(cells, size)
    runs = "$\n".join(rows).replace("#", "o").replace(".", "b")
    files = {"patterns/f.rle": f"x = {size[0]}, y = {size[1]}\n{runs}!"}
    machine = boot_cleanly(boot, "pico", settings | {"pattern": "f", "edges": "wrap"}, files=files)
    for expected in (rows, successor(rows)):
        seen = as_mounted(machine.look().rows, rotation, mirror)
        assert cells_of(seen) == cells_of(expected) & leds
        machine.tap("A")


def random_layout(chance, is_square):
    across, down = chance.randint(1, 3), chance.randint(1, 3)
    count = chance.randint(1, min(across * down, 6))
    marks = ("", "v", "<", ">") if is_square else chance.choice([("", "v"), ("<", ">")])
    words = [f"{number + 1}{chance.choice(marks)}" for number in range(count)]
    words += ["-"] * (across * down - count)
    chance.shuffle(words)
    return " / ".join(" ".join(words[y * across :][:across]) for y in range(down)), count


@pytest.mark.parametrize("name", ["ws2812 5x5", "max7219", "wing"])
def test_a_snake_with_its_second_row_upside_down(boot, name):
    check_wall(boot, with_addresses(TILES[name], 4), "2 1 / 3v 4v")


@pytest.mark.slow
@pytest.mark.parametrize("name", TILES)
def test_any_layout_in_any_orientation(boot, name):
    chance = random.Random(name)
    for rotation in (0, 90, 180, 270):
        tiles, count = random_layout(chance, name in SQUARE)
        check_wall(boot, with_addresses(TILES[name], count), tiles, rotation, chance.randint(0, 1))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["ws2812", "hub75", "max7219 generic", "backpack"])
@pytest.mark.parametrize(("tiles", "count"), [("2x2", 4), ("3x1", 3), ("1x2", 2), ("1x1", 1)])
def test_the_usual_chain(boot, name, tiles, count):
    check_wall(boot, with_addresses(TILES[name], count), tiles)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rig", "tiles"),
    [
        (WS2812 | {"panel": "16x16"}, "3x3"),
        ({"display": "max7219"}, "2x4"),
        ({"display": "max7219", "panel": "64x32"}, "1"),
        ({"display": "hub75"}, "1 / 2v"),
    ],
)
def test_large_walls(boot, rig, tiles):
    check_wall(boot, rig, tiles)


@pytest.mark.parametrize(
    ("panel", "wiring"), [("16x16", "zigzag-columns"), ("32x8", "zigzag-columns"), ("8x8", "rows")]
)
def test_the_default_wiring_is_that_of_the_panels_that_are_sold(boot, panel, wiring):
    settings = WS2812 | {"panel": panel, "seed": 7}
    machines = [boot("pico", settings), boot("pico", settings | {"wiring": wiring})]
    assert machines[0].pin("GP19").pixels == machines[1].pin("GP19").pixels


@pytest.mark.parametrize(
    ("rig", "cause"),
    [
        (WS2812 | {"tiles": "1 2 / 3"}, "rows differ"),
        (WS2812 | {"tiles": "1 2 / 2 3"}, "1 to 4, each once"),
        (WS2812 | {"tiles": "0 1"}, "1 to 2, each once"),
        (WS2812 | {"tiles": "- -"}, "2x2"),
        (WS2812 | {"tiles": "1 2q"}, "2q is no tile"),
        (WS2812 | {"tiles": "0x2"}, "2x2"),
        (WS2812 | {"tiles": "65x1"}, "520x8"),
        (WS2812 | {"tiles": "20x20"}, "16384 LEDs"),
        (WS2812 | {"tiles": "1 2>", "panel": "16x8"}, "on their sides"),
        ({"display": "max7219", "tiles": "9x9"}, "256 modules"),
        ({"display": "hub75", "tiles": "8x4"}, "2040 columns"),
        ({"display": "hub75", "tiles": "4x4"}, "memory"),
        ({"tiles": "2x2"}, "4 backpacks"),
        ({"display": "scrollbit", "tiles": "2x1"}, "cannot be chained"),
    ],
)
def test_a_layout_that_cannot_work_is_named_and_one_tile_plays(boot, rig, cause):
    machine = boot("pico", rig | AMPLE | {"seed": 7})
    complaint, _ = printed(machine)
    assert complaint.startswith("LIFE_TILES is ignored") and cause in complaint
    soup = machine.look().rows
    machine.tap("A")
    assert machine.look().rows == successor(soup) != soup


@pytest.mark.parametrize("name", ["ws2812", "max7219", "bicolor"])
@pytest.mark.parametrize("mounting", [{}, {"rotation": 90, "mirror": 1}])
def test_each_tile_shows_its_number_under_its_own_top(boot, name, mounting):
    machine = boot("pico", with_addresses(TILES[name], 2) | mounting | {"tiles": "2> / 1"})
    machine.send("test tiles")
    assert machine.look().rows == as_mounted(TWO, 270) + ONE


def test_backpacks_side_by_side_show_their_numbers_too(boot):
    machine = boot("pico", {"address": "0x72, 0x70"})
    machine.send("test tiles")
    assert machine.look().rows == [one + two for one, two in zip(ONE, TWO, strict=True)]


def test_tiles_too_small_for_digits_show_dots(boot):
    machine = boot("pico", TILES["ws2812 5x5"] | {"tiles": "2x1"})
    machine.send("test tiles")
    assert machine.look().rows[:3] == ["##########", "..........", "#....##..."]


def test_the_test_card_has_its_colours_across_turned_tiles(boot):
    cards = []
    for rig in ({"tiles": "2< 1v / 3 4>"}, {"panel": "16x16"}):
        machine = boot("pico", WS2812 | rig)
        machine.send("test")
        cards.append(machine.look())
    assert cards[0] == cards[1] and cards[0].pixels[0][9] == (10, 0, 0)


def test_the_parser_needs_no_board():
    layout = parse_tiles("2> - / - 1<", (32, 8))
    assert (layout.width, layout.height, layout.count) == (16, 64, 2)
    assert [tile[:2] for tile in layout.tiles] == [(8, 32), (0, 0)]
