"""A mistake put into the firmware on purpose must fail one of the ordinary tests."""

from functools import partial
from pathlib import Path
from runpy import run_path

import pytest

from rigs import edited

buttons = run_path(str(Path(__file__).parent / "inputs" / "test_buttons.py"))
displays = run_path(str(Path(__file__).parent / "displays" / "test_displays.py"))


def presses(board):
    return partial(buttons["test_a_shows_the_next_generation_and_b_a_new_soup"], board=board)


def orientation(board):
    test = displays["test_all_eight_orientations"]
    return partial(test, board=board, rig={}, rotation=0, mirror=0)


MISTAKES = {
    "buttons swapped": (presses("pico"), "boards/__init__", "GP14 GP15", "GP15 GP14"),
    "SCL and SDA swapped": (presses("pico"), "boards/__init__", "GP5 GP4", "GP4 GP5"),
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
        "x = width - 1 - x",
        "pass",
    ),
    "a ghost": (presses("microbit"), "displays/scanned", "row.value = False", "pass"),
    "no debounce": (
        partial(buttons["test_a_bouncy_tap_counts_once"], board="microbit", bounce_ms=10),
        "gestures",
        "_DEBOUNCE_MS = 15",
        "_DEBOUNCE_MS = 0",
    ),
    "the clock's wrap forgotten": (
        partial(buttons["test_gestures_work_as_the_clock_wraps"], board="pico"),
        "loop",
        " & _TICKS_MASK",
        "",
    ),
    "the micro:bit's internal bus": (
        partial(
            displays["test_every_board_drives_each_display_that_it_can"],
            board="microbit",
            display="ht16k33-8x8",
        ),
        "boards/__init__",
        "P0_26 P1_00",
        "SCL SDA",
    ),
}


@pytest.mark.parametrize(("test", "module", "old", "new"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_caught(boot, test, module, old, new):
    mistake = edited(f"lib/ledlife/{module}.py", old, new)

    def boot_with_mistake(*arguments, files=None, **options):
        return boot(*arguments, files=mistake | (files or {}), **options)

    with pytest.raises(AssertionError):
        test(boot_with_mistake)
