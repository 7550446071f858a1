"""Drawing: with two buttons, and with `flip`, `clear` and `draw`."""

import pytest

from oracle import as_mounted, cells_of, successor
from rigs import answer, every_display, printed, status

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
MOUNTINGS = [
    {"rotation": rotation, "mirror": mirror, **world}
    for rotation in (0, 90, 180, 270)
    for mirror in (0, 1)
    for world in ({}, {"world": "41x30"})
]


def lit(machine):
    return cells_of(machine.look().rows)


def open_editor(machine):
    machine.hold("A+B", 2100)


def one_blink(machine):
    """Return the cells that blink, and those that are lit for most of the time."""
    pictures = []
    for _ in range(20):
        pictures.append(cells_of(machine.glance().rows))
        machine.wait(25)
    ever, always = set.union(*pictures), set.intersection(*pictures)
    return ever - always, {cell for cell in ever if sum(cell in each for each in pictures) > 10}


def test_a_glider_drawn_with_the_buttons_flies(boot):
    machine = boot("microbit", {"seed": 7})
    open_editor(machine)
    machine.hold("B", 700)
    for button in "ABAAAAAABAAABABAB":
        machine.tap(button)
    machine.tap("A+B")
    assert one_blink(machine) == (set(), GLIDER)
    for _ in range(4):
        machine.tap("A")
    assert lit(machine) == {(x + 1, y + 1) for x, y in GLIDER}
    machine.hold("B", 700)
    assert lit(machine) == GLIDER
    assert printed(machine) == ["seed 7", "pattern drawing"]


@pytest.mark.slow
@every_display
def test_the_cursor_shows_on_a_dead_cell_and_on_a_live_one(boot, board, rig):
    machine = boot(board, rig | {"pattern": "blinker"})
    blinker = lit(machine)
    open_editor(machine)
    assert one_blink(machine) == ({(0, 0)}, blinker)
    machine.tap("B")
    assert one_blink(machine) == ({(0, 0)}, blinker | {(0, 0)})


def test_the_cursor_wraps_to_the_next_row_and_to_the_top(boot):
    machine = boot("microbit", {"density": 0})
    open_editor(machine)
    for taps, holds, place in ((4, 0, (4, 0)), (1, 0, (0, 1)), (2, 3, (2, 4)), (0, 1, (2, 0))):
        for press_ms in [80] * taps + [700] * holds:
            machine.hold("A", press_ms)
        assert one_blink(machine)[0] == {place}


def test_the_cursor_goes_by_the_panel_as_it_is_mounted(boot):
    machine = boot("feather", {"density": 0, "rotation": 90, "mirror": 1})
    open_editor(machine)
    for button in ("B", "A", "A", "B", "A+B"):
        machine.tap(button)
    assert cells_of(as_mounted(machine.look().rows, 90, 1)) == {(0, 0), (2, 0)}


def test_opening_pauses_and_leaving_without_an_edit_changes_nothing(boot):
    machine = boot("pico", {"seed": 7, "autorun": 1})
    soup = machine.look().rows
    open_editor(machine)
    before = status(machine)
    assert (before.pop("mode"), before["running"], before["pattern"]) == ("draw", 0, "none")
    machine.tap("A+B")
    assert status(machine) == before
    assert one_blink(machine) == (set(), cells_of(successor(soup, before["generation"])))


@pytest.mark.parametrize("command", ["run", "step", "step 5"])
def test_a_command_that_moves_the_world_on_leaves_the_editor(boot, command):
    machine = boot("pico", {"pattern": "block"})
    block = lit(machine)
    open_editor(machine)
    machine.send(command)
    assert one_blink(machine) == (set(), block)
    assert "mode" not in status(machine)


def test_the_editor_opens_again_at_the_top_left(boot):
    machine = boot("microbit", {"density": 0, "seed": 7})
    for _ in range(2):
        open_editor(machine)
        assert one_blink(machine)[0] == {(0, 0)}
        machine.tap("A")
        machine.tap("A+B")
    assert printed(machine) == ["seed 7"]


def test_the_cursor_keeps_inside_a_world_that_is_smaller_than_the_panel(boot):
    machine = boot(
        "pico", {"pattern": "s"}, files={"patterns/s.rle": "x=0,y=0,rule=B3/S23:T4,2\n!"}
    )
    open_editor(machine)
    for _ in range(4):
        machine.tap("A")
    assert one_blink(machine)[0] == {(2, 4)}
    assert answer(machine, "flip 0 0") == ["error: that LED is outside the world"]


@pytest.mark.slow
@pytest.mark.parametrize("board", ["microbit", "picoed"])
@pytest.mark.parametrize("mounting", MOUNTINGS, ids=str)
def test_flip_counts_leds_as_look_prints_them(boot, board, mounting):
    machine = boot(board, mounting | {"density": 0})
    picture = machine.look()
    wanted = {(0, 0), (1, 0), (picture.width - 1, picture.height - 2)}
    for x, y in [*wanted, (2, 3), (2, 3)]:
        machine.click(x, y)
    assert lit(machine) == wanted


def test_an_edit_pauses_and_becomes_generation_0_of_the_drawing(boot):
    machine = boot("pico", {"seed": 7, "autorun": 1})
    machine.wait(1000)
    machine.click(3, 3)
    drawing = machine.look().rows
    assert status(machine).items() >= {"generation": 0, "running": 0, "pattern": "drawing"}.items()
    machine.tap("A")
    assert machine.look().rows == successor(drawing)
    machine.send("back")
    assert machine.look().rows == drawing
    for command in ("step 3", "rule B36/S23", "reset"):
        machine.send(command)
    assert machine.look().rows == drawing


def test_draw_replaces_the_world_and_rle_prints_it(boot):
    machine = boot("microbit", {"seed": 7, "rule": "B36/S23", "rotation": 270})
    assert answer(machine, "draw bo$2bo$3o!") == []
    assert cells_of(as_mounted(machine.look().rows, 270)) == {(x + 1, y + 1) for x, y in GLIDER}
    assert answer(machine, "rle") == ["x = 5, y = 5, rule = B36/S23:T5,5", "$2bo$3bo$b3o!"]
    machine.send("clear")
    assert lit(machine) == set()


def test_a_refused_edit_does_not_pause(boot):
    machine = boot("pico", {"seed": 7, "autorun": 1})
    for command in ("flip 8 0", "draw 9o!"):
        assert answer(machine, command)[0].startswith("error: ")
    assert status(machine).items() >= {"running": 1, "pattern": "none"}.items()


def test_the_cursor_goes_as_soon_as_a_slow_run_begins(boot):
    machine = boot("pico", {"pattern": "block", "speed": 0.1})
    block = lit(machine)
    open_editor(machine)
    while lit(machine) == block:
        machine.wait(10)
    machine.send("run")
    assert lit(machine) == block


@pytest.mark.parametrize("text", ["12", "bo$2b", "3o$"])
def test_a_line_that_is_cut_short_draws_nothing(boot, text):
    machine = boot("microbit", {"seed": 7})
    before = machine.look().rows
    assert "cut short" in answer(machine, "draw " + text)[0]
    assert machine.look().rows == before


def test_the_test_picture_closes_the_editor_and_stays(boot):
    plain, editing = boot("microbit"), boot("microbit")
    editing.hold("A+B", 2200)
    for machine in (plain, editing):
        machine.send("test")
        machine.wait(700)
    assert editing.look().rows == plain.look().rows
