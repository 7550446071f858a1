"""Every display shows the same Life, the right way round."""

from dataclasses import replace
from itertools import product

import pytest

from ledlife_sim.board.boards import BOARDS
from ledlife_sim.chips import DISPLAYS as MODELS
from ledlife_sim.chips import displays_for
from ledlife_sim.setups import set_up, spell_size
from oracle import cells_of, successor
from rigs import (
    BACKPACKS,
    DISPLAYS,
    assert_runs_exact_life,
    boot_cleanly,
    every_display,
    pictures_since,
    printed,
    program,
)

ORIENTATIONS = list(product((0, 90, 180, 270), (0, 1)))
DRIVER_CLASSES = {
    "ht16k33-8x8": "Matrix8x8",
    "ht16k33-16x8": "MatrixBackpack16x8",
    "ht16k33-wing": "Matrix16x8",
    "ht16k33-bicolor": "Matrix8x8x2",
}
DRAW_WITH_THE_DRIVER = """
from adafruit_ht16k33.matrix import {name}
matrix = {name}(board.STEMMA_I2C(), auto_write=False)
for x, y in {cells}:
    matrix.pixel(x, y, {colour})
matrix.show()"""
# Beside each model's common sizes: those that are not whole bytes, not square or not flat.
ODD_SIZES = (5, 7), (13, 6), (24, 16), (8, 32), (96, 16)


def wirings():
    """Each display as it comes, and in each wiring at a size that hides no mistake."""
    for name, (board, rig) in DISPLAYS.items():
        yield pytest.param(board, rig, id=name)
        model = MODELS[name]
        for wiring in model.wirings:
            size = next(size for size in ODD_SIZES if model.takes_size(*size))
            settings = {"display": name, "wiring": wiring, "panel": spell_size(size)}
            yield pytest.param("pico", settings, id=f"{name}-{wiring}")


def sizes():
    for name, model in MODELS.items():
        for size in (*model.sizes, *(size for size in ODD_SIZES if model.takes_size(*size))):
            yield name, spell_size(size)


def mounted(rows, rotation, mirror):
    """Mirror a picture left to right, then turn it clockwise."""
    rows = [row[::-1] for row in rows] if mirror else rows
    for _ in range(rotation // 90):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
    return rows


def check_orientation(boot, board, rig, rotation, mirror, **options):
    width, height = set_up(BOARDS[board], rig).size[:: -1 if rotation % 180 else 1]
    drawing = [row.ljust(width, ".") for row in ["###.#", "#", "##"] + [""] * (height - 4)]
    drawing.append("#".rjust(width, "."))
    runs = "$\n".join(drawing).replace("#", "o").replace(".", "b")
    machine = boot_cleanly(
        boot,
        board,
        rig | {"pattern": "f", "rotation": rotation, "mirror": mirror, "edges": "dead"},
        files={"patterns/f.rle": f"x = {width}, y = {height}\n{runs}!"},
        **options,
    )
    assert machine.look().rows == mounted(drawing, rotation, mirror)
    machine.tap("A")
    assert machine.look().rows == mounted(successor(drawing, wrap=False), rotation, mirror)


@pytest.mark.parametrize(("board", "rig"), list(wirings()))
@pytest.mark.parametrize(
    ("rotation", "mirror"),
    [pytest.param(*way, marks=() if way == (90, 1) else pytest.mark.slow) for way in ORIENTATIONS],
)
def test_all_eight_orientations(boot, board, rig, rotation, mirror):
    check_orientation(boot, board, rig, rotation, mirror)


@pytest.mark.slow
@pytest.mark.parametrize(("board", "rig"), list(wirings()))
def test_all_eight_orientations_from_the_flashed_folder(boot, ledlife, tmp_path, board, rig):
    flags = [f"--set={key}={value}" for key, value in rig.items()]
    assert ledlife("flash", "--board", board, "--drive", tmp_path, *flags).status == 0
    for rotation, mirror in ORIENTATIONS:
        check_orientation(boot, board, rig, rotation, mirror, drive=tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(("display", "panel"), list(sizes()))
def test_every_size_plays_exact_life(boot, display, panel):
    settings = {"display": display, "panel": panel, "seed": 7, "autorun": 1, "milliamps": 9000}
    machine = boot_cleanly(boot, "pico", settings)
    assert spell_size(machine.panel.size) == panel
    assert_runs_exact_life(machine)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "display"),
    [(name, display) for name, board in BOARDS.items() for display in displays_for(board)],
)
def test_every_board_drives_each_display_that_it_can(boot, board, display):
    settings = {"display": display, "seed": 7, "autorun": 1}
    assert_runs_exact_life(boot_cleanly(boot, board, settings))


@pytest.mark.parametrize("board", [name for name, board in BOARDS.items() if not board.buttons])
def test_a_board_with_no_buttons_runs_by_itself_until_it_is_given_some(boot, board):
    assert_runs_exact_life(boot_cleanly(boot, board, {"seed": 7}))
    machine = boot_cleanly(boot, board, {"seed": 7, "button_a": "A2", "button_b": "A3"})
    soup = machine.look().rows
    machine.wait(1000)
    machine.tap("A")
    assert machine.look().rows == successor(soup)


@pytest.mark.slow
@pytest.mark.parametrize("display", BACKPACKS)
def test_frames_are_the_bytes_that_the_drivers_own_pixel_sends(boot, display):
    for seed in range(12):  # between them, these light every pixel and leave every pixel dark
        game = boot("pico", {"display": display, "seed": seed, "density": 50})
        text = DRAW_WITH_THE_DRIVER.format(
            name=DRIVER_CLASSES[display],
            cells=cells_of(game.look().rows),
            colour="matrix.LED_GREEN" if display.endswith("bicolor") else 1,
        )
        driver = boot("pico", {"display": display}, files=program(text)).settle()
        assert game.panel.chips[0].ram == driver.panel.chips[0].ram


@pytest.mark.parametrize("display", BACKPACKS)
def test_backpacks_side_by_side_are_one_world(boot, display):
    machine = boot("pico", {"seed": 7, "display": display, "address": "0x72, 0x70, 0x75"})
    soup = machine.look().rows
    assert len(soup[0]) == 3 * MODELS[display].size[0]
    machine.tap("A")
    assert machine.look().rows == successor(soup)


@pytest.mark.parametrize(
    "wires",
    [
        {"scl": "GP19", "sda": "GP18"},
        {"display": "neopixel", "data": "GP9"},
        {"display": "max7219", "data": "GP11", "clock": "GP10", "select": "GP0"},
    ],
)
def test_any_other_board_works_once_its_pins_are_named(boot, wires):
    board = replace(BOARDS["pico"], board_id="some_other_board")
    complaints = " ".join(printed(boot(board, {"display": wires.get("display", board.display)})))
    assert any(f"LIFE_{key.upper()}" in complaints for key in wires.keys() - {"display"})
    machine = boot_cleanly(
        boot, board, {"seed": 7, "button_a": "GP2", "button_b": "board.gp3"} | wires
    )
    soup = machine.look().rows
    machine.tap("A")
    assert machine.look().rows == successor(soup)
    machine.tap("B")
    assert [line.split()[0] for line in printed(machine)] == ["seed"]


@every_display
def test_no_garbage_is_lit_at_power_up(boot, board, rig):
    machine = boot(board, rig | {"seed": 7})
    soup = machine.look().rows
    assert [rows for rows in pictures_since(machine, -1) if "#" in "".join(rows)] == [soup]


@pytest.mark.slow
@every_display
def test_one_frame_a_generation_and_no_blank_between(boot, board, rig):
    idle, busy = boot(board, rig | {"seed": 7}), boot(board, rig | {"seed": 7})
    soup = busy.look().rows
    for _ in range(3):
        busy.tap("A")
    busy.wait(2650)
    idle.wait(busy.ms)
    assert busy.panel.frames_sent <= idle.panel.frames_sent + 3
    assert pictures_since(busy, 50)[-3:] == [successor(soup, count) for count in (1, 2, 3)]
    assert len(pictures_since(busy, 50)) == 3
