"""The light on the simulator's LEDs never draws more than the supply gives."""

from itertools import groupby, pairwise

import pytest

from oracle import cells_of, successor
from rigs import answer, printed, status

ALL_ALIVE = {"rule": "B0/S012345678", "density": 0, "seed": 1, "then": "stay"}
PANEL = {"display": "neopixel", "panel": "16x16"}
LOOKS = {"palette": "ffffff 202020 ffff00 0000ff", "trail": 3, "fade": 100}
FOUR_BACKPACKS = {"address": "0x70, 0x71, 0x72, 0x73"}
# Each board and display, and the milliamps that the display may draw.
RIGS = {
    "ws2812": ("pico", PANEL, 400),
    "ws2812 with looks": ("pico", PANEL | LOOKS | {"milliamps": 700}, 600),
    "rgbw": ("pico", {"display": "neopixel", "order": "GRBW", "milliamps": 200}, 100),
    "ws2812 wall": ("pico", {"display": "neopixel", "tiles": "1 2v / - 3>"}, 400),
    "hub75": ("matrixportal", {"panel": "32x16", "milliamps": 400}, 300),
    "hub75 with looks": ("matrixportal", {"panel": "32x16"} | LOOKS, 400),
    "max7219": ("pico", {"display": "max7219"}, 400),
    "max7219 wall": ("pico", {"display": "max7219", "tiles": "1x2", "wiring": "generic"}, 400),
    "backpacks": ("pico", FOUR_BACKPACKS | {"milliamps": 250}, 150),
    "bicolor": ("pico", {"display": "ht16k33-bicolor", "milliamps": 160}, 60),
    "pico:ed": ("picoed", {"milliamps": 170}, 70),
    "pico:ed with looks": ("picoed", {"milliamps": 170, "trail": 2, "fade": 100}, 70),
    "edge connector": ("microbit", {"display": "scrollbit"}, 190),
    "micro:bit": ("microbit", {"milliamps": 120}, 20),
    "micro:bit with looks": ("microbit", {"milliamps": 120, "trail": 2, "fade": 100}, 20),
}
KIT = "from ledlife.kit import Kit\nkit = Kit()\n"
FULL = """
full = kit.blank()
for x in range(kit.width):
    for y in range(kit.height):
        full[x, y] = True
"""


def each_rig(*quick):
    marks = {name: () if name in quick else pytest.mark.slow for name in RIGS}
    cases = [pytest.param(*rig, id=name, marks=marks[name]) for name, rig in RIGS.items()]
    return pytest.mark.parametrize(("board", "rig", "allowed"), cases)


def top_level(picture):
    return max(max(pixel) for row in picture.pixels for pixel in row)


def levels_since(machine, ms):
    """Return each brightness in turn. The strongest colour of every live cell must be the same."""
    levels = [top_level(picture) for when, picture in machine.history() if when >= ms]
    return [level for level, _ in groupby(levels) if level]


def notices(lines):
    return [line for line in lines if "LIFE_MILLIAMPS" in line]


@each_rig("ws2812", "backpacks")
def test_no_frame_of_a_whole_run_passes_the_limit(boot, board, rig, allowed):
    machine = boot(board, rig | {"seed": 7, "speed": 8, "density": 50})
    assert not machine.setup.faults
    lines = printed(machine)
    for command in (
        "brightness 100", "run", "test", "brightness 60", "clear", "brightness 100", "seed 3",
        "brightness 1", "off", "brightness 100", "on", "rule B0/S", "run",
        "rule B0/S012345678", "run", "brightness 0", "brightness 100",
    ):  # fmt: skip
        lines += answer(machine, command)
        machine.wait(400)
        lines += printed(machine)
    assert 0.6 * allowed < machine.panel.peak_milliamps <= allowed
    assert len(notices(lines)) == 1
    assert not [line for line in lines if line.startswith("error")]


@each_rig("max7219")
def test_status_gives_what_the_picture_draws(boot, board, rig, allowed):
    machine = boot(board, rig | {"seed": 7, "brightness": 100})
    for command in ("step", "test", "clear"):
        machine.send(command)
        machine.wait(300)
        said = status(machine)["milliamps"]
        assert machine.panel.milliamps <= said <= allowed
        assert said <= 1.07 * machine.panel.milliamps + 2


@pytest.mark.parametrize("settings", [{}, {"brightness": 50}, {"trail": 2}])
def test_status_on_a_microbits_own_leds(boot, settings):
    machine = boot("microbit", settings | ALL_ALIVE)
    machine.tap("A")
    said = status(machine)["milliamps"]
    assert machine.panel.milliamps <= said <= 1.1 * machine.panel.milliamps


@pytest.mark.parametrize("milliamps", [330, 500, 1000, 3000])
def test_it_dims_to_the_highest_level_that_fits(boot, milliamps):
    settings = {"brightness": 100, "milliamps": milliamps, "palette": "ff0000"}
    machine = boot("pico", PANEL | ALL_ALIVE | settings)
    machine.tap("A")
    one_level = 256 * 20 / 255
    assert 0.99 * (milliamps - 100) - one_level < machine.panel.milliamps <= milliamps - 100


def test_a_glider_stays_bright_and_nothing_is_said(boot):
    machine = boot("pico", PANEL | {"pattern": "glider", "brightness": 100, "autorun": 1})
    machine.wait(2000)
    assert levels_since(machine, 0) == [255]
    assert not notices(printed(machine))


@pytest.mark.parametrize(("board", "panel"), [("pico", "16x16"), ("microbit", "8x8")])
def test_a_glider_after_a_dense_soup_is_bright_at_once(boot, board, panel):
    machine = boot(board, PANEL | {"panel": panel, "brightness": 100})
    for seed in range(4):
        machine.send(f"seed {seed}")
        assert top_level(machine.look()) < 150
        machine.wait(2000)
        machine.send("load glider")
        assert top_level(machine.look()) == 255


def test_a_soup_fades_out_steadily_and_the_glider_after_it_is_bright(boot):
    machine = boot("pico", PANEL | {"brightness": 100, "seed": 7, "fade": 500})
    machine.wait(100)
    soup, since = cells_of(machine.look().rows), machine.ms
    machine.send("load glider")
    machine.wait(1200)
    x, y = min(soup - cells_of(machine.look().rows))
    fading = [max(picture.pixels[y][x]) for when, picture in machine.history() if when >= since]
    assert len(set(fading)) > 5 and fading == sorted(fading, reverse=True)
    levels = levels_since(machine, since + 450)
    assert levels[-1] == 255 and all(after <= 1.2 * before for before, after in pairwise(levels))


@pytest.mark.parametrize("words", ["WI.M", "HELLO, I AM WIDE"])
def test_text_that_scrolls_never_leaps_in_brightness(boot, words):
    files = {"code.py": f"{KIT}while True: kit.scroll({words!r})"}
    machine = boot("pico", PANEL | {"brightness": 100}, files=files)
    machine.wait(4000)
    levels = levels_since(machine, 0)
    assert len(levels) > 3 and levels == sorted(levels, reverse=True)


def test_a_brightness_that_jitters_does_not_make_an_oscillator_pump(boot):
    loop = """
world = kit.load("pulsar")
while True:
    for percent in (80, 81):
        kit.brightness(percent)
        kit.show(world)
        kit.wait(100)
        world.step()
"""
    machine = boot("pico", PANEL, files={"code.py": KIT + loop})
    machine.wait(1500)
    assert len(levels_since(machine, 400)) <= 1 and top_level(machine.look()) < 200


def test_a_dimmed_picture_comes_back_on_as_it_was(boot):
    settings = {"display": "max7219", "brightness": 100, "seed": 7, "density": 60}
    machine = boot("pico", settings)
    machine.tap("A")
    before = machine.look()
    for command in ("off", "on"):
        machine.wait(2000)
        machine.send(command)
    assert machine.look() == before and top_level(before) < 200


def test_the_test_card_and_a_start_after_it_are_as_bright_as_they_may_be(boot):
    machine = boot("pico", PANEL | {"brightness": 100, "seed": 7})
    machine.send("test")
    assert machine.panel.milliamps > 380
    machine.send("load glider")
    assert top_level(machine.look()) == 255


@pytest.mark.slow
@pytest.mark.parametrize("pattern", ["pulsar", "pentadecathlon"])
def test_an_oscillator_keeps_one_level(boot, pattern):
    settings = {"panel": "20x20", "pattern": pattern, "brightness": 100, "then": "stay"}
    machine = boot("pico", PANEL | settings | {"autorun": 1, "speed": 60})
    machine.wait(6000)
    assert len(levels_since(machine, 1000)) == 1 and top_level(machine.look()) < 255


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 7, 12])
def test_a_soup_that_thins_out_brightens_gently_and_does_not_pump(boot, seed):
    settings = {"seed": seed, "brightness": 100, "then": "stay", "autorun": 1, "speed": 60}
    machine = boot("pico", PANEL | settings | {"panel": "20x20", "milliamps": 600})
    machine.wait(15_000)
    levels = levels_since(machine, 0)
    assert all(after <= 1.07 * before + 1 for before, after in pairwise(levels))
    rises = [is_up for is_up, _ in groupby(after > before for before, after in pairwise(levels))]
    assert 1 <= rises.count(True) <= 3
    assert levels[-1] > 1.5 * min(levels)
    assert machine.panel.peak_milliamps <= 500


@pytest.mark.parametrize(
    ("board", "panel", "allowed"), [("pico", "16x16", 400), ("microbit", "8x8", 190)]
)
def test_a_program_that_swaps_two_pictures_does_not_pump(boot, board, panel, allowed):
    loop = """
glider = kit.load("glider")
while True:
    for world in (full, glider):
        kit.brightness(100)
        kit.show(world)
        kit.wait(100)
"""
    machine = boot(board, PANEL | {"panel": panel}, files={"code.py": KIT + FULL + loop})
    machine.wait(4000)
    assert len(levels_since(machine, 700)) == 1
    assert 0.95 * allowed < machine.panel.peak_milliamps <= allowed


@pytest.mark.parametrize("rig", [FOUR_BACKPACKS, {"display": "max7219"}])
def test_a_picture_that_is_half_sent_is_under_the_limit_too(boot, rig):
    loop = """
halves = [kit.blank(), kit.blank()]
for x in range(kit.width):
    for y in range(kit.height):
        halves[(x >= 16) if BY_CHIP else (y >= 4)][x, y] = True
while True:
    for world in halves:
        kit.show(world)
        kit.wait(100)
""".replace("BY_CHIP", str("address" in rig))
    machine = boot(
        "pico", rig | {"brightness": 100, "milliamps": 400}, files={"code.py": KIT + loop}
    )
    machine.wait(1000)
    assert 250 < machine.panel.peak_milliamps <= 300


def test_the_test_card_counts_even_if_the_palette_could_never_pass_the_limit(boot):
    machine = boot("pico", PANEL | {"palette": "000010", "brightness": 100})
    machine.send("test")
    assert 380 < machine.panel.peak_milliamps <= 400
    assert machine.look().pixels[0][5][1:] == (0, 0)


def test_a_display_that_is_over_at_its_dimmest_stays_there_and_plays(boot):
    machine = boot("pico", PANEL | {"panel": "32x32", "seed": 7})
    (notice,) = notices(printed(machine))
    assert "dimmest" in notice
    soup = machine.look().rows
    machine.send("brightness 100")
    machine.tap("A")
    assert machine.look().rows == successor(soup)
    assert levels_since(machine, 0) == [2] and not notices(printed(machine))


def test_a_named_supply_frees_a_microbits_display_from_its_edge_connector(boot):
    settings = {"display": "max7219", "brightness": 100, "milliamps": 2000}
    machine = boot("microbit", ALL_ALIVE | settings)
    machine.tap("A")
    assert machine.panel.milliamps > 1250 and not notices(printed(machine))


@pytest.mark.parametrize("unplugged_ms", [0, 700])
def test_backpacks_that_get_their_power_back_are_dim_from_the_first(boot, unplugged_ms):
    machine = boot("pico", FOUR_BACKPACKS | ALL_ALIVE | {"brightness": 100, "milliamps": 250})
    machine.tap("A")
    machine.unplug()
    machine.wait(unplugged_ms)
    machine.plug()
    machine.wait(1100)
    assert 0 < machine.panel.milliamps <= machine.panel.peak_milliamps <= 150


def test_a_fade_does_not_hold_at_its_dimmest_a_display_that_flash_accepts(boot):
    settings = {"panel": "32x16", "milliamps": 200, "palette": "ff0000 00ff00", "fade": 100}
    machine = boot("matrixportal", settings | {"pattern": "glider", "brightness": 100})
    assert not notices(printed(machine)) and top_level(machine.look()) == 240


@pytest.mark.parametrize("density", [5, 20, 30, 90])
def test_a_board_that_adds_up_light_in_python_dims_just_the_pictures_that_need_it(boot, density):
    settings = {"panel": "32x16", "milliamps": 250, "brightness": 100, "palette": "ff0000"}
    machine = boot("matrixportal", settings | {"seed": 7, "density": density})
    undimmed = len(cells_of(machine.look().rows)) * 4000 / 64 / 3 / 16 * 240 / 255
    assert machine.panel.peak_milliamps <= 150
    assert (top_level(machine.look()) == 240) == (undimmed <= 150)
