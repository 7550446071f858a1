"""Hardware that differs from its settings, and boards that are not listed."""

import pytest

from ledlife_sim.board.boards import unlisted
from rigs import assert_runs_exact_life, printed, program

PIXELS = {"display": "neopixel", "panel": "8x4"}
WATCH_A = """
button = digitalio.DigitalInOut(board.{pin})
button.switch_to_input(digitalio.Pull.{pull})
for _ in 1, 2:
    print(int(button.value))
    time.sleep(0.1)
"""


def card(machine):
    machine.send("test")
    return machine.look()


@pytest.mark.parametrize(
    "hidden",
    [{"wiring": "zigzag-columns"}, {"order": "BRG"}, {"tiles": "2 / 1v"}, {"rotation": 90},
     {"mirror": 1}, {"rotation": 270, "mirror": 1}],
    ids=str,
)  # fmt: skip
def test_hidden_wiring_looks_right_only_with_the_settings_that_name_it(boot, hidden):
    right = card(boot("pico", PIXELS | hidden, wired=hidden))
    width, height = right.width, right.height
    upright = card(boot("pico", PIXELS | {"panel": f"{width}x{height}"}))
    assert right == upright != card(boot("pico", PIXELS, wired=hidden))


def test_an_empty_value_wires_the_default(boot):
    machine = boot("pico", PIXELS | {"wiring": "columns"}, wired={"wiring": ""})
    assert machine.setup.wiring == "rows"


@pytest.mark.parametrize(
    "wired", [{"wirring": "rows"}, {"wiring": "fc16"}, {"rotation": 45}, {"pressed": "up"}], ids=str
)
def test_a_wiring_that_cannot_be_is_refused(boot, wired):
    with pytest.raises(ValueError, match="cannot be wired"):
        boot("pico", PIXELS, wired=wired)


@pytest.mark.parametrize(
    ("board", "pin", "wired", "pull", "levels"),
    [
        ("pico", "GP14", {}, "UP", "10"),
        ("pico", "GP14", {"buttons": "none"}, "UP", "11"),
        ("pico", "GP14", {"pressed": "high"}, "DOWN", "01"),
        ("pico", "GP14", {"pressed": "high"}, "UP", "11"),
        ("pico", "GP14", {"pressed": "high-with-resistor"}, "UP", "01"),
        (unlisted("circuitplayground_express"), "D4", {}, "DOWN", "01"),
    ],
)
def test_what_a_button_reads_before_and_after_a_press(boot, board, pin, wired, pull, levels):
    files = program(WATCH_A.format(pin=pin, pull=pull))
    machine = boot(board, files=files, wired=wired).settle()
    machine.hold("A", 150)
    assert "".join(printed(machine)) == levels


def test_an_unlisted_board_plays_on_pins_of_any_name(boot):
    rig = {"display": "max7219", "data": "IO3", "clock": "IO4", "select": "TFT_CS"}
    machine = boot("other", rig | {"button_a": "KEY1", "seed": 7})
    machine.hold("A", 800)
    assert_runs_exact_life(machine)


def test_an_unlisted_board_has_any_pin_but_no_screen(boot):
    text = (
        "digitalio.DigitalInOut(board.SLIDE_SWITCH).switch_to_output(True)\n"
        "print(board.GP40 is board.GP40, hasattr(board, 'DISPLAY'), hasattr(board, 'gp40'))"
    )
    assert printed(boot("other", files=program(text)).settle()) == ["True False False"]
