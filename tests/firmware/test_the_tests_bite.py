"""A mistake put into the firmware on purpose must fail one of the ordinary tests."""

from functools import partial
from pathlib import Path
from runpy import run_path

import pytest

from rigs import edited

buttons = run_path(str(Path(__file__).parent / "inputs" / "test_buttons.py"))
displays = run_path(str(Path(__file__).parent / "displays" / "test_displays.py"))
kit = run_path(str(Path(__file__).parent / "test_kit.py"))
running = run_path(str(Path(__file__).parent / "game" / "test_running.py"))

pytestmark = pytest.mark.not_linked


def presses(board):
    return partial(buttons["test_a_shows_the_next_generation_and_b_a_new_soup"], board=board)


def orientation(board):
    test = displays["test_all_eight_orientations"]
    return partial(test, board=board, rig={}, rotation=0, mirror=0)


MISTAKES = {
    "buttons swapped": (
        presses("pico"),
        "system/larger_boards",
        '"GP14", "button_b": "GP15"',
        '"GP15", "button_b": "GP14"',
    ),
    "SCL and SDA swapped": (
        presses("pico"),
        "system/larger_boards",
        '"GP5", "sda": "GP4"',
        '"GP4", "sda": "GP5"',
    ),
    "two rows and columns swapped": (orientation("microbit"), "displays/scanned", "12345", "21345"),
    "a row mirrored": (
        orientation("pico"),
        "displays/ht16k33",
        "= reverse_bits(first)",
        "= first if line == 1 else reverse_bits(first)",
    ),
    "NeoPixels mirrored": (
        orientation("bpi-bit"),
        "displays/neopixel",
        'width - 1 - x if "left" in wiring else x',
        "x",
    ),
    "a ghost": (presses("microbit"), "displays/scanned", "row.value = False", "pass"),
    "no debounce": (
        partial(buttons["test_a_bouncy_tap_counts_once"], board="microbit", bounce_ms=10),
        "inputs/buttons",
        "_DEBOUNCE_MS = 15",
        "_DEBOUNCE_MS = 0",
    ),
    "the clock's wrap forgotten": (
        partial(buttons["test_gestures_work_as_the_clock_wraps"], board="pico"),
        "system/loop",
        " & _TICKS_MASK",
        "",
    ),
    "the micro:bit's internal bus": (
        partial(
            displays["test_every_board_drives_each_display_that_it_can"],
            board="microbit",
            display="ht16k33-8x8",
        ),
        "system/boards",
        '"P0_26", "sda": "P1_00"',
        '"SCL", "sda": "SDA"',
    ),
    "a Kit that ignores `follows`": (
        partial(
            kit["test_follows_says_whether_the_newborn_are_marked"], world="twin", follows=True
        ),
        "kit",
        "is_same if follows is None else follows",
        "is_same",
    ),
    "a Kit's fade that outlasts its wait": (
        kit["test_a_fade_is_over_by_the_end_of_each_wait"],
        "kit",
        "self._loop.screen.display.set_period(int(ms or 0))",
        "pass",
    ),
    "no cap on catching up": (
        running["test_after_a_delay_it_catches_up_by_one_generation_at_most"],
        "game/player",
        "min(self._progress - _ONE_GENERATION, _ONE_GENERATION - 1)",
        "self._progress - _ONE_GENERATION",
    ),
}


@pytest.mark.parametrize(("test", "module", "old", "new"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_caught(boot, test, module, old, new):
    mistake = edited(f"lib/ledlife/{module}.py", old, new)

    def boot_with_mistake(*arguments, files=None, **options):
        return boot(*arguments, files=mistake | (files or {}), **options)

    with pytest.raises(AssertionError):
        test(boot_with_mistake)
