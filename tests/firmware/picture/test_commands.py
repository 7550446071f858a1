"""The console's `brightness` and `test`."""

from itertools import product

import pytest

from looks import colours_by_cell, every_display_with, start
from oracle import as_mounted, successor
from rigs import answer, boot_cleanly, every_display

CARD = ["#####", "#....", "###..", "#....", "#...#"]


@pytest.mark.slow
@every_display
def test_brightness_acts_at_once_and_as_the_setting_does(boot, board, rig):
    rig = rig | {"seed": 7, "milliamps": 20_000}
    machine, twin = (boot(board, rig | {"brightness": level}) for level in (5, 80))
    for each in (machine, twin):
        each.tap("A")
    assert machine.look() != twin.look()
    assert answer(machine, "brightness 80") == []
    assert machine.look() == twin.look()
    for each in (machine, twin):
        each.tap("A")
        each.wait(600)  # some chips are set up again meanwhile
    assert machine.look() == twin.look()


@pytest.mark.parametrize(("rotation", "mirror"), list(product((0, 90, 180, 270), (0, 1))))
def test_the_card_is_an_upright_f_however_the_panel_is_mounted(boot, rotation, mirror):
    machine = boot("bpi-bit", {"rotation": rotation, "mirror": mirror})
    machine.send("test")
    assert as_mounted(machine.look().rows, rotation, mirror) == CARD


@every_display
def test_the_card_fills_the_panel_and_the_game_goes_on_after_it(boot, board, rig):
    machine = boot_cleanly(boot, board, rig | {"seed": 7})
    soup = machine.look().rows
    assert answer(machine, "test") == []
    rows = machine.look().rows
    assert "." not in rows[0] and all(row[0] == "#" for row in rows)
    assert [y for y, row in enumerate(rows) if row[-1] == "#"] == [0, len(rows) - 1]
    machine.tap("A")
    assert machine.look().rows == successor(soup)


@every_display_with("palette")
def test_the_cards_colours_are_its_own_and_leave_with_it(boot, display):
    machine = start(boot, display, palette="ff00ff", fade=500)
    machine.send("test")
    machine.wait(600)
    pixels = machine.look().pixels
    strokes = pixels[0][1], pixels[1][0], pixels[(len(pixels) - 1) // 2][1], pixels[-1][-1]
    lit = [[bool(part) for part in colour] for colour in strokes]
    assert lit == [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]]
    machine.tap("A")
    assert all(red == blue > green for red, green, blue in colours_by_cell(machine.look()).values())
