"""What `flash` says of a display's current, and which displays it refuses for that."""

import re

import pytest

from ledlife_sim.board.boards import BOARDS
from ledlife_sim.setups import set_up
from ledlife_tools.settings.drivers import PALETTES
from ledlife_tools.settings.power import power_advice, power_problem, worst_milliamps
from rigs import DISPLAYS, settings_in


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "milliamps"),
    [
        ("display=neopixel palette=ffffff", 64 * 60.6),
        ("display=neopixel palette=0000ff,00ff00,ff0000,ffff00,0000ff", 64 * 40.6),
        ("display=hub75 palette=ffffff", 4000),
        ("display=max7219 panel=8x8", 320),
    ],
)
def test_the_worst_current_at_full_brightness_is_the_vendors(settings, milliamps):
    values = settings_in(settings + " brightness=100 milliamps=10000")
    assert worst_milliamps(set_up(BOARDS["pico"], values), values) == pytest.approx(
        milliamps, rel=0.07
    )


@pytest.mark.slow
@pytest.mark.parametrize("palette", PALETTES)
@pytest.mark.parametrize(
    ("board", "rig"),
    [*DISPLAYS.values(), *(("pico", {"display": "neopixel", "panel": size})
                           for size in ("8x8", "10x10", "16x8", "14x14", "16x16")),
     ("pico", {"display": "max7219", "panel": "64x8"})],
)  # fmt: skip
def test_the_default_brightness_is_safe_on_usb(board, rig, palette):
    values = rig | {"palette": palette}
    assert 0 < worst_milliamps(set_up(BOARDS[board], values), values) <= 400


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "settings", "advice"),
    [
        ("microbit", "", r"about \d\d mA\.$"),
        ("pico", "display=max7219 brightness=25", "held to the 400 mA that USB leaves"),
        ("microbit", "display=max7219 brightness=25", "dimmed .* 190 mA .* milliamps=500"),
        ("pico", "display=neopixel panel=16x16 brightness=100",
         r"It is dimmed .* about [34]\d\d mA.* separate supply of 8 A.* --set milliamps=8000"),
        ("pico", "display=neopixel brightness=100 milliamps=1000", "900 mA that LIFE_MILLIAMPS"),
        ("matrixportal", "brightness=100", "give the board a supply of 2 A"),
        ("bpi-bit", "brightness=100", "give the board a supply of 1 A"),
    ],
)  # fmt: skip
def test_the_advice_says_what_is_drawn_and_what_would_be_brighter(board, settings, advice):
    assert re.search(advice, power_advice(BOARDS[board], settings_in(settings)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "settings"),
    [
        ("pico", "display=neopixel panel=16x16 tiles=2x2"),
        ("pico", "display=max7219 tiles=2x4"),
        ("microbit", "display=max7219 tiles=1x3"),
        ("matrixportal", "palette=ffffff"),
        ("pico", "milliamps=100"),
        (None, "display=neopixel panel=32x32 data=IO9"),
    ],
)
def test_too_much_at_its_dimmest_is_refused_with_a_setting_that_will_do(board, settings):
    values = settings_in(settings)
    problem = power_problem(BOARDS.get(board), values)
    (milliamps,) = re.findall(r"at its dimmest.*--set milliamps=(\d+)$", problem)
    assert power_problem(BOARDS.get(board), values | {"milliamps": milliamps}) == ""


@pytest.mark.slow
def test_an_upgrade_is_refused_too_and_changes_nothing(ledlife, refusal, tmp_path):
    stored = 'LIFE_DISPLAY = "neopixel"\nLIFE_PANEL = "32x32"\n'
    (tmp_path / "settings.toml").write_text(stored)
    flash = "flash", "--board=pico", "--drive", tmp_path
    setting = refusal(*flash).split()[-1]
    assert [path.read_text() for path in tmp_path.iterdir()] == [stored]
    assert ledlife(*flash, "--set", setting).status == 0
