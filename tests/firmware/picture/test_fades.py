"""One generation turns into the next."""

import pytest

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
def test_a_new_soup_comes_at_once(boot, display):
    changes = changes_after(start(boot, display, fade=1000), "seed 8", 1200)
    assert changes[-1][0] <= SCAN_MS
    assert changes[-1][1].rows == start(boot, display, seed=8).look().rows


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
