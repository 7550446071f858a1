"""A cell's colour tells its age."""

import pytest

from ledlife_tools.settings.drivers import PALETTES
from looks import Lives, colours_by_cell, every_display_with, start
from rigs import printed

PRIMARIES = "ff0000 00ff00 0000ff ffff00 00ffff ff00ff ffffff ff0000"


def channels(colour):
    return "".join("ff" if part else "00" for part in colour)


@every_display_with("palette")
@pytest.mark.parametrize("count", [1, 3, 8])
def test_each_age_has_its_colour_and_the_last_is_for_all_older_cells(boot, display, count):
    palette = PRIMARIES.split()[:count]
    machine = start(boot, display, palette=" ".join(palette))
    lives, ages_seen = Lives(machine.look()), set()
    for _ in range(16):
        shown = {cell: channels(colour) for cell, colour in colours_by_cell(machine.look()).items()}
        assert shown == {cell: palette[min(age, count - 1)] for cell, age in lives.ages.items()}
        ages_seen.update(lives.ages.values())
        machine.tap("A")
        lives.step()
    assert ages_seen >= set(range(7))


@every_display_with("palette")
@pytest.mark.parametrize("palette", PALETTES)
@pytest.mark.parametrize("brightness", [{"brightness": 0}, {}])
def test_a_named_palette_hides_no_cell_and_marks_the_newborn(boot, display, palette, brightness):
    machine = start(boot, display, palette=palette, **brightness)
    lives = Lives(machine.look())
    machine.send("step 9")
    for _ in range(9):
        lives.step()
    colours = colours_by_cell(machine.look())
    assert colours.keys() == lives.ages.keys()
    newborn = {colours[cell] for cell, age in lives.ages.items() if not age}
    assert len(newborn) == 1
    assert newborn.isdisjoint(colours[cell] for cell, age in lives.ages.items() if age > 2)


@every_display_with("palette")
def test_a_dark_colour_is_still_seen(boot, display):
    picture = start(boot, display, palette="000008").look()
    assert picture.rows == start(boot, display).look().rows
    assert {channels(colour) for colour in colours_by_cell(picture).values()} == {"0000ff"}


@every_display_with("palette")
def test_half_way_up_a_colours_scale_is_a_quarter_of_the_light(boot, display):
    (colour,) = set(
        colours_by_cell(start(boot, display, palette="ff8000", brightness=100).look()).values()
    )
    assert colour[1] / colour[0] == pytest.approx(0.25, abs=0.03)


@pytest.mark.parametrize("spelling", ["#FF0000, #0000FF", "ff0000,0000ff", " #ff0000  #0000ff "])
def test_colours_may_be_written_as_people_write_them(boot, spelling):
    machines = [start(boot, "neopixel", palette=text) for text in ("ff0000 0000ff", spelling)]
    for machine in machines:
        machine.tap("A")
    assert machines[0].look() == machines[1].look()


@pytest.mark.parametrize("palette", ["lava", "f00", "ff00zz", "#", "ff0000 " * 9, "ff0000 fire"])
def test_a_bad_palette_is_named_and_the_classic_one_is_used(boot, palette):
    machine = boot("bpi-bit", {"seed": 7, "palette": palette})
    complaint, _ = printed(machine)
    assert all(word in complaint for word in ("LIFE_PALETTE", *PALETTES))
    assert machine.look() == boot("bpi-bit", {"seed": 7}).look()


@pytest.mark.slow
@every_display_with("trail")
@pytest.mark.parametrize("way", [["step 12"], ["step 3", "step 9"], ["step 13", "back"]])
def test_the_picture_does_not_depend_on_the_way_to_it(boot, display, way):
    by_taps, machine = (start(boot, display, palette="rainbow", trail=4) for _ in range(2))
    for _ in range(12):
        by_taps.tap("A")
    for command in way:
        machine.send(command)
    assert machine.look() == by_taps.look()


@every_display_with("trail")
def test_a_fresh_start_has_only_old_cells(boot, display):
    machine = start(boot, display, palette="fire", trail=4, fade=1000)
    first = machine.look().rows
    machine.send("step 5")
    machine.send("reset")
    machine.wait(1000)
    assert machine.look().rows == first
    assert len(set(colours_by_cell(machine.look()).values())) == 1


@every_display_with("palette")
@pytest.mark.parametrize("palette", ["ember", "moss"])
def test_in_a_quiet_palette_the_newborn_are_the_dimmest_cells(boot, display, palette):
    machine = start(boot, display, palette=palette, trail=1)
    lives = Lives(machine.look())
    machine.send("step 9")
    for _ in range(9):
        lives.step()
    light = {cell: sum(colour) for cell, colour in colours_by_cell(machine.look()).items()}
    (newborn,) = {light[cell] for cell, age in lives.ages.items() if not age}
    assert newborn < min(light[cell] for cell, age in lives.ages.items() if age)
    assert newborn > max(light[cell] for cell in light.keys() - lives.ages.keys())
