"""On batteries a micro:bit's serial line floats, and stray bytes come in."""

import random

import pytest

from oracle import successor
from probes import announcing
from rigs import answer, printed, slow_firmware, status

STRAYS = [b"\x00", b"\xff", b"\x80", b"\xfe", b"\xe0", b"\x1f"]


@pytest.fixture
def machine(boot):
    machine = boot("microbit", {"seed": 7})
    machine.read_serial()
    return machine


@pytest.mark.slow
@pytest.mark.parametrize("stray", STRAYS)
@pytest.mark.parametrize("gap_ms", [0, 40, 90])
@pytest.mark.parametrize("order", [1, -1], ids=["stray first", "Ctrl-C first"])
def test_ctrl_c_near_a_stray_byte_is_noise(machine, stray, gap_ms, order):
    for byte in [stray, b"\x03"][::order]:
        machine.type(byte)
        machine.wait(gap_ms)
    machine.wait(300)
    assert machine.running and printed(machine) == []


@pytest.mark.parametrize("typed", [b"\x03", b"\r\x03\x03", b"\x03\r\x01"])
def test_a_lone_ctrl_c_counts_even_soon_after_noise(machine, typed):
    machine.type(b"\xff")
    machine.wait(110)
    machine.type(typed)
    machine.wait(120)
    assert not machine.running


def test_holding_ctrl_c_down_does_not_put_it_off(machine):
    for _ in range(5):
        machine.type("\x03")
        machine.wait(30)
    assert not machine.running


def make_noise(machine):
    chance = random.Random(1)
    for _ in range(100):
        machine.type(chance.randbytes(12) + b"\xff")
        machine.wait(110)


def test_bursts_of_noise_spoil_no_command(machine):
    soup = machine.look().rows
    make_noise(machine)
    machine.tap("A")
    assert machine.look().rows == successor(soup)
    assert status(machine)["generation"] == 1


@pytest.mark.slow
@pytest.mark.not_linked
def test_bursts_of_noise_load_nothing(boot):
    machine = boot("microbit", files=announcing("lib/ledlife/game/commands.py"))
    make_noise(machine)
    assert "loaded" not in printed(machine)
    assert "loaded" in answer(machine, "help")


def test_a_name_with_accents_is_no_noise_even_when_typed_slowly(boot):
    machine = boot("microbit", files={"patterns/café.rle": "3o!"})
    for letter in "load café":
        machine.type(letter)
        machine.wait(150)
    assert answer(machine, "")[-1] == "pattern café.rle"


def test_a_first_line_that_is_no_word_is_still_answered(machine):
    assert answer(machine, "?") == ["error: unknown command; try help"]


@pytest.mark.slow
@pytest.mark.parametrize("work", ["seed 7\r", "rle\r", "step 100\r"])
def test_ctrl_c_is_heard_during_long_work(boot, work):
    machine = boot("microbit", {"seed": 7, "world": "64x48"}, files=slow_firmware(40))
    machine.type(work)
    machine.wait(100)
    machine.type("\x03")
    machine.wait(150)
    assert not machine.running
