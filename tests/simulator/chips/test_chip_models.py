"""The models, driven by short programs in place of the firmware, against the chips' own facts."""

import pytest

from ledlife_sim import FirmwareError
from ledlife_sim.board.pins import HardwareError
from oracle import cells_of
from rigs import printed, program

SPI = """
bus, select = busio.SPI(board.{clock}, MOSI=board.{data}), digitalio.DigitalInOut(board.{select})
select.switch_to_output(True)
bus.try_lock()
def send(*data):
    select.value = False
    bus.write(bytes(data))
    select.value = True
"""
PICO_SPI = SPI.format(clock="GP18", data="GP19", select="GP17")
WAKE = "for pair in (9, 0), (10, 15), (11, 7), (12, 1): send(*pair * 4)\n"
CLEAR = "for digit in range(1, 9): send(*(digit, 0) * 4)\n"
PIXELS = """
from neopixel_write import neopixel_write
pin = digitalio.DigitalInOut(board.{})
pin.switch_to_output()
"""
MATRIX = """
import displayio, rgbmatrix
def open_matrix(depth=4):
    return rgbmatrix.RGBMatrix(
        width=64, bit_depth=depth, addr_pins=board.MTX_ADDRESS[:4], **board.MTX_COMMON
    )
"""


def lit(machine):
    return cells_of(machine.look().rows)


def chain(boot, text, **settings):
    return boot("pico", {"display": "max7219"} | settings, files=program(PICO_SPI + text)).settle()


@pytest.mark.parametrize(
    ("wiring", "corner", "next_bit"),
    [
        ("fc16", (0, 0), (1, 0)),
        ("generic", (7, 0), (7, 1)),
        ("parola", (7, 0), (6, 0)),
        ("icstation", (7, 7), (6, 7)),
    ],
)
def test_where_a_max7219_shows_the_top_bits_of_its_first_digit(boot, wiring, corner, next_bit):
    for bits, cells in (0x80, {corner}), (0xC0, {corner, next_bit}):
        machine = chain(boot, CLEAR + WAKE + f"send(1, {bits}, 0, 0, 0, 0, 0, 0)", wiring=wiring)
        assert lit(machine) == cells


def test_the_last_pair_sent_stays_in_the_nearest_max7219(boot):
    text = CLEAR + WAKE + "send(0, 0, 0, 0, 0, 0, 8, 1)"
    assert lit(chain(boot, text)) == {(31, 7)}
    assert lit(chain(boot, text, panel="16x16")) == {(15, 15)}


def test_a_max7219_is_dark_until_it_is_woken_and_then_shows_garbage(boot):
    assert not lit(chain(boot, ""))
    assert len(lit(chain(boot, WAKE))) > 64


@pytest.mark.parametrize(
    ("register", "value", "count"), [(9, 0xFF, 7 * 8), (11, 0, 1), (12, 0, 0), (15, 1, 64)]
)
def test_a_max7219_obeys_decode_scan_limit_shutdown_and_lamp_test(boot, register, value, count):
    """Each row has its leftmost LED lit. Decoded, that is a zero with a decimal point."""
    machine = chain(boot, WAKE + "for digit in range(1, 9): send(*(digit, 0x80) * 4)")
    machine.panel.glitch(0, register, value)
    first_module = {(x, y) for x, y in lit(machine) if x < 8}
    assert len(first_module) == count


@pytest.mark.parametrize(
    ("board", "text"),
    [
        ("pico", PICO_SPI + "bus.configure(baudrate=12_000_000)"),
        ("pico", PICO_SPI + "bus.configure(phase=1)"),
        ("microbit", SPI.format(clock="P1", data="P0", select="P2")),  # whose first SPI hangs
    ],
)
def test_spi_that_would_not_reach_a_max7219_fails(boot, board, text):
    with pytest.raises(FirmwareError) as caught:
        boot(board, {"display": "max7219"}, files=program(text + "\nsend(0, 0)")).settle()
    assert isinstance(caught.value.__cause__, HardwareError)


def test_a_max7219_takes_bits_from_plain_pins_too(boot):
    text = """
data, clock, select = map(digitalio.DigitalInOut, (board.GP19, board.GP18, board.GP17))
for pin in data, clock, select:
    pin.switch_to_output()
for bit in "0000111100000001":
    data.value = bit == "1"
    clock.value = True
    clock.value = False
select.value = True"""
    assert (
        len(lit(boot("pico", {"display": "max7219", "panel": "8x8"}, files=program(text)).settle()))
        == 64
    )


@pytest.mark.parametrize(
    ("wiring", "cell"),
    [("rows", (0, 1)), ("columns", (1, 1)), ("zigzag-rows", (4, 1)), ("zigzag-columns", (1, 2))],
)
def test_where_the_sixth_pixel_of_a_5x4_panel_is(boot, wiring, cell):
    text = PIXELS.format("GP19") + "neopixel_write(pin, bytes(15) + b'\\1')"
    rig = {"display": "neopixel", "panel": "5x4", "wiring": wiring}
    assert lit(boot("pico", rig, files=program(text)).settle()) == {cell}


@pytest.mark.parametrize(
    ("order", "colour"), [("GRB", (2, 1, 3)), ("RGB", (1, 2, 3)), ("GRBW", (12, 11, 13))]
)
def test_a_pixel_takes_its_colours_in_its_own_order(boot, order, colour):
    text = PIXELS.format("GP19") + "neopixel_write(pin, bytes([1, 2, 3, 10]))"
    machine = boot("pico", {"display": "neopixel", "order": order}, files=program(text)).settle()
    assert machine.look().pixels[0][0] == colour


def test_pixels_take_30_us_each_and_a_pause_between_frames(boot):
    text = PIXELS.format("GP19") + (
        "start = time.monotonic_ns()\n"
        "for _ in 1, 2: neopixel_write(pin, bytes(3 * 256))\n"
        "print((time.monotonic_ns() - start) // 1000)"
    )
    machine = boot("pico", {"display": "neopixel", "panel": "16x16"}, files=program(text)).settle()
    assert int(printed(machine)[0]) == pytest.approx(2 * 30 * 256 + 2000, abs=20)


@pytest.mark.parametrize(
    ("board", "pin", "count", "cost"),
    [("microbit", "P0", 24, 0), ("microbit", "P0", 64, 48 * 64), ("pico", "GP19", 64, 0)],
)
def test_an_nrf_keeps_48_bytes_of_heap_a_pixel(boot, board, pin, count, cost):
    text = PIXELS.format(pin) + (
        f"import gc\nfree = gc.mem_free()\nneopixel_write(pin, bytes(3 * {count}))\n"
        "print(free - gc.mem_free())"
    )
    assert printed(boot(board, {"display": "neopixel"}, files=program(text)).settle()) == [
        str(cost)
    ]


def test_too_many_pixels_exhaust_a_microbits_heap(boot):
    text = PIXELS.format("P0") + "neopixel_write(pin, bytes(3 * 1024))"
    with pytest.raises(FirmwareError) as caught:
        boot("microbit", {"display": "neopixel"}, files=program(text)).settle()
    assert isinstance(caught.value.__cause__, MemoryError)


def test_hub75_shows_leftover_memory_until_it_is_written_and_refreshed(boot):
    text = MATRIX + (
        "matrix = open_matrix()\ntime.sleep(1)\n"
        "memoryview(matrix).cast('B')[:] = bytes(4096)\ntime.sleep(2)\nmatrix.refresh()"
    )
    machine = boot("matrixportal", files=program(text)).settle()
    machine.wait(1000)
    assert len(lit(machine)) > 1000
    machine.wait(2000)
    assert not lit(machine)


@pytest.mark.parametrize(
    ("depth", "order", "colour"),
    [(4, "RGB", (0xF0, 0x10, 0)), (5, "RGB", (0xF8, 0x18, 0x08)), (4, "GBR", (0, 0xF0, 0x10))],
)
def test_hub75_shows_the_top_bits_of_each_channel(boot, depth, order, colour):
    text = MATRIX + (
        f"matrix = open_matrix({depth})\n"
        "memoryview(matrix)[64 + 2] = 0b11111_000111_00001\nmatrix.refresh()"
    )
    machine = boot("matrixportal", {"order": order}, files=program(text)).settle()
    assert machine.look().pixels[1][2] == colour


def test_bitmaptools_change_just_the_pixels_that_they_should(boot):
    text = """
import bitmaptools, displayio, struct
bits = displayio.Bitmap(32, 1, 2)
under, over = displayio.Bitmap(32, 1, 65536), displayio.Bitmap(32, 1, 65536)
def show(): print(*memoryview(under)[:4])
memoryview(bits)[0] = 0b10100000
struct.pack_into("<4H", over, 0, 0, 0x8000, 7, 0xFFFF)
struct.pack_into("64s", under, 0, over); show()
bitmaptools.replace_color(under, 0x8000, 7); show()
bitmaptools.blit(under, bits, 0, 0, skip_source_index=0); show()
bitmaptools.blit(under, bits, 0, 0, skip_source_index=1); show()
bitmaptools.arrayblit(under, over, 0, 0, 32, 1, 0); show()
octets = displayio.Bitmap(32, 1, 256)
memoryview(octets)[1] = 200
bitmaptools.blit(octets, bits, 0, 0, skip_source_index=0)
bitmaptools.arrayblit(under, octets, 0, 0, 32, 1, 1); show()"""
    assert printed(boot("pico", files=program(text)).settle()) == [
        "0 32768 7 65535", "0 7 7 65535", "1 7 1 65535", "1 0 1 0", "1 32768 7 65535",
        "1 200 7 0",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("release", "fails"), [("", True), ("displayio.release_displays()", False)]
)
def test_a_hub75_panel_keeps_its_pins_after_the_program_that_opened_it(boot, release, fails):
    text = MATRIX + f"{release}\ntry: open_matrix()\nexcept ValueError: print('in use')"
    files = program(text) | {"boot.py": "import board" + MATRIX + "open_matrix()"}
    assert printed(boot("matrixportal", files=files).settle()) == ["in use"] * fails


@pytest.mark.parametrize(
    ("board", "rig", "wires", "cells"),
    [
        ("picoed", {}, "board.I2C0_SCL, board.I2C0_SDA", {(0, 6): 1, (16, 0): 24}),
        ("pico", {"display": "scrollbit"}, "board.GP5, board.GP4", {(8, 6): 0, (16, 0): 120}),
    ],
)
def test_the_two_17x7_matrices_number_their_leds_differently(boot, board, rig, wires, cells):
    text = f"""
bus, levels = busio.I2C({wires}), bytearray(144)
bus.try_lock()
for led in {list(cells.values())}:
    levels[led] = 99
page = b"\\0" + b"\\xff" * 18 + bytes(18) + levels
for data in b"\\xfd\\0", page, b"\\xfd\\x0b", b"\\x0a\\1":
    bus.writeto(0x74, data)"""
    machine = boot(board, rig, files=program(text)).settle()
    assert lit(machine) == set(cells)
    assert max(max(pixel) for row in machine.look().pixels for pixel in row) == 99


@pytest.mark.parametrize(("before", "stalls"), [("", 1), ("board.DISPLAY.auto_refresh = False", 0)])
def test_printing_stalls_a_clue_once_its_screen_is_full(boot, before, stalls):
    text = f"{before}\nprint('\\n' * 30)\nstart = time.monotonic()\nprint()\n"
    machine = boot("clue", files=program(text + "print(time.monotonic() - start)"))
    machine.wait(1000)
    assert float(printed(machine)[-1]) == pytest.approx(0.273 * stalls, abs=0.002)
