"""Whatever is wrong with a display or its settings, the game goes on."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from ledlife_sim import Machine
from ledlife_sim.board.boards import BOARDS
from ledlife_sim.chips import DISPLAYS as MODELS
from ledlife_sim.chips import max7219
from oracle import successor
from rigs import DISPLAYS, assert_runs_exact_life, boot_cleanly, printed, status

HEALING_MS = 1100


@pytest.mark.parametrize(
    ("register", "value"),
    [
        (max7219.DECODE, 0xFF),
        (max7219.INTENSITY, 15),
        (max7219.SCAN_LIMIT, 0),
        (max7219.RUNNING, 0),
        (max7219.LAMP_TEST, 1),
        (max7219.DIGITS[3], 0xFF),
    ],
)
def test_a_max7219_that_glitches_heals_even_while_paused(boot, register, value):
    machine = boot_cleanly(boot, "pico", {"display": "max7219", "seed": 7})
    soup = machine.look()
    for module in 0, 3:
        machine.panel.glitch(module, register, value)
        assert machine.look() != soup
        machine.wait(HEALING_MS)
        assert machine.look() == soup


@pytest.mark.parametrize("display", MODELS)
def test_a_display_that_lost_its_power_catches_up_if_it_can_be_unplugged(boot, display):
    board, rig = DISPLAYS[display]
    machine = boot_cleanly(boot, board, rig | {"seed": 7})
    soup = machine.look().rows
    if not machine.can_unplug:
        with pytest.raises(ValueError):
            machine.unplug()
        return
    machine.unplug()
    machine.tap("A")
    assert "#" not in str(machine.look())
    machine.plug()
    machine.wait(HEALING_MS)
    assert machine.look().rows == successor(soup)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "display", "key", "value"),
    [
        ("pico", "max7219", "panel", "12x8"),
        ("pico", "max7219", "panel", "136x128"),
        ("pico", "max7219", "wiring", "rows"),
        ("pico", "max7219", "data", "GP99"),
        ("pico", "max7219", "data", "GP16"),  # not a pin that SPI can use
        ("pico", "max7219", "select", "GP18"),  # the clock's
        ("microbit", "max7219", "clock", "P99"),
        ("pico", "neopixel", "panel", "129x128"),
        ("pico", "neopixel", "wiring", "fc16"),
        ("pico", "neopixel", "order", "RRB"),
        ("pico", "neopixel", "data", "D6"),
        ("bpi-bit", "neopixel", "data", "GP0"),
        ("microbit", "neopixel", "panel", "16x16"),  # too much for its heap
        ("clue", "neopixel", "data", "TFT_CS"),  # the screen's
        ("matrixportal", "hub75", "panel", "64x48"),
        ("matrixportal", "hub75", "panel", "256x64"),
        ("interstate75", "hub75", "order", "RGBW"),
        ("pico", "hub75", "button_a", "GP0"),
        ("microbit", "scrollbit", "scl", "P99"),
        ("pico", "ht16k33-8x8", "panel", "16x16"),
    ],
)
def test_a_bad_size_wiring_or_pin_is_named_and_the_usual_one_is_used(
    boot, board, display, key, value
):
    machine = boot(board, {"display": display, key: value, "seed": 7, "autorun": 1})
    assert list(machine.setup.faults) == [key]
    assert sum(f"LIFE_{key.upper()}" in line for line in printed(machine)) == 1
    assert_runs_exact_life(machine)


@pytest.mark.parametrize(
    ("board", "display"),
    [
        ("microbit", "hub75"),
        ("feather", "hub75"),
        ("pico", "scanned"),
        ("pico", "is31fl3731"),
        ("raspberry-pi", "neopixel"),
    ],
)
def test_a_display_that_the_board_cannot_drive_is_named_and_its_own_is_used(boot, board, display):
    machine = boot(board, {"display": display, "seed": 7, "autorun": 1})
    assert any("LIFE_DISPLAY" in line for line in printed(machine))
    assert_runs_exact_life(machine)


@st.composite
def boards_with_settings(draw):
    board = draw(st.sampled_from(list(BOARDS.values())))
    closed = [board.pins[name] for name in board.unreachable]  # which the firmware cannot know
    pins = ["NOPE", *(name for name, pin in board.pins.items() if pin not in closed)]
    choices = dict.fromkeys(("data", "clock", "select", "scl", "sda", "button_a", "button_b"), pins)
    choices |= {
        "panel": ["8x8", "16 X 8", "9x7", "32x16", "32x32"],
        "wiring": ["rows", "zigzag-columns", "FC16", "generic"],
        "order": ["brg", "GRBW", "Q"],
        "address": ["0x71", "0x70,0x72"],
    }
    keys = draw(st.sets(st.sampled_from(list(choices)), max_size=3))
    settings = {key: draw(st.sampled_from(choices[key])) for key in sorted(keys)}
    return board.name, settings | {"display": draw(st.sampled_from(list(MODELS)))}


@pytest.mark.slow
@given(boards_with_settings())
def test_the_board_complains_just_when_flash_would_and_plays_either_way(case):
    board, settings = case
    assume((board, settings["display"]) != ("picoed-v1", "scrollbit"))  # its own chip answers
    with Machine(board, settings | {"seed": 7, "autorun": 0}) as machine:
        assert bool(printed(machine)[:-1]) == bool(machine.setup.faults)
        soup = machine.look().rows
        machine.send("step")
        assert machine.look().rows == successor(soup) != soup


def test_a_clue_loses_no_tap_however_much_it_has_printed(boot):
    machine = boot("clue", {"seed": 7})
    for _ in range(25):
        machine.tap("B")
        machine.tap("A")
    assert len(printed(machine)) == 26 and status(machine)["generation"] == 1
