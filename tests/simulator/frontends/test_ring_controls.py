"""A person at a ring, with the keys that the window and the terminal share."""

import pytest

from ledlife_sim import Ring
from ledlife_sim.frontends.keyboard import Keyboard
from ledlife_sim.frontends.ring_scene import RingScene
from oracle import cells_of, successor

pytestmark = pytest.mark.slow

EMPTY = {"density": 0, "seed": 1}


def strike(keyboard, keys):
    for key in keys:
        keyboard.press(key)
    keyboard.controls.catch_up()
    keyboard.ring.ring.wait(300)
    keyboard.controls.catch_up()


@pytest.fixture
def at_a_ring():
    rings = []

    def sit_down(count, settings):
        rings.append(ring := Ring(count, settings, keep_mistakes=True))
        ring.wait(300)
        keyboard = Keyboard(ring.board(1))
        keyboard.controls.catch_up()
        return ring, keyboard

    yield sit_down
    for ring in rings:
        ring.close()
        assert not ring.mistakes


def test_the_keys_work_the_chosen_board_and_the_console_follows_number_one(at_a_ring):
    ring, keyboard = at_a_ring(3, {})
    strike(keyboard, "2a")
    assert [board.number for board in ring.boards] == [3, 1, 2]
    before = ring.look().rows
    strike(keyboard, "na")
    assert ring.look().rows == successor(before)
    assert keyboard.controls.status.world == "15x5"
    assert "3: ring: number 2 of 3" in keyboard.controls.log


@pytest.mark.parametrize("joining", ["", "2a"])
def test_a_stroke_draws_across_turned_boards_joined_or_not(at_a_ring, joining):
    ring, keyboard = at_a_ring(3, EMPTY | {"tiles": "1 2> / - 3v"})
    strike(keyboard, joining)
    controls = keyboard.controls
    controls.begin_stroke(3, 1)
    controls.continue_stroke(6, 1)
    controls.continue_stroke(6, 6)
    controls.end_stroke()
    ring.wait(300)
    stroke = {(x, 1) for x in range(3, 7)} | {(6, y) for y in range(1, 7)}
    assert cells_of(ring.look().rows) == stroke


@pytest.mark.parametrize(("harm", "cure"), [("l", "l"), ("t", ""), ("o", "o")])
def test_number_one_can_be_cut_off_reset_or_switched_off(at_a_ring, harm, cure):
    ring, keyboard = at_a_ring(2, {})
    strike(keyboard, "a" + harm)
    ring.wait(2000)
    strike(keyboard, cure)
    assert not keyboard.ring.is_one_world
    ring.wait(3500)
    strike(keyboard, "2a")
    assert [state.role for state in keyboard.ring.states()] == ["number 2", "number 1"]
    assert keyboard.controls.status.world == "10x5"
    assert not any(line.startswith("@") for line in keyboard.controls.log)


@pytest.mark.parametrize(("count", "settings"), [(1, {}), (16, {}), (2, {"display": "neopixel"})])
def test_every_button_and_lead_can_be_clicked(count, settings):
    with Ring(count, settings, code="") as ring:
        scene = RingScene(ring, (760, 232))
        points = [(x, y) for x in range(0, 760, 2) for y in range(0, 232, 2)]
        numbers = range(1, count + 1)
        assert {*map(scene.button_at, points)} == {"", *(f"{n}:{b}" for n in numbers for b in "AB")}
        assert {n for part, n in map(scene.part_at, points) if part == "lead"} == {*numbers}
