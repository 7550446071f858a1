"""Chains of tiles and their current, driven by short programs in place of the firmware."""

import pytest

from ledlife_sim import FirmwareError
from ledlife_sim.board.pins import HardwareError
from oracle import cells_of
from rigs import printed, program

PIXELS = """
from neopixel_write import neopixel_write
pin = digitalio.DigitalInOut(board.GP19)
pin.switch_to_output()
"""
MODULES = """
bus, select = busio.SPI(board.GP18, MOSI=board.GP19), digitalio.DigitalInOut(board.GP17)
select.switch_to_output(True)
bus.try_lock()
def send(*data):
    select.value = False
    bus.write(bytes(data))
    select.value = True
for register in range(1, 9): send(*(register, 0) * 4)
for pair in (9, 0), (10, 15), (11, 7), (12, 1): send(*pair * 4)
"""
BACKPACK = """
bus = busio.I2C(board.GP5, board.GP4)
bus.try_lock()
for data in b"\\0" + bytes({ram}), b"\\x21", b"\\xe7", b"\\x81":
    bus.writeto({address}, data)
"""
MATRIX = """
import rgbmatrix
def pins(names): return [getattr(board, name) for name in names.split()]
def open_matrix(colours="GP0 GP1 GP2 GP3 GP4 GP5", rows="GP6 GP7 GP8", others="GP11 GP12 GP13",
                width=32, bit_depth=4, **options):
    clock, latch, enable = pins(others)
    return rgbmatrix.RGBMatrix(
        width=width, bit_depth=bit_depth, rgb_pins=pins(colours), addr_pins=pins(rows),
        clock_pin=clock, latch_pin=latch, output_enable_pin=enable, **options)
def light(matrix, cells, value=0xFFFF):
    pixels = memoryview(matrix)
    for place in range(len(pixels)):
        pixels[place] = value if (place % matrix.width, place // matrix.width) in cells else 0
    matrix.refresh()
"""
HUB75 = {"display": "hub75", "panel": "32x16"}
CELLS = {(0, 0), (5, 1), (40, 9), (63, 15), (2, 16), (33, 20), (62, 31)}


@pytest.fixture
def run(boot):
    def run_on(text, settings, board="pico"):
        machine = boot(board, settings, files=program(text)).settle()
        assert not machine.setup.faults
        return machine

    return run_on


def lit(machine):
    return cells_of(machine.look().rows)


@pytest.mark.parametrize(
    ("tiles", "cell"),
    [("2x2", (1, 4)), ("1 2 / 4 3", (5, 4)), ("1 2 / 4v 3v", (6, 7)), ("3> - 1 2", (3, 1))],
)
def test_where_the_second_led_of_the_third_ws2812_tile_is(run, tiles, cell):
    text = PIXELS + "neopixel_write(pin, bytes(3 * 33) + b'\\1')"
    assert lit(run(text, {"display": "neopixel", "panel": "4x4", "tiles": tiles})) == {cell}


@pytest.mark.parametrize(
    ("rig", "cell"),
    [({"panel": "8x8", "tiles": "2x2"}, (1, 0)), ({"panel": "16x16"}, (0, 1)),
     ({"panel": "13x5"}, (0, 1))],
)  # fmt: skip
def test_a_ws2812_panel_of_over_64_leds_runs_in_columns(run, rig, cell):
    text = PIXELS + "neopixel_write(pin, bytes(3) + b'\\1')"
    assert lit(run(text, {"display": "neopixel"} | rig)) == {cell}


@pytest.mark.parametrize(
    ("panel", "tiles", "cell"),
    [("8x8", "2x2", (8, 8)), ("8x8", "1 2 3 4", (0, 0)), ("16x8", "1 / 2", (8, 0)),
     ("16x8", "2 / 1v", (7, 15)), ("16x8", "1> 2<", (7, 8))],
)  # fmt: skip
def test_the_last_pair_sent_stays_in_the_first_max7219_of_tile_1(run, panel, tiles, cell):
    rig = {"display": "max7219", "panel": panel, "tiles": tiles}
    assert lit(run(MODULES + "send(0, 0, 0, 0, 0, 0, 1, 0x80)", rig)) == {cell}


def test_backpacks_are_numbered_as_their_addresses_are_listed(run):
    text = BACKPACK.format(address=0x70, ram=[1] + [0] * 15)
    rig = {"display": "ht16k33-16x8", "address": "0x73,0x70", "tiles": "1 / 2v"}
    assert lit(run(text, rig)) == {(15, 15)}


@pytest.mark.parametrize(
    ("tiles", "options"),
    [("2 1 / 3v 4v", "tile=2"), ("2x2", "tile=2, serpentine=False, doublebuffer=False")],
)
def test_rgbmatrix_tiles_suit_the_chains_in_adafruits_guide(run, tiles, options):
    text = MATRIX + f"light(open_matrix(width=64, height=32, {options}), {CELLS})"
    assert lit(run(text, HUB75 | {"tiles": tiles})) == CELLS


@pytest.mark.parametrize(
    ("tiles", "matrix", "cells"),
    [
        ("1 / 2", "width=64", {(1, 18)}),  # the first to be sent goes furthest
        ("1 / 2", "tile=2", {(1, 2)}),
        ("1 / 2", "", {(1, 2), (1, 18)}),  # too little data moves on, and repeats
        ("1", "width=64", set()),  # too much falls off the end
        ("1", "others='GP16 GP12 GP13'", set()),  # with no clock
        ("1", "rows='GP7 GP6 GP8'", {(1, 1)}),
    ],
)
def test_a_hub75_chain_shows_what_reaches_it(run, tiles, matrix, cells):
    text = MATRIX + f"light(open_matrix({matrix}), [(1, 2)])"
    assert lit(run(text, HUB75 | {"tiles": tiles})) == cells


def test_a_hub75_panel_with_an_idle_address_line_lights_half_its_rows(run):
    text = MATRIX + "light(open_matrix(), [(0, y) for y in range(16)])"
    machine = run(text, HUB75 | {"panel": "32x32"})
    assert lit(machine) == {(0, y) for y in (*range(8), *range(16, 24))}


@pytest.mark.parametrize(
    ("board", "named", "matrix", "entry_bytes"),
    [
        ("feather-m4", "featherwing", "'D6 D5 D9 D11 D10 D12', 'A5 A4 A3', 'D13 RX TX'", 1),
        ("feather", "FeatherWing", "'D6 D5 D9 D11 D10 D12', 'D25 D24 A3', 'D13 RX TX'", 2),
        ("pico", "gp2,gp3,gp4,gp5,gp8,gp9,gp10,gp16,gp18,gp20,gp22,gp12,gp13",
         "'GP2 GP3 GP4 GP5 GP8 GP9', 'GP10 GP16 GP18', 'GP22 GP12 GP13'", 4),
    ],
)  # fmt: skip
def test_hub75_on_named_pins_takes_memory_by_their_spread(run, board, named, matrix, entry_bytes):
    text = MATRIX + f"light(open_matrix({matrix}), [(3, 12)], 0xF800)"
    machine = run(text, HUB75 | {"pins": named}, board)
    assert lit(machine) == {(3, 12)} and machine.look().pixels[12][3] == (0xF0, 0, 0)
    assert machine.panel.heap_held == 32 * 16 * (2 + 4 * entry_bytes)


@pytest.mark.parametrize(
    ("matrix", "error"),
    [
        ("'GP0 GP1 GP2 GP3 GP4'", "Must use a multiple of 6 rgb pins, not 5"),
        ("'GP0 GP1 GP2 GP3 GP4 GP11'", "rgb_pins[5] duplicates another pin assignment"),
        ("tile=0", "tile must be >= 1"),
        ("width=0", "width must be >= 1"),
        ("bit_depth=7", "bit_depth must be 1-6"),
        ("height=32", "3 address pins, 6 rgb pins and 1 tiles indicate a height of 16, not 32"),
    ],
)
def test_rgbmatrix_refuses_what_a_board_does(run, matrix, error):
    text = MATRIX + f"try: open_matrix({matrix})\nexcept ValueError as error: print(error)"
    assert printed(run(text, HUB75)) == [error]


def test_the_colours_and_the_clock_must_share_a_port(run):
    opening = "open_matrix('D6 D5 A2 D11 D10 D12', 'A5 A4 A3', 'D13 RX TX')"
    text = MATRIX + f"try: {opening}\nexcept ValueError as error: print(error)"
    machine = run(text, HUB75 | {"pins": "featherwing"}, "feather-m4")
    assert printed(machine) == ["rgb_pins[2] is not on the same port as clock"]


@pytest.mark.parametrize("matrix", ["width=1024, tile=2", "others='GP11 GP12 GP12'"])
def test_what_a_board_would_take_but_not_show_fails(run, matrix):
    with pytest.raises(FirmwareError) as caught:
        run(MATRIX + f"open_matrix({matrix})", HUB75)
    assert isinstance(caught.value.__cause__, HardwareError)


@pytest.mark.parametrize(
    ("rig", "text", "milliamps"),
    [
        ({"display": "neopixel", "tiles": "1 - 2"}, "", 128 * 0.6),
        ({"display": "neopixel", "order": "GRBW"},
         PIXELS + "neopixel_write(pin, b'\\xff' * 256)", 64 * 80.6),
        ({"display": "max7219"}, MODULES + "send(*(1, 0x0F) * 4)", 4 * (8 + 4 * 5 * 31 / 32)),
        ({}, BACKPACK.format(address=0x70, ram=[255] * 16), 64 * 25 / 8 / 2),
        (HUB75 | {"tiles": "1x2"},
         MATRIX + "light(open_matrix(tile=2), {(x, y) for x in range(32) for y in range(32)})",
         4000 * 240 / 255),
    ],
    ids=["dark", "RGBW", "max7219", "backpack", "two hub75"],
)  # fmt: skip
def test_a_panel_adds_up_its_current(run, rig, text, milliamps):
    panel = run(text, rig).panel
    assert panel.milliamps == panel.peak_milliamps == pytest.approx(milliamps)


def test_the_peak_outlasts_the_history(run):
    frames = "[b'\\xff' * 3] + [bytes([level % 2, 0, 0]) for level in range(1001)]"
    text = PIXELS + f"for frame in {frames}: neopixel_write(pin, frame)"
    machine = run(text, {"display": "neopixel", "panel": "1x1"})
    machine.wait(3000)
    assert max(picture.light for _, picture in machine.history()) < 1
    assert machine.panel.peak_milliamps == pytest.approx(60.6)
    machine.panel.forget_peak()
    assert machine.panel.peak_milliamps == pytest.approx(0.6)


@pytest.mark.parametrize("board", ["microbit", "picoed"])
def test_the_current_of_a_boards_own_leds_follows_their_light(boot, board):
    machine = boot(board, {"seed": 7})
    machine.wait(100)
    expected = machine.setup.milliamps(machine.look().light)
    assert machine.panel.milliamps == pytest.approx(expected, rel=0.02) and expected > 5
