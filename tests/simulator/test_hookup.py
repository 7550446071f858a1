"""The wires that `flash` prints, and that the window and the page draw."""

import pytest

from ledlife_sim.board.boards import BOARDS, board_named
from ledlife_sim.board.pads import FIVE_VOLTS, GROUND, THREE_VOLTS, pad_for, pads_of
from ledlife_sim.chips import displays_for
from ledlife_sim.hookup import hookup
from ledlife_sim.setups import set_up
from rigs import every_board


def hookup_of(board, **values):
    setup = set_up(board_named(board), values)
    assert not setup.faults
    return hookup(setup)


def ends(wiring, part="display"):
    return {wire.terminal: wire.pad and str(wire.pad) for wire in wiring.wires_of(part)}


@pytest.mark.parametrize(
    ("board", "display", "expected"),
    [
        ("pico", "ht16k33-8x8", {"VCC": "3V3 (pin 36)", "GND": "GND (pin 8)",
                                 "SCL": "GP5 (pin 7)", "SDA": "GP4 (pin 6)"}),
        ("pico2-w", "neopixel", {"5V": "VBUS (pin 40)", "GND": "GND (pin 23)",
                                 "DIN": "GP19 (pin 25)"}),
        ("microbit", "ht16k33-8x8", {"VCC": "ring 3V", "GND": "ring GND", "SCL": "pad 19",
                                     "SDA": "pad 20"}),
        ("microbit", "neopixel", {"5V": None, "GND": "ring GND", "DIN": "ring 0"}),
        ("xiao", "max7219", {"VCC": "5V", "GND": "GND", "DIN": "D10", "CLK": "D8", "CS": "D7"}),
        ("feather-m4", "neopixel", {"5V": "USB", "GND": "GND", "DIN": "MO"}),
        ("raspberry-pi", "ht16k33-8x8", {"VCC": "3V3 (pin 1)", "GND": "GND (pin 9)",
                                         "SCL": "GPIO3 (pin 5)", "SDA": "GPIO2 (pin 3)"}),
        ("other", "neopixel", {"5V": "5V", "GND": "GND", "DIN": "MOSI"}),
    ],
)  # fmt: skip
def test_each_wire_goes_to_a_pad_as_it_is_marked(board, display, expected):
    assert ends(hookup_of(board, display=display)) == expected


@every_board
def test_every_usual_wire_has_a_place_on_its_board(board):
    for display in displays_for(BOARDS[board]):
        wiring = hookup_of(board, display=display)
        roles = {wire.role for wire in wiring.wires_of("display")}
        assert roles in (set(), {"power", "ground", "signal"})
        for wire in wiring.wires:
            assert wire.pad in pads_of(BOARDS[board]) or (wire.role, wire.pad) == ("power", None)


@every_board
def test_every_pad_is_a_pin_of_its_board(board):
    named = {pad.pin for pad in pads_of(BOARDS[board])} - {"", GROUND, THREE_VOLTS, FIVE_VOLTS}
    assert named and [name for name in named if not BOARDS[board].find_pin(name)] == []


def test_a_raspberry_pis_pins_have_their_usual_numbers():
    numbers = {"D4": 7, "D14": 8, "D18": 12, "D25": 22, "D0": 27, "D12": 32, "D26": 37, "D21": 40}
    assert {pin: pad_for(BOARDS["raspberry-pi"], pin).number for pin in numbers} == numbers


def test_a_picos_buttons_are_at_the_far_end_with_their_ground():
    wiring = hookup_of("pico")
    assert ends(wiring, "button A") == {"one leg": "GP14 (pin 19)", "other leg": "GND (pin 18)"}
    assert wiring.buttons_to_wire == ("A", "B") and "autorun=1" in wiring.lines()[-1]


def test_only_what_is_not_on_the_board_is_wired():
    assert hookup_of("microbit").lines() == hookup_of("bpi-bit", speaker="BUZZER").lines() == []
    assert hookup_of("qtpy", button_b="A0").buttons_to_wire == ("B",)
    assert ends(hookup_of("microbit", speaker="P0"), "speaker")["one leg"] == "ring 0"


def test_a_display_with_a_named_supply_does_not_take_it_through_the_board():
    assert ends(hookup_of("pico", display="neopixel", milliamps="2000"))["5V"] is None
    lines = hookup_of("microbit", display="ht16k33-8x8", milliamps="500").lines()
    assert "VCC to a 3.3 V supply of its own" in lines[1]


@pytest.mark.parametrize(
    ("board", "values", "words"),
    [
        ("pico", {"display": "neopixel", "panel": "16x16", "tiles": "2x2"},
         ['"1 2 / 3 4"', '"16x16" for each tile', '"zigzag-columns"', '"GRB"', "level shifter"]),
        ("pico", {"display": "hub75", "panel": "64x64"}, ["E to GP10 (pin 14)", "OE to GP13"]),
        ("matrixportal", {}, ["plug the board into", "screw terminals"]),
        ("feather", {"display": "hub75", "pins": "featherwing"}, ["FeatherWing", "LIFE_BUTTON_A"]),
        ("microbit", {"display": "scrollbit"}, ["slot the board into"]),
        ("pico", {"address": "0x71,0x70"}, ['"0x71, 0x70"', "its own address"]),
    ],
)  # fmt: skip
def test_the_words_say_what_was_assumed(board, values, words):
    text = "\n".join(hookup_of(board, **values).lines())
    assert [each for each in words if each not in text] == []


def test_a_game_that_runs_by_itself_is_not_told_how_to():
    wiring = hookup_of("pico")
    assert "autorun=1" in wiring.lines()[-1]
    assert wiring.lines(runs_by_itself=True) == wiring.lines()[:-1]
