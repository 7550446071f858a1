"""A user's tests of four programs. `.ci/installs` runs them outside the clone, and breaks each."""

import pytest


def test_traffic_light(boot):
    machine = boot("pico", code="traffic_light.py")
    machine.wait(1000)
    assert machine.pin("GP13").value
    machine.pin("GP16").drive(True)
    machine.wait(100)
    machine.pin("GP16").drive(None)
    machine.wait(10_000)
    assert machine.pin("GP11").history() == [(0, False), (3000, True), (8000, False)]
    assert machine.pin("GP13").value


def test_dimmer(boot):
    machine = boot("pico", code="dimmer.py", pins={"GP26": 0.0})
    for volts, duty in (0.0, 0), (1.65, 0.5), (3.3, 1):
        machine.pin("GP26").drive(volts)
        machine.wait(50)
        assert machine.pin("GP14").pwm == pytest.approx((1000, duty), abs=0.01)


def test_rainbow(boot):
    machine = boot("pico", code="rainbow.py")
    machine.wait(5)
    red, green, blue = b"\0\xff\0", b"\xff\0\0", b"\0\0\xff"  # on the wire, green goes first
    assert machine.pin("GP0").pixels == red + green + blue
    machine.wait(100)
    assert machine.pin("GP0").pixels != red + green + blue


def test_logger(boot):
    machine = boot("pico", code="logger.py", pins={"A0": 1.2})
    machine.wait(90_000)
    machine.pin("A0").drive(2.5)
    machine.wait(60_000)
    assert machine.read_file("volts.txt") == b"1.2\n1.2\n2.5\n"
