"""The micro:bit's matrix is lit only while the firmware scans it."""

import pytest

from oracle import successor
from rigs import pictures_since, slow_firmware

ROW_TIME_US = 1_000_000 / 60 / 5


def test_it_scans_at_60_frames_a_second_with_equal_rows(boot):
    machine = boot("microbit", {"seed": 7, "autorun": 1})
    machine.wait(2000)
    frames = list(machine.panel.frames)[1:]
    assert max(frame.ended_us - frame.began_us for frame in frames) < 1_000_000 / 60
    assert all(len(frame.row_us) == 5 for frame in frames)
    assert len({us for frame in frames for us in frame.row_us.values()}) == 1


def test_no_frame_has_a_ghost_or_is_half_of_two_generations(boot):
    machine = boot("microbit", {"pattern": "glider", "speed": 60})
    glider = machine.look().rows
    machine.send("run")
    machine.wait(500)
    seen = pictures_since(machine, 0)
    assert len(seen) > 40
    assert seen == [successor(glider, count) for count in range(len(seen))]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "work"),
    [
        ({}, "status\rhelp\rrle"),
        ({}, "step 3000"),
        ({}, "seed\rseed\rseed"),
        ({"rule": "B/S"}, "seed"),  # no soup is lively, so it tries them all
        ({}, "load blinker\rload glider"),
    ],
)
def test_other_work_neither_holds_a_row_on_nor_stops_the_scan(boot, settings, work):
    machine = boot("microbit", {"seed": 7} | settings, files=slow_firmware(10))
    machine.wait(50)
    machine.panel.frames.clear()
    machine.send(work)
    machine.wait(2000)
    frames = machine.panel.frames
    assert max(us for frame in frames for us in frame.row_us.values()) < 2 * ROW_TIME_US
    assert max(frame.ended_us - frame.began_us for frame in frames) < 1_000_000 / 50
