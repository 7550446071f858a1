"""What `flash` and `sim` refuse, and what they say about a display."""

from itertools import product

import pytest

from ledlife_sim.board.boards import BOARDS
from ledlife_sim.chips import DISPLAYS as MODELS
from ledlife_tools.settings.drivers import DRIVERS
from ledlife_tools.settings.hardware import (
    SettingError,
    check_hardware,
    hardware_notes,
)
from rigs import settings_in

TWELVE_PINS = ",".join(f"GP{number}" for number in range(12))


@pytest.mark.parametrize(
    ("board", "settings", "advice"),
    [
        ("microbit", "display=hub75", "scanned, .*max7219"),
        ("raspberry-pi", "display=neopixel", "max7219"),
        ("picoed-v1", "display=scrollbit", "is31fl3731"),
        ("pico", "panel=16x16", "use 8x8"),
        ("pico", "display=max7219 panel=12x8", "multiples of 8"),
        ("pico", "display=max7219 panel=136x128", "256 modules"),
        ("pico", "display=max7219 wiring=rows", "fc16, generic, parola, icstation"),
        ("pico", "display=max7219 data=GP16", r"GP18\+GP19"),
        ("pico", "display=max7219 select=GP19", "in use"),
        ("pico", "display=max7219 clock=GP19", "in use"),
        ("pico", "display=max7219 data=GP18", "twice"),
        ("pico", "display=neopixel panel=129x128", "16,384"),
        ("pico", "display=neopixel wiring=fc16", "zigzag-rows"),
        ("pico", "display=neopixel order=RRB", "GRB"),
        ("pico", "display=neopixel data=D6", "GP0 GP1"),
        ("pico", "display=neopixel data=GP14", "button_a"),
        ("pico", "button_a=GP15", "button_b"),
        ("pico", "display=hub75 button_a=GP9", "use one of GP10 GP16"),
        ("pico", "scl=GP2", r"GP5\+GP4"),
        ("pico-w", "display=neopixel data=LED", "no connector"),
        ("microbit", "display=max7219 select=P16", "no connector"),
        ("microbit", "button_a=P3", "in use"),  # a column of its LEDs
        ("microbit", "display=neopixel panel=16x16", "memory.*8x8"),
        ("matrixportal", "panel=64x48", "16, 32 or 64"),
        ("pico", "display=neopixel tiles=1,2/3", "rows differ"),
        ("pico", "display=neopixel panel=32x32 tiles=5x4", "20,480 LEDs: use up to 16,384"),
        ("pico", "display=max7219 tiles=5x13", "260 modules"),
        ("pico", "address=0x70,0x71 tiles=2x2", "lists 2.*address=0x70,0x71,0x72,0x73"),
        ("pico", "tiles=3x3", "only 8 addresses"),
        ("pico", "display=scrollbit tiles=2x1", "cannot be chained"),
        ("bpi-bit", "tiles=2x1", "own LEDs"),
        ("microbit", "display=neopixel tiles=2x2", "memory for 4 of 8x8: use up to 2"),
        ("matrixportal-s3", "tiles=8x4", "2,048 LEDs long"),
        ("matrixportal", "tiles=4x4", r"memory for 16 of 64x32: use up to \d$"),
        ("feather", "display=hub75", "pins=featherwing"),
        (None, "display=hub75", "no usual pins"),
        ("clue", "display=hub75", "R1 G1 B1 R2 G2 B2 A B C D CLK LAT OE"),
        ("pico", "display=hub75 pins=featherwing", "no Feather"),
        ("feather", "display=hub75 panel=64x64 pins=featherwing", "no line E"),
        ("pico", "display=hub75 pins=GP0,GP1", "needs 13 pins, not 2"),
        ("pico", f"display=hub75 pins={TWELVE_PINS},GP99", "no pin GP99"),
        ("pico", f"display=hub75 pins={TWELVE_PINS},GPIO3", "GPIO3 is named twice"),
        ("pico", f"display=hub75 pins={TWELVE_PINS},LED", "no connector"),
        (
            "feather-m4",
            "display=hub75 pins=D6,D5,A2,D11,D10,D12,A5,A4,A3,D9,D13,RX,TX",
            "same port.*rules out A2",
        ),
        ("feather-m4", "display=max7219 data=A0", r"SCK\+MOSI"),
        ("pico", "speaker=GP14", "in use"),
        ("pico", "shake=1", "no accelerometer"),
        ("matrixportal", "palette=lava", "classic, .*fire"),
        (None, "display=max7219 data=IO3 wiring=rows", "fc16"),
    ],
)
def test_what_cannot_work_is_refused_with_what_can(board, settings, advice):
    values = settings_in(settings)
    with pytest.raises(SettingError, match=advice) as caught:
        check_hardware(BOARDS.get(board), values)
    assert caught.value.setting == list(values)[-1]


@pytest.mark.parametrize(
    ("board", "settings"),
    [
        ("pico", "display=MAX7219 panel=16X16 wiring=FC16 data=board.gp3 clock=GP2"),
        ("pico", "display=neopixel order=grbw data=GP14 button_a=GP2"),
        ("pico", "button_a=GP15 button_b=GP14"),
        ("pico", "display=ht16k33-wing address=0x70,0x71 panel=32x8"),
        ("microbit", "display=ht16k33-8x8 scl=P0_26 button_a=P3"),
        ("interstate75", "panel=128x64"),
        ("matrixportal", "panel=128x64"),
        ("clue", "display=neopixel panel=32x32"),
        ("pico", "display=neopixel panel=16x16 tiles=3x3"),
        ("pico", "display=max7219 tiles=2x4"),
        ("pico", "address=0x70,0x71 panel=8x8 tiles=1,-/-,2>"),
        ("pico", f"display=hub75 pins={TWELVE_PINS},GP14"),
        ("feather-m4", "display=hub75 pins=featherwing tiles=1x2 button_a=A0"),
        (None, "display=hub75 pins=featherwing"),
        (None, "display=max7219 data=IO3 clock=IO4 select=IO5"),
    ],
)
def test_what_can_work_is_taken_without_a_word(board, settings):
    assert hardware_notes(BOARDS.get(board), settings_in(settings)) == []


def test_the_firmware_and_the_models_have_the_same_displays():
    assert DRIVERS.keys() == MODELS.keys()
    for name, model in MODELS.items():
        assert DRIVERS[name].SIZES[name] == model.size
        assert getattr(DRIVERS[name], "WIRINGS", ()) == model.wirings


@pytest.mark.parametrize("display", [name for name, model in MODELS.items() if model.sizes])
def test_the_board_refuses_the_sizes_that_flash_does(display):
    for size in product([*range(1, 42), *range(48, 200, 8), 512], repeat=2):
        problem = DRIVERS[display].problem_with("panel", size)
        assert bool(problem) != MODELS[display].takes_size(*size)


@pytest.mark.slow
@pytest.mark.parametrize("command", [["sim", "--script=look"], ["flash"]])
def test_both_commands_refuse_and_write_nothing(refusal, tmp_path, command):
    place = ["--drive", tmp_path] if command == ["flash"] else []
    line = refusal(*command, *place, "--board=pico", "--set=display=max7219", "--set=panel=9x8")
    assert "multiples of 8" in line and not list(tmp_path.iterdir())


def test_a_setting_is_judged_with_those_already_on_the_board():
    pico, stored = BOARDS["pico"], {"display": "neopixel", "wiring": "columns"}
    with pytest.raises(SettingError):
        check_hardware(pico, {"wiring": "fc16"}, stored)
    check_hardware(pico, {"display": "max7219"}, stored)
    (note,) = hardware_notes(pico, stored | {"display": "max7219"})
    assert "LIFE_WIRING" in note and "fc16" in note


@pytest.mark.parametrize(
    ("board", "stored", "given"),
    [
        ("pico", "address=0x70,0x71 tiles=1x2", "address=0x70"),
        ("pico", "display=neopixel tiles=1,2>", "panel=16x8"),
        ("feather", "display=hub75 pins=featherwing", "panel=64x64"),
        ("feather", "display=hub75 pins=featherwing", "pins="),
    ],
)
def test_a_change_that_would_undo_a_stored_wall_is_refused(board, stored, given):
    check_hardware(BOARDS[board], settings_in(stored))
    with pytest.raises(SettingError):
        check_hardware(BOARDS[board], settings_in(given), settings_in(stored))


def test_settings_that_can_have_no_effect_are_named():
    values = settings_in("display=max7219 palette=fire fade=100 address=0x71 speed=3 wiring=fc16")
    notes = hardware_notes(BOARDS["pico"], values)
    assert [note.split()[0] for note in notes] == ["LIFE_PALETTE", "LIFE_FADE", "LIFE_ADDRESS"]


@pytest.mark.slow
def test_flash_prints_the_current_and_the_notes(ledlife, tmp_path):
    flags = "--set=display=max7219", "--set=brightness=100", "--set=trail=2"
    result = ledlife("flash", "--board=pico", "--drive", tmp_path, *flags)
    assert result.status == 0
    assert "--set milliamps=" in result.out and "LIFE_TRAIL has no effect" in result.out


@pytest.mark.slow
def test_a_feather_is_flashed_with_the_driver_for_its_wing(ledlife, boot, tmp_path):
    flags = "--set=display=hub75", "--set=pins=featherwing"
    assert ledlife("flash", "--board=feather-m4", "--drive", tmp_path, *flags).status == 0
    assert boot("feather-m4", drive=tmp_path).look().light > 0


def test_the_list_has_every_board_and_display(ledlife):
    first_words = {line.split()[0] for line in ledlife("boards").out.splitlines() if line}
    assert first_words >= {*BOARDS, *MODELS}
