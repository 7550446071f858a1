"""Adafruit's libraries run unchanged, from pip, and light the simulated LEDs."""

import pytest

RED, BLUE = (255, 0, 0), (0, 0, 255)
PANEL = {"display": "neopixel", "panel": "8x8", "wiring": "rows", "data": "GP19"}
PIXELS = """
import board, neopixel, time
pixels = neopixel.NeoPixel(board.GP19, 64, auto_write=False)
"""


def printed(machine):
    return [line.text for line in machine.read_serial()]


def lit(machine):
    rows = str(machine.look()).split()
    return {(x, y) for y, row in enumerate(rows) for x, led in enumerate(row) if led == "#"}


def test_neopixel(boot):
    machine = boot(
        "pico", PANEL, code=PIXELS + "pixels[1], pixels[10] = 0xFF0000, (0, 0, 255)\npixels.show()"
    )
    rows = machine.look().pixels
    assert (rows[0][1], rows[1][2]) == (RED, BLUE) and len(lit(machine)) == 2
    assert machine.pin("GP19").pixels[3:6] == bytes([0, 255, 0])  # green goes first


@pytest.mark.parametrize(
    ("board", "pin"), [("microbit", "P0"), ("feather", "NEOPIXEL"), ("pico", "GP0")]
)
def test_neopixel_on_a_pin_with_no_panel(boot, board, pin):
    code = (
        f"import board, neopixel\nneopixel.NeoPixel(board.{pin}, 2, brightness=0.5).fill(0x0A1428)"
    )
    machine = boot(board, code=code)
    machine.wait(50)
    assert machine.pin(pin).pixels == bytes([10, 5, 20] * 2)


def test_led_animation(boot):
    code = """
from adafruit_led_animation.animation.comet import Comet
from adafruit_led_animation.animation.solid import Solid
from adafruit_led_animation.sequence import AnimationSequence
comet = Comet(pixels, 0.1, 0xFF0000, tail_length=3)
show = AnimationSequence(comet, Solid(pixels, 0x0000FF), advance_interval=1)
while True:
    show.animate()
    time.sleep(0.01)
"""
    machine = boot("pico", PANEL, code=PIXELS + code)
    machine.wait(450)
    comet = lit(machine)
    machine.wait(200)
    assert comet and lit(machine) == {(x + 2, y) for x, y in comet}
    machine.wait(600)
    assert {colour for row in machine.look().pixels for colour in row} == {BLUE}


def test_debouncer(boot):
    code = """
import digitalio
from adafruit_debouncer import Debouncer
pin = digitalio.DigitalInOut(board.GP14)
pin.pull = digitalio.Pull.UP
button, presses = Debouncer(pin), 0
while True:
    button.update()
    if button.fell:
        pixels[presses] = 0xFFFFFF
        pixels.show()
        presses += 1
"""
    machine = boot("pico", PANEL, code=PIXELS + code, bounce_ms=5)
    machine.wait(20)
    machine.tap("A")
    machine.tap("A")
    assert lit(machine) == {(0, 0), (1, 0)}


def test_max7219(boot):
    code = """
import board, busio, digitalio
from adafruit_max7219.matrices import Matrix8x8
matrix = Matrix8x8(busio.SPI(board.GP18, board.GP19), digitalio.DigitalInOut(board.GP17))
for place in range(8):
    matrix.pixel(place, place, 1)
matrix.show()
"""
    machine = boot("pico", {"display": "max7219", "panel": "8x8"}, code=code)
    machine.wait(50)
    diagonals = [{(n, n) for n in range(8)}, {(7 - n, n) for n in range(8)}]
    assert lit(machine) in diagonals  # modules differ in which way round they are wired


def test_ht16k33(boot):
    code = """
import board
from adafruit_ht16k33.matrix import Matrix8x8
matrix = Matrix8x8(board.STEMMA_I2C())
matrix[2, 2] = matrix[5, 5] = 1
"""
    machine = boot("pico", code=code)
    machine.wait(50)
    assert lit(machine) == {(2, 2), (5, 5)}


class Registers:
    """A chip whose first written byte says where the next ones go, or come from."""

    def __init__(self, *values):
        self.values, self._place = bytearray(values).ljust(19, b"\0"), 0

    def write(self, data):
        if data:
            self._place = data[0]
            self.values[self._place : self._place + len(data) - 1] = data[1:]

    def read(self, count):
        return self.values[self._place : self._place + count]


def test_ds3231_on_a_model_of_the_users(boot):
    code = """
import adafruit_ds3231, board, busio, rtc, time
clock = adafruit_ds3231.DS3231(busio.I2C(board.GP21, board.GP20))
rtc.set_time_source(clock)
print(time.localtime()[:6], clock.lost_power)
clock.datetime = time.struct_time((2031, 1, 2, 3, 4, 5, 3, -1, -1))
"""
    chip = Registers(0x50, 0x59, 0x23, 7, 0x28, 0x03, 0x27)
    machine = boot("pico", code=code)
    machine.attach(0x68, chip, scl="GP21", sda="GP20")
    machine.wait(50)
    assert printed(machine) == ["(2027, 3, 28, 23, 59, 50) False"]
    assert (chip.values[:3].hex(), chip.values[4:7].hex()) == ("050403", "020131")
