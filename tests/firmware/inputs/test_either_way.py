"""Buttons work whichever rail they close to, on an unlisted board and on pins that are named."""

import pytest

from ledlife_sim.board.boards import unlisted
from oracle import successor
from rigs import boot_cleanly, printed

NAMED = {"button_a": "GP2", "button_b": "GP3"}


@pytest.mark.parametrize(
    ("board", "settings", "options"),
    [
        ("other", {}, {}),
        (unlisted("circuitplayground_bluefruit"), {}, {}),
        ("other", {}, {"wired": {"pressed": "high-with-resistor"}}),
        ("pico", NAMED, {}),
        ("pico", NAMED, {"wired": {"pressed": "high"}}),
        ("pico", NAMED, {"wired": {"pressed": "high-with-resistor"}}),
    ],
)
def test_taps_and_holds(boot, board, settings, options):
    machine = boot_cleanly(boot, board, settings | {"seed": 7}, **options)
    soup = machine.look().rows
    machine.wait(5000)
    assert machine.look().rows == soup and not printed(machine)
    machine.tap("A")
    machine.tap("A")
    assert machine.look().rows == successor(soup, 2)
    machine.hold("B", 700)
    machine.tap("B")
    assert printed(machine)[-1].startswith("seed")


def test_a_button_to_ground_that_is_held_at_power_up_is_not_taken_for_a_resistor(boot):
    machine = boot_cleanly(boot, "pico", NAMED | {"seed": 7}, pins={"GP2": False})
    soup = machine.look().rows
    machine.pin("GP2").drive(None)
    machine.wait(1000)
    assert machine.look().rows == soup
    machine.tap("A")
    assert machine.look().rows == successor(soup)
