"""One generation turns into the next."""

from itertools import pairwise

import pytest

from ledlife_tools.settings.drivers import PALETTES
from looks import every_display_with, start
from oracle import cells_of, successor
from rigs import slow_firmware, status

pytestmark = pytest.mark.slow

SCAN_MS = 30  # a scanned matrix shows a change within two frames


def changes_after(machine, command, ms):
    """Return each picture that follows a command, with its time from the first."""
    machine.wait(SCAN_MS)
    since = machine.ms
    machine.type(command + "\r")
    machine.wait(ms)
    changes = [(when, picture) for when, picture in machine.history() if when >= since]
    return [(when - changes[0][0], picture) for when, picture in changes]


def light_at(picture, cell):
    return sum(picture.pixels[cell[1]][cell[0]])


@every_display_with("fade")
def test_births_brighten_and_deaths_dim_over_the_time_that_is_set(boot, display):
    machine = start(boot, display, fade=600, brightness=100)
    before = machine.look().rows
    after = successor(before)
    changes = changes_after(machine, "step", 1000)
    assert 540 <= changes[-1][0] <= 600 + SCAN_MS
    assert changes[-1][1].rows == after
    born, died = min(cells_of(after) - cells_of(before)), min(cells_of(before) - cells_of(after))
    rising, falling = ([light_at(each, cell) for _, each in changes] for cell in (born, died))
    assert rising == sorted(rising) and falling == sorted(falling, reverse=True)
    assert len(set(rising)) > 10 and len(set(falling)) > 10
    half_way = min(changes, key=lambda change: abs(change[0] - 280))[1]
    assert 0.15 < light_at(half_way, born) / rising[-1] < 0.4  # a quarter looks like half
    for _, picture in changes:
        assert cells_of(before) & cells_of(after) <= cells_of(picture.rows)
        assert cells_of(picture.rows) <= cells_of(before) | cells_of(after)


@every_display_with("fade")
def test_it_ends_in_the_picture_that_there_would_be_without_it(boot, display):
    plain, faded = (start(boot, display, trail=3, palette="rainbow", fade=ms) for ms in (0, 100))
    for command in ["step"] * 8 + ["step 20", "brightness 50"]:
        for machine in (plain, faded):
            machine.send(command)
        assert plain.look() == faded.look()


@every_display_with("fade")
@pytest.mark.parametrize("speed", [4, 15])
def test_it_never_outlasts_a_generation(boot, display, speed):
    machine = start(boot, display, fade=1000, speed=speed, then="stay")
    soup = machine.look().rows
    seen = [picture.rows for _, picture in changes_after(machine, "run", 6500 // speed)]
    assert all(successor(soup, count) in seen for count in range(1, 6))


@every_display_with("fade")
@pytest.mark.parametrize("ms", [600, 5000])
def test_one_start_fades_into_the_next(boot, display, ms):
    machine = start(boot, display, fade=ms, brightness=100)
    first = machine.look()
    second = start(boot, display, seed=8, fade=ms, brightness=100).look()
    changes = changes_after(machine, "seed 8", ms + 500)
    assert 0.85 * ms <= changes[-1][0] <= ms + SCAN_MS
    assert changes[-1][1].rows == second.rows
    assert changes[-1][1].light == pytest.approx(second.light, rel=0.02)
    old, new = cells_of(first.rows), cells_of(second.rows)
    cells = min(new - old), min(old - new), min(old & new)
    rising, falling, steady = ([light_at(each, cell) for _, each in changes] for cell in cells)
    assert rising == sorted(rising) and falling == sorted(falling, reverse=True)
    assert len(set(rising)) > 10 and len(set(falling)) > 10
    # A scanned row takes a little longer for each level that it has.
    assert max(steady) - min(steady) <= (3 if display == "scanned" else 0)


def test_a_start_that_was_long_in_the_making_still_fades(boot):
    settings = {"seed": 7, "panel": "32x16", "fade": 200, "brightness": 100, "milliamps": 9000}
    machine = boot("matrixportal-s3", settings, files=slow_firmware(40))
    since = machine.ms + 1
    machine.tap("B")
    machine.wait(3000)
    pictures = [when for when, _ in machine.history() if when > since]
    assert pictures[0] - since > 200 and len(pictures) >= 8


@every_display_with("fade")
def test_the_cursor_the_card_and_the_border_come_at_once_and_leave_no_trail(boot, display):
    plain, faded = (start(boot, display, **looks) for looks in ({}, {"fade": 900, "trail": 4}))
    empty = [start(boot, display, density=0, **looks) for looks in ({}, {"fade": 900, "trail": 4})]
    for machines, act in (
        ((plain, faded), lambda machine: machine.hold("A+B", 2100)),
        ((plain, faded), lambda machine: machine.tap("A")),
        ((plain, faded), lambda machine: machine.tap("B")),
        ((plain, faded), lambda machine: machine.send("test")),
        (empty, lambda machine: machine.tap("A")),
    ):
        for machine in machines:
            act(machine)
        for _ in range(6):
            assert machines[0].look().rows == machines[1].look().rows
            for machine in machines:
                machine.wait(90)


@every_display_with("palette")
@pytest.mark.parametrize("palette", PALETTES)
def test_at_the_usual_brightness_a_birth_or_a_death_keeps_its_hue(boot, display, palette):
    machine = start(boot, display, fade=600, palette=palette)
    machine.send("step 6")
    machine.wait(700)
    before = machine.look()
    *stages, (_, after) = changes_after(machine, "step", 700)
    assert len(stages) >= 2
    for x, y in cells_of(before.rows) ^ cells_of(after.rows):
        full = max(before.pixels[y][x], after.pixels[y][x])
        for _, picture in stages:
            colour = picture.pixels[y][x]
            assert any(colour)
            for part, whole in zip(colour, full, strict=True):  # as near as the chip's levels allow
                error = abs(part - whole * max(colour) / max(full))
                assert error <= (8 if display == "hub75" else 0.5)


def test_a_fade_has_five_stages_at_ten_generations_a_second(boot):
    machine = boot("pico", {"display": "hub75", "seed": 7, "speed": 10, "fade": 5000})
    soup = machine.look().rows
    seen = [picture.rows for _, picture in changes_after(machine, "run", 700)]
    ends = [seen.index(successor(soup, count)) for count in range(1, 6)]
    assert all(end - last > 5 for last, end in pairwise(ends))


@every_display_with("fade")
def test_off_in_the_midst_of_a_fade_is_dark_and_on_brings_back_ages_and_trails(boot, display):
    witness, machine = (start(boot, display, fade=900, trail=3, palette="fire") for _ in range(2))
    for each in (witness, machine):
        each.send("step 6")
    machine.send("off")
    since = machine.ms + SCAN_MS
    machine.wait(1000)
    assert not machine.look().light and all(when < since for when, _ in machine.history())
    machine.send("on")
    witness.wait(1000)
    assert machine.look() == witness.look()


def test_a_fade_goes_on_after_its_display_comes_back(boot):
    witness, machine = (start(boot, "scrollbit", fade=300, trail=2) for _ in range(2))
    machine.unplug()
    for each in (witness, machine):
        each.tap("A")
    machine.plug()
    for each in (witness, machine):
        each.wait(1000)
    assert machine.look() == witness.look()


def test_a_microbit_scans_at_60_frames_a_second_while_it_fades(boot):
    settings = {"seed": 7, "fade": 200, "trail": 4, "autorun": 1}
    machine = boot("microbit", settings, files=slow_firmware(10))
    machine.wait(50)
    machine.panel.frames.clear()
    machine.wait(1000)
    assert len(machine.panel.frames) >= 60


def test_a_tap_is_not_lost_while_a_large_panel_is_painted(boot):
    settings = {"seed": 7, "panel": "128x32", "trail": 2, "fade": 300, "autorun": 1, "speed": 60}
    machine = boot("matrixportal-s3", settings, files=slow_firmware(10))
    for _ in range(3):
        machine.wait(130)
        machine.hold("A", 80)
        machine.wait(500)
        assert status(machine)["running"] == 0
        machine.send("run")
