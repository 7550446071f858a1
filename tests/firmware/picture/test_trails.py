"""A dead cell lingers."""

from itertools import pairwise

import pytest

from looks import Lives, colours_by_cell, every_display_with, start
from rigs import printed


def lights_after_death(machine, trail):
    """Check which LEDs are lit. Return the dimmest live cell's light, then a trail's in order."""
    lives, lights = Lives(machine.look()), {}
    for _ in range(8):
        machine.tap("A")
        lives.step()
        lingering = {cell: count for cell, count in lives.dead_for.items() if count <= trail}
        colours = colours_by_cell(machine.look())
        assert colours.keys() == lives.ages.keys() | lingering.keys()
        for cell, colour in colours.items():
            lights.setdefault(lingering.get(cell, 0), set()).add(sum(colour))
    assert all(max(lights[count]) - min(lights[count]) <= 2 for count in range(1, trail + 1))
    return [min(lights[count]) for count in range(trail + 1)]


@every_display_with("trail")
@pytest.mark.parametrize("trail", [1, 4])
def test_it_lingers_for_just_so_long_and_dimmer_each_time(boot, display, trail):
    lights = lights_after_death(start(boot, display, trail=trail, brightness=70), trail)
    assert all(earlier > later for earlier, later in pairwise(lights))
    assert lights[1] < lights[0] / 2


@every_display_with("trail")
@pytest.mark.parametrize("brightness", [{"brightness": 0}, {}])
def test_with_few_steps_it_is_no_brighter_and_not_yet_dark(boot, display, brightness):
    lights = lights_after_death(start(boot, display, trail=4, **brightness), 4)
    assert lights == sorted(lights, reverse=True)


@every_display_with("palette")
@pytest.mark.parametrize("palette", ["fire", "ocean", "rainbow", "400000 ffffff"])
def test_it_outshines_no_live_cell(boot, display, palette):
    lights = lights_after_death(start(boot, display, trail=2, palette=palette, brightness=100), 2)
    assert lights[0] >= lights[1] >= lights[2]


@pytest.mark.slow
@pytest.mark.parametrize("look", ["trail", "fade"])
def test_a_microbit_that_lacks_the_code_says_so_and_plays_on(boot, ledlife, tmp_path, look):
    ledlife("flash", "--board", "microbit", "--drive", tmp_path)
    machine = boot("microbit", {"seed": 7, look: 4}, drive=tmp_path)
    assert "flash again" in printed(machine)[0]
    assert lights_after_death(machine, 0)
