"""Users' own programs, on `Kit`."""

from textwrap import dedent

import pytest

from ledlife_sim import FirmwareError
from looks import colours_by_cell
from oracle import as_mounted, cells_of, successor
from rigs import every_board, every_display, pictures_since, printed

LIFE = """
    world = kit.load("glider")
    while True:
        kit.show(world)
        if kit.wait(200) == "B":
            world = kit.soup()
        world.step()
"""
SHOW_AND_WAIT = """
    kit.show(world)
    kit.wait()
"""


def run(boot, program, board="microbit", settings=None, files=()):
    header = "from ledlife.engine import create_world\nfrom ledlife.kit import Kit\nkit = Kit()\n"
    return boot(board, settings, files={"code.py": header + dedent(program), **dict(files)})


@every_board
def test_a_glider_flies_at_the_pace_of_wait(boot, board):
    machine = run(boot, LIFE, board)
    glider = machine.look().rows
    machine.wait(1100)
    assert len(cells_of(glider)) == 5
    assert pictures_since(machine, 50) == [successor(glider, count) for count in range(1, 6)]
    assert printed(machine) == []


@pytest.mark.slow
@every_display
@pytest.mark.parametrize(
    "mounting", [{}, {"rotation": 90}, {"rotation": 180, "mirror": 1}], ids=str
)
def test_a_world_is_upright_however_the_panel_is_mounted(boot, board, rig, mounting):
    program = """
    world = create_world(kit.width, kit.height)
    world[0, 0] = world[1, 0] = world[kit.width - 1, kit.height - 2] = 1
    """
    rows = as_mounted(
        run(boot, program + SHOW_AND_WAIT, board, rig | mounting).look().rows, **mounting
    )
    assert cells_of(rows) == {(0, 0), (1, 0), (len(rows[0]) - 1, len(rows) - 2)}


@pytest.mark.parametrize("size", ["3, 2", "40, 30"])
def test_a_world_of_another_size_starts_at_the_top_left(boot, size):
    program = f"\n    world = create_world({size})\n    world[2, 1] = 1"
    assert cells_of(run(boot, program + SHOW_AND_WAIT, "pico").look().rows) == {(2, 1)}


@pytest.mark.parametrize("board", ["microbit", "picoed"])
def test_soups_are_the_games(boot, board):
    settings = {"seed": 7, "density": 40, "rotation": 90, "edges": "dead"}
    program = """
    world = kit.soup(7)
    while True:
        kit.show(world)
        kit.wait()
        world = kit.soup()
    """
    machine, game = run(boot, program, board, settings), boot(board, settings)
    for _ in range(3):
        assert machine.look().rows == game.look().rows
        machine.tap("B")
        game.tap("B")


@pytest.mark.parametrize(
    ("call", "settings", "rule", "wrap"),
    [
        ('load("h")', {}, "B36/S23", False),
        ('load("h")', {"rule": "B2/S", "edges": "wrap"}, "B2/S", True),
        ('load("h", rule="B1/S1")', {"rule": "B2/S"}, "B1/S1", False),
        ("soup(3)", {"rule": "B2/S", "edges": "dead"}, "B2/S", False),
    ],
)
def test_an_argument_beats_a_setting_which_beats_the_file(boot, call, settings, rule, wrap):
    files = {"patterns/h.rle": "x = 5, y = 3, rule = B36/S23:P5,5\n3o$o3bo$2ob2o!"}
    program = f"\n    world = kit.{call}{SHOW_AND_WAIT}    world.step(){SHOW_AND_WAIT}"
    machine = run(boot, program, "microbit", settings, files)
    first = machine.look().rows
    machine.tap("A")
    assert machine.look().rows == successor(first, wrap=wrap, rule=rule)


@pytest.mark.parametrize("world", ["same", "twin"])
@pytest.mark.parametrize("follows", [None, True, False])
def test_follows_says_whether_the_newborn_are_marked(boot, world, follows):
    program = f"""
    same, twin = kit.load("blinker"), kit.load("blinker")
    kit.show(same)
    {world}.step()
    kit.show({world}, {follows})
    kit.wait()
    """
    settings = {"display": "neopixel", "panel": "5x5", "palette": "ff0000 0000ff"}
    colours = colours_by_cell(run(boot, program, settings=settings).look())
    assert colours.keys() == {(2, 1), (2, 2), (2, 3)}
    is_marked = world == "same" if follows is None else follows
    newborn = {cell for cell, (red, _, _) in colours.items() if red}
    assert newborn == ({(2, 1), (2, 3)} if is_marked else set())


def test_a_fade_is_over_by_the_end_of_each_wait(boot):
    faded, plain = (run(boot, LIFE, "picoed", {"fade": ms}) for ms in (1000, 0))
    for machine in (faded, plain):
        machine.wait(900)
    generations = [picture for ms, picture in plain.history() if 0 < ms < 700]
    seen = [picture.pixels for _, picture in faded.history()]
    assert len(generations) == 3 and all(picture.pixels in seen for picture in generations)
    assert len(faded.history()) > 2 * len(plain.history())


def test_a_program_can_import_the_driver_that_a_backpack_has_used(boot):
    """The backpack lets go of Adafruit's modules, which must load again whole."""
    program = f"""
    from adafruit_bus_device import i2c_device
    print(i2c_device.I2CDevice.__name__)
    world = kit.load("glider"){SHOW_AND_WAIT}"""
    machine = run(boot, program, settings={"display": "ht16k33-8x8"})
    assert printed(machine) == ["I2CDevice"]
    assert len(cells_of(machine.look().rows)) == 5


@pytest.mark.slow
def test_wait_returns_each_gesture_at_once(boot):
    machine = run(boot, "while True:\n    print(kit.wait(60_000))")
    for buttons, ms in (("A", 80), ("B", 80), ("A+B", 80), ("A", 700), ("B", 5000), ("A+B", 2500)):
        machine.hold(buttons, ms)
    machine.wait(61_000)
    assert printed(machine) == ["A", "B", "A+B", "hold A", "hold B", "A+B", "None"]


@pytest.mark.parametrize("board", ["microbit", "pico"])
def test_wait_honours_ctrl_c_whatever_was_typed_before(boot, board):
    machine = run(boot, LIFE, board)
    for _ in range(12):
        machine.send("status")
    machine.send("\x03")
    assert printed(machine) == ["KeyboardInterrupt"]
    machine.wait(200)  # the file that shows mistakes runs next, and finds none
    assert not machine.running


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ('load("nope")', "cannot load nope: it is not in the gallery"),
        ('load("pulsar")', "13x13 and the world is 5x5"),
        ("soup(-1)", "0 to 1073741823"),
        ('blank("B9")', "B3/S23"),
    ],
)
def test_a_mistake_names_its_cause(boot, call, cause):
    with pytest.raises(FirmwareError, match=cause):
        run(boot, "kit." + call)


def test_the_seed_of_the_settings_gives_the_same_soups_as_in_the_game(boot):
    program = "from ledlife.kit import Kit\nkit = Kit()\nwhile True:\n"
    program += "    kit.show(kit.soup())\n    print('seed', kit.seed)\n    kit.wait()"
    own, game = (boot("microbit", {"seed": 7}, files=files) for files in ({"code.py": program}, {}))
    assert own.look().rows == game.look().rows
    for machine in (own, game):
        machine.tap("B")
    first, second = printed(game)
    assert printed(own) == [first, second] and first == "seed 7" != second


def test_load_gives_a_pattern_the_edges_that_it_needs(boot):
    machine = run(boot, "print(kit.load('beacon').wrap, kit.load('glider').wrap)")
    assert printed(machine) == ["False True"]
