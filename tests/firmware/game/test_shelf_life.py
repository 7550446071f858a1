"""What a display does when nobody is there: LIFE_THEN, LIFE_IDLE, and boards with no buttons."""

import pytest

from oracle import successor
from rigs import printed, status

DIES = {"patterns/pair.rle": "2o!"}


@pytest.mark.parametrize(
    ("then", "following"),
    [
        ("soup", ["seed"]),
        ("stay", []),
        ("again", ["pattern pair.rle"] * 2),
        ("pattern", ["pattern block", "pattern beehive"]),
    ],
)
def test_what_follows_an_ending(boot, then, following):
    settings = {"pattern": "pair", "autorun": 1, "seed": 7, "then": then}
    machine = boot("pico", settings, files=DIES)
    machine.wait(4000)
    lines = printed(machine)[1:]
    assert [line.rstrip("0123456789 ") for line in lines] == following
    assert status(machine)["running"] == 1


def test_staying_runs_on_with_the_same_world(boot):
    machine = boot("pico", {"pattern": "glider", "autorun": 1, "then": "stay", "speed": 60})
    glider = machine.look().rows
    machine.wait(5000)
    machine.send("pause")
    generation = status(machine)["generation"]
    assert generation >= 299 and machine.look().rows == successor(glider, generation % 32)


def test_with_no_pattern_to_go_to_a_soup_follows(boot):
    machine = boot("pico", {"seed": 7, "autorun": 1, "then": "pattern", "rule": "B/S"})
    machine.wait(2000)
    _, cause, following = printed(machine)
    assert "B3/S23" in cause and following.startswith("seed ")


def test_an_ending_lasts_as_long_as_a_slow_generation(boot):
    settings = {"pattern": "pair", "then": "soup", "autorun": 1, "speed": 0.2}
    machine = boot("pico", settings, files=DIES)
    machine.wait(11_000)
    assert machine.read_serial()[1].ms == pytest.approx(10_000, abs=150)


def test_a_stray_tap_pauses_only_for_the_idle_time(boot):
    machine = boot("pico", {"seed": 7, "autorun": 1, "idle": 5})
    machine.tap("A")
    for _ in range(20):  # commands that only read are not input
        assert status(machine)["running"] == 0
    machine.send("rle")
    machine.send("help")
    machine.wait(600)
    assert status(machine)["running"] == 1


@pytest.mark.parametrize("act", [lambda m: m.tap("A"), lambda m: m.send("speed 3")])
def test_input_starts_the_idle_time_afresh(boot, act):
    machine = boot("pico", {"seed": 7, "idle": 2})
    for _ in range(4):
        machine.wait(1500)
        act(machine)
    assert status(machine)["running"] == 0


def test_without_an_idle_time_a_pause_lasts(boot):
    machine = boot("pico", {"seed": 7})
    machine.skip(86_400_000)
    assert status(machine)["running"] == 0


@pytest.mark.parametrize(
    ("settings", "running"), [({}, 1), ({"autorun": 0}, 0), ({"button_a": "D0"}, 0)]
)
def test_a_board_with_no_buttons_runs_by_itself(boot, settings, running):
    assert status(boot("xiao", settings))["running"] == running
