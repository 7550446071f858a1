"""Presses in, LEDs out."""

import pytest

from oracle import successor
from rigs import every_board_with_buttons, pictures_since, printed, slow_firmware, status

DAY_MS = 24 * 60 * 60 * 1000
BORDER = ["#####", "#...#", "#...#", "#...#", "#####"]


@every_board_with_buttons
def test_a_shows_the_next_generation_and_b_a_new_soup(boot, board):
    machine = boot(board, {"seed": 7})
    soup = machine.look().rows
    for generation in range(1, 4):
        machine.tap("A")
        assert machine.look().rows == successor(soup, generation)
    machine.tap("B")
    assert "#" in str(machine.look())
    assert machine.look().rows not in [successor(soup, generation) for generation in range(6)]


def test_nothing_moves_until_a_button_is_released(boot):
    machine = boot("pico", {"seed": 7})
    soup = machine.look().rows
    machine.wait(5000)
    machine.down("A")
    machine.wait(400)
    assert machine.look().rows == soup
    machine.up("A")
    machine.wait(30)
    assert machine.look().rows == successor(soup)


@pytest.mark.slow
@pytest.mark.parametrize("board", ["microbit", "pico"])
@pytest.mark.parametrize("bounce_ms", [1, 5, 10, 20])
def test_a_bouncy_tap_counts_once(boot, board, bounce_ms):
    machine = boot(board, {"seed": 7, "rule": "B1357/S02468"}, bounce_ms=bounce_ms)
    for _ in range(40):
        machine.tap("A")
    assert status(machine)["generation"] == 40


@pytest.mark.slow
@pytest.mark.parametrize("board", ["microbit", "pico"])
def test_gestures_work_as_the_clock_wraps(boot, board):
    for pressed_at in range(64_800, 65_560, 40):  # the wrap falls before, in and after the press
        for press_ms, expected in ((80, (1, 0)), (700, (0, 1))):
            machine = boot(board, {"seed": 7, "speed": 1})
            machine.skip(pressed_at)
            machine.wait(10)
            machine.hold("A", press_ms)
            state = status(machine)
            assert (state["generation"], state["running"]) == expected


@pytest.mark.parametrize("board", ["microbit", "pico", "raspberry-pi"])
def test_buttons_work_after_a_month_of_idling(boot, board):
    machine = boot(board, {"seed": 7})
    soup = machine.look().rows
    for week in range(1, 5):
        machine.skip(7 * DAY_MS)
        machine.wait(50)
        machine.tap("A")
        assert machine.look().rows == successor(soup, week)


@pytest.mark.slow
def test_taps_during_slow_generations_are_all_kept(boot):
    machine = boot("matrixportal-s3", {"seed": 7, "world": "256x128"}, files=slow_firmware(10))
    for _ in range(5):
        machine.hold("A", 50)
    assert len(pictures_since(machine, 0)) < 5, "the taps were to come faster than generations"
    machine.wait(3000)
    assert len(pictures_since(machine, 0)) == 5


@pytest.mark.slow
def test_taps_are_kept_on_a_tall_world_with_a_slow_rule(boot):
    settings = {"seed": 7, "world": "24x512", "rule": "B36/S23"}
    machine = boot("pico", settings, files=slow_firmware(10))
    for _ in range(10):
        machine.hold("A", 50)
    machine.wait(5000)
    machine.send("status")
    machine.wait(1000)
    assert printed(machine)[-1].startswith("generation=10 ")


@pytest.mark.slow
def test_a_tap_pauses_a_board_that_cannot_keep_up(boot):
    settings = {"seed": 7, "world": "256x128", "autorun": 1, "speed": 60}
    machine = boot("matrixportal-s3", settings, files=slow_firmware(10))
    machine.wait(1000)
    machine.tap("A")
    machine.wait(1000)
    paused_at = machine.ms
    machine.wait(3000)
    assert pictures_since(machine, 0) and not pictures_since(machine, paused_at)


def test_a_tap_on_an_empty_world_flashes_the_border(boot):
    machine = boot("microbit", {"density": 0})
    machine.tap("A")
    assert machine.look().rows == BORDER
    machine.wait(350)
    assert machine.look().rows == ["....."] * 5


def test_holding_a_runs_while_it_is_still_held_and_a_tap_pauses(boot):
    machine = boot("feather", {"seed": 7})
    soup = machine.look().rows
    machine.down("A")
    machine.wait(580)
    assert machine.look().rows == soup
    machine.wait(1100)
    machine.up("A")
    machine.wait(1000)
    assert pictures_since(machine, 0) == [successor(soup, count) for count in range(1, 11)]
    machine.tap("A")
    paused = machine.look()
    machine.wait(5000)
    assert machine.look() == paused


def test_holding_b_goes_back_to_generation_0_and_does_not_reseed(boot):
    machine = boot("pico", {"seed": 7})
    machine.tap("B")
    soup = machine.look().rows
    machine.tap("A")
    machine.down("B")
    machine.wait(650)
    assert machine.look().rows == soup
    machine.up("B")
    machine.wait(1000)
    assert machine.look().rows == soup


@pytest.mark.parametrize(("first", "second"), ["AB", "BA"])
@pytest.mark.parametrize("held_ms", [60, 1500])
def test_a_ragged_chord_fires_nothing_else(boot, first, second, held_ms):
    machine = boot("pico", {"seed": 7}, bounce_ms=8)
    for press, button, ms in (
        (machine.down, first, 150),
        (machine.down, second, held_ms),
        (machine.up, first, held_ms),
        (machine.up, second, 300),
    ):
        press(button)
        machine.wait(ms)
    assert printed(machine) == ["seed 7", "pattern block"]
    state = status(machine)
    assert (state["generation"], state["running"]) == (0, 0)


def test_stepping_by_hand_never_reseeds(boot):
    machine = boot("bpi-bit", {"seed": 7})
    for _ in range(80):
        machine.tap("A")
    machine.wait(5000)
    assert printed(machine) == ["seed 7"]


def test_the_chord_acts_on_release(boot):
    machine = boot("pico", {"seed": 7})
    machine.down("A+B")
    machine.wait(1500)
    assert printed(machine) == ["seed 7"]
    machine.up("A+B")
    machine.wait(50)
    assert printed(machine) == ["pattern block"]


@pytest.mark.parametrize("bounce_ms", [0, 8])
def test_a_stuck_button_is_named_once_and_the_other_works(boot, bounce_ms):
    machine = boot("pico", {"seed": 7}, bounce_ms=bounce_ms)
    machine.down("B")
    machine.wait(5000)
    soup = machine.look().rows
    for generation in range(1, 30):
        machine.tap("A")
        assert machine.look().rows == successor(soup, generation)
    machine.up("B")
    machine.wait(200)
    assert printed(machine) == ["seed 7", "seed 7", "button B is stuck: check its wiring"]
    machine.tap("B")
    assert printed(machine)[0].startswith("seed ")
