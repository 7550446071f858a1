"""How bright each display is, and in which colours."""

import pytest

from ledlife_sim.chips import DISPLAYS as MODELS
from rigs import DISPLAYS, boot_cleanly, every_display

LOOKS = {"palette": "ocean", "trail": 2, "fade": 300}


def colours_of_a_blinker(boot, board, settings):
    """Return the colours of a newborn cell and of a survivor."""
    machine = boot_cleanly(boot, board, settings | {"pattern": "blinker"})
    machine.tap("A")
    newborn, survivor, _ = (pixel for row in machine.look().pixels for pixel in row if any(pixel))
    return newborn, survivor


@pytest.mark.parametrize(
    ("display", "brightness", "newborn", "survivor"),
    [
        ("ht16k33-8x8", None, (79, 0, 0), (79, 0, 0)),
        ("ht16k33-16x8", None, (79, 0, 0), (79, 0, 0)),
        ("ht16k33-wing", 60, (159, 0, 0), (159, 0, 0)),
        ("ht16k33-bicolor", None, (79, 79, 0), (0, 79, 0)),
        ("is31fl3731", None, (30, 0, 0), (30, 0, 0)),
        ("is31fl3731", 60, (153, 0, 0), (153, 0, 0)),
        ("neopixel", None, (25, 12, 0), (0, 25, 0)),
        ("neopixel", 60, (153, 76, 0), (0, 153, 0)),
        ("hub75", None, (48, 16, 0), (0, 48, 0)),
        ("hub75", 60, (160, 80, 0), (0, 160, 0)),
    ],
)
def test_a_board_that_is_flashed_again_keeps_its_colours(
    boot, display, brightness, newborn, survivor
):
    board, rig = DISPLAYS[display]
    settings = rig | ({"brightness": brightness} if brightness else {})
    assert colours_of_a_blinker(boot, board, settings) == (newborn, survivor)


@pytest.mark.parametrize(("brightness", "level"), [({}, 250), ({"brightness": 60}, 150)])
def test_so_does_a_microbit(boot, brightness, level):
    for red, _, _ in colours_of_a_blinker(boot, "microbit", brightness):
        assert red == pytest.approx(level, abs=4)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("display", "order"),
    [(name, order) for name, model in MODELS.items() for order in model.orders[1:]],
)
def test_colours_are_the_same_in_any_order(boot, display, order):
    rig = {"display": display, "palette": "ff8000 0060ff", "brightness": 100}
    usual = colours_of_a_blinker(boot, "pico", rig)
    assert len(set(usual[0])) == len(set(usual[1])) == 3
    assert colours_of_a_blinker(boot, "pico", rig | {"order": order}) == usual


@pytest.mark.slow
@every_display
def test_brightness_dims_but_never_hides(boot, board, rig):
    looks = [boot(board, rig | {"seed": 7, "brightness": level}).look() for level in (0, 40, 100)]
    assert looks[0].rows == looks[1].rows == looks[2].rows
    assert 0 < looks[0].light < looks[1].light < looks[2].light


@pytest.mark.slow
@every_display
def test_a_display_shows_just_the_looks_that_flash_says_it_can(boot, board, rig):
    def film(settings):
        machine = boot(board, rig | {"pattern": "blinker"} | settings)
        machine.tap("A")
        machine.tap("A")
        return [picture for _, picture in machine.history()]

    plain = film({})
    changing = tuple(look for look, value in LOOKS.items() if film({look: value}) != plain)
    assert changing == boot(board, rig).setup.model.looks
