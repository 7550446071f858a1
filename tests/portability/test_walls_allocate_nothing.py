"""Play allocates nothing on a wall, or while the current limit dims and brightens."""

import pytest

pytestmark = pytest.mark.slow

PICO = "raspberry_pi_pico"
LOOKS = {"palette": "rainbow", "trail": 2, "fade": 100}
RIGS = {
    "ws2812": (PICO, {"display": "neopixel", "panel": "16x16"}),
    "ws2812 wall": (PICO, {"display": "neopixel", "panel": "7x7", "tiles": "1 2v / 4< 3", **LOOKS}),
    "hub75 wall": (PICO, {"display": "hub75", "panel": "32x16", "tiles": "1 / 2v", "fade": 50}),
    "max7219 wall": (PICO, {"display": "max7219", "tiles": "1 / 2v", "button_a": "BUTTON_A"}),
    "backpacks": ("microbit_v2", {"display": "ht16k33-8x8", "address": "112, 113", "tiles": "1x2"}),
    "scroll:bit": ("microbit_v2", {"display": "scrollbit"}),
    "own LEDs": ("microbit_v2", {"milliamps": 120}),
}
# It fills up, which dims it; and then has fewer cells for long enough to brighten.
GROW = "send rule B3/S012345678;lock;down A;wait 700;up A;wait 400;A;unlock"
THIN_OUT = "send rule B3/S23;lock;down A;wait 700;up A;wait 3000;A;unlock"
# The fake `bitmapfilter` draws nothing, and a dark picture would never be dimmed.
BOOT = "import sys; sys.modules.pop('bitmapfilter', None); fake_board.boot('.')"


@pytest.mark.parametrize(("board_id", "settings"), RIGS.values(), ids=RIGS)
def test_dimming_and_brightening(wasm, drive, board_id, settings):
    common = {"seed": 7, "density": 25, "speed": 60, "then": "stay", "brightness": 100}
    tight = {} if "milliamps" in settings or "panel" in settings else {"milliamps": 250}
    board = drive(board_id, **common, **tight, **settings)
    lines = wasm(board.wire_up(f"{GROW};send seed 3;{THIN_OUT};send status") + BOOT)
    assert [line for line in lines if "LIFE_" in line] == ["dimmed to stay within LIFE_MILLIAMPS"]
    assert int(lines[-1].split()[0].removeprefix("generation=")) > 100


def test_the_climb_after_a_fade_allocates_nothing(wasm, drive):
    settings = {"display": "neopixel", "panel": "16x16", "brightness": 100, "fade": 500}
    board = drive(PICO, seed=7, **settings)
    *_, status = wasm(board.wire_up("send load glider;lock;wait 1500;unlock;send status") + BOOT)
    undimmed = 5 * 20 + 256 * 0.6
    assert int(status.split("milliamps=")[1].split()[0]) == pytest.approx(undimmed, abs=3)
