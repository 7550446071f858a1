"""Whichever brush a board gets, its LEDs show the same."""

import pytest

from rigs import edited, status

pytestmark = pytest.mark.slow

CHOICE = "lib/ledlife/picture/quick_brushes.py"
IN_PYTHON = CHOICE, "FEWEST_LEDS = 100", "FEWEST_LEDS = 99_999"
COMMANDS = [*["step"] * 9, "brightness 70", "step", "test", "step", "step 9", "seed 8", "step"]
LOOKS = [
    {},
    {"palette": "ff0000 ff0000 000000 ff0000 000001", "trail": 4},
    {"palette": "ff0000 00ff00 0000ff ffff00 00ffff ff00ff ffffff 123456", "trail": 4},
]
RIGS = {
    "hub75": ("pico2", {"display": "hub75", "panel": "96x16", "order": "BRG"}),
    "hub75, in bands": ("pico2", {"display": "hub75", "panel": "128x32"}),
    "chain": ("pico", {"display": "neopixel", "panel": "13x9", "wiring": "zigzag-columns"}),
    "chain with white": ("pico", {"display": "neopixel", "panel": "16x16", "order": "WGRB"}),
    "tiles": ("pico", {"display": "neopixel", "panel": "8x8", "tiles": "1 2v / - 3>"}),
}


def assert_alike(boot, board, settings, module, files=None):
    quick, plain = (boot(board, settings, files=each) for each in (files or {}, edited(*IN_PYTHON)))
    for command in COMMANDS:
        for machine in (quick, plain):
            machine.send(command)
        assert status(quick) == status(plain)  # which has the current that each has added up
    assert [each for _, each in quick.history()] == [each for _, each in plain.history()]

    broken = edited(f"lib/ledlife/picture/{module}.py", "breathe()", "print('in use')")
    assert "in use" in [line.text for line in boot(board, settings, files=broken).read_serial()]


@pytest.mark.parametrize("looks", [*LOOKS, LOOKS[-1] | {"fade": 80}], ids=range(4))
@pytest.mark.parametrize(("board", "rig"), RIGS.values(), ids=RIGS)
def test_with_bitmapfilter(boot, board, rig, looks):
    assert_alike(boot, board, rig | looks | {"seed": 7, "milliamps": 700}, "lookup_brush")


@pytest.mark.parametrize("looks", LOOKS, ids=range(3))
def test_with_bitmaptools_alone(boot, looks):
    assert_alike(boot, "matrixportal", looks | {"seed": 7, "panel": "32x16"}, "bitmap_brush")


@pytest.mark.parametrize(("board", "rig"), [RIGS["hub75"], RIGS["chain"]], ids=["hub75", "chain"])
def test_with_one_palette(boot, board, rig):
    lean = edited(CHOICE, "_COMFORT_BYTES = ", "_COMFORT_BYTES = 99_999_999 + ")
    assert_alike(boot, board, rig | LOOKS[-1] | {"seed": 7, "fade": 80}, "lookup_brush", lean)
