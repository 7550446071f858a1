"""Every display shows the same Life, the right way round."""

from dataclasses import replace
from itertools import product

import pytest

from ledlife.settings import BACKPACKS
from ledlife_sim.boards import BOARDS, panel_size
from oracle import cells_of, successor
from rigs import DISPLAYS, every_board, every_display, pictures_since, printed

DRIVER_CLASSES = dict(
    zip(BACKPACKS, ("Matrix8x8", "MatrixBackpack16x8", "Matrix16x8", "Matrix8x8x2"), strict=True)
)
DRAW_WITH_THE_DRIVER = """
import board, time
from adafruit_ht16k33.matrix import {name}
matrix = {name}(board.STEMMA_I2C(), auto_write=False)
for x, y in {cells}:
    matrix.pixel(x, y, {colour})
matrix.show()
while True:
    time.sleep(1)
"""


def mounted(rows, rotation, mirror):
    """Mirror a picture left to right, then turn it clockwise."""
    rows = [row[::-1] for row in rows] if mirror else rows
    for _ in range(rotation // 90):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
    return rows


def light(picture):
    return sum(sum(pixel) for row in picture.pixels for pixel in row)


@every_display
@pytest.mark.parametrize(("rotation", "mirror"), list(product((0, 90, 180, 270), (0, 1))))
def test_all_eight_orientations(boot, board, rig, rotation, mirror):
    width, height = panel_size(BOARDS[board], rig)[:: -1 if rotation % 180 else 1]
    drawing = [row.ljust(width, ".") for row in ["###.#", "#", "##"] + [""] * (height - 4)]
    drawing.append("#".rjust(width, "."))
    machine = boot(
        board,
        rig | {"pattern": "f", "rotation": rotation, "mirror": mirror, "edges": "dead"},
        files={"patterns/f.cells": "\n".join(drawing).replace("#", "O")},
    )
    assert machine.look().rows == mounted(drawing, rotation, mirror)
    machine.tap("A")
    assert machine.look().rows == mounted(successor(drawing, wrap=False), rotation, mirror)


@pytest.mark.parametrize("display", BACKPACKS)
def test_frames_are_the_bytes_that_the_drivers_own_pixel_sends(boot, display):
    for seed in range(12):  # between them, these light every pixel and leave every pixel dark
        game = boot("pico", {"display": display, "seed": seed, "density": 50})
        program = DRAW_WITH_THE_DRIVER.format(
            name=DRIVER_CLASSES[display],
            cells=cells_of(game.look().rows),
            colour="matrix.LED_GREEN" if display.endswith("bicolor") else 1,
        )
        driver = boot("pico", {"display": display}, files={"code.py": program})
        assert game.panel.chips[0].ram == driver.panel.chips[0].ram


@every_board
@pytest.mark.parametrize("display", BACKPACKS)
def test_any_board_takes_any_backpack(boot, board, display):
    twin = "clue" if display.endswith(("8x8", "bicolor")) else "feather"
    soup = boot(twin, {"seed": 7}).look().rows
    machine = boot(board, {"seed": 7, "display": display})
    assert machine.look().rows == soup
    machine.tap("A")
    assert machine.look().rows == successor(soup)


@pytest.mark.parametrize("display", BACKPACKS)
def test_backpacks_side_by_side_are_one_world(boot, display):
    machine = boot("pico", {"seed": 7, "display": display, "address": "0x72, 0x70, 0x75"})
    soup = machine.look().rows
    assert len(soup[0]) == 3 * panel_size(None, {"display": display})[0]
    machine.tap("A")
    assert machine.look().rows == successor(soup)


def test_any_other_board_works_once_its_pins_are_named(boot):
    board = replace(BOARDS["pico"], board_id="some_other_board")
    complaints = " ".join(printed(boot(board)))
    assert all(key in complaints for key in ("LIFE_SCL", "LIFE_BUTTON_A", "LIFE_BUTTON_B"))
    pins = {"button_a": "GP2", "button_b": "board.gp3", "scl": "GP19", "sda": "GP18"}
    machine = boot(board, {"seed": 7} | pins)
    soup = machine.look().rows
    machine.tap("A")
    assert machine.look().rows == successor(soup)
    machine.tap("B")
    assert [line.split()[0] for line in printed(machine)] == ["seed", "seed"]


@every_display
def test_no_garbage_is_lit_at_power_up(boot, board, rig):
    machine = boot(board, rig | {"seed": 7})
    soup = machine.look().rows
    assert [rows for rows in pictures_since(machine, -1) if "#" in "".join(rows)] == [soup]


@pytest.mark.parametrize("display", [name for name in DISPLAYS if name != "scanned"])
def test_one_frame_a_generation_and_no_blank_between(boot, display):
    board, rig = DISPLAYS[display]
    machine = boot(board, rig | {"seed": 7})
    soup, sent = machine.look().rows, machine.panel.frames_sent
    for _ in range(3):
        machine.tap("A")
    machine.wait(3000)
    assert machine.panel.frames_sent == sent + 3
    assert pictures_since(machine, 0) == [successor(soup, count) for count in (1, 2, 3)]


@every_display
def test_brightness_dims_but_never_hides(boot, board, rig):
    looks = [boot(board, rig | {"seed": 7, "brightness": level}).look() for level in (0, 40, 100)]
    assert looks[0].rows == looks[1].rows == looks[2].rows
    assert 0 < light(looks[0]) < light(looks[1]) < light(looks[2])


@pytest.mark.parametrize(("board", "channel_ma"), [("bpi-bit", 20), ("matrixportal", 4000 / 6144)])
def test_default_brightness_is_safe_on_usb_with_every_cell_newborn(boot, board, channel_ma):
    """A NeoPixel's channel takes 20 mA at most, and a white 64x32 panel 4 A."""
    machine = boot(board, {"density": 0, "rule": "B0/S"})
    machine.tap("A")
    assert "." not in str(machine.look())
    assert light(machine.look()) / 255 * channel_ma < 400


@pytest.mark.parametrize("display", ["neopixel", "hub75", "ht16k33-bicolor"])
def test_newborn_cells_have_a_second_colour(boot, display):
    board, rig = DISPLAYS[display]
    machine = boot(board, rig | {"seed": 7})
    before = cells_of(machine.look().rows)
    machine.tap("A")
    picture = machine.look()
    after = cells_of(picture.rows)
    (newborn,) = {picture.pixels[y][x] for x, y in after - before}
    (surviving,) = {picture.pixels[y][x] for x, y in after & before}
    assert newborn != surviving
