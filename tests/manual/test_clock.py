"""examples/clock.py, with Adafruit's driver and a model of the DS3231 from its data sheet."""

from datetime import datetime, timedelta
from pathlib import Path

import pytest

import letters
from oracle import cells_of, successor
from rigs import pictures_since

CLOCK = (Path(__file__).parents[2] / "examples/clock.py").read_text(encoding="utf-8")
ADDRESS = 0x68
STATUS, HAS_STOPPED = 0x0F, 0x80
BESIDE_HUB75 = {"display": "hub75", "scl": "GP21", "sda": "GP20"}


class DS3231:
    """Registers 0 to 6 hold the time in BCD: second, minute, hour, weekday, day, month, year."""

    def __init__(self, machine, time, has_stopped=False):
        self.machine, self.time_at_start = machine, datetime.fromisoformat(time)
        self.registers = bytearray(19)
        self.registers[STATUS] = HAS_STOPPED if has_stopped else 0
        self.pointer = 0
        self.is_loose = False

    def write(self, data):
        if self.is_loose:
            raise OSError(19, "No such device")
        self.pointer = data[0] if data else self.pointer
        self.registers[self.pointer : self.pointer + len(data[1:])] = data[1:]
        if self.pointer == 0 and data[1:]:
            second, minute, hour, _, day, month, year = (int(f"{byte:x}") for byte in data[1:8])
            now = datetime(2000 + year, month, day, hour, minute, second)
            self.time_at_start = now - timedelta(milliseconds=self.machine.ms)

    def read(self, count):
        now = self.time_at_start + timedelta(milliseconds=self.machine.ms)
        self.registers[:7] = bytes.fromhex(now.strftime("%S %M %H 0%u %d %m %y"))
        return bytes(self.registers[(self.pointer + n) % 19] for n in range(count))


def start(boot, time, settings=BESIDE_HUB75, code=CLOCK, **state):
    machine = boot("pico", settings, code=code)
    chip = DS3231(machine, time, **state)
    machine.attach(ADDRESS, chip, scl=settings.get("scl", "GP5"), sda=settings.get("sda", "GP4"))
    machine.wait(400)
    return machine, chip


def shown(machine):
    rows = machine.look().rows
    return min((letters.read(rows, scale) for scale in (2, 3)), key=lambda words: words.count("¿"))


def test_the_time_appears_and_life_dissolves_it(boot):
    machine, _ = start(boot, "2030-01-31T12:34:50")
    time = machine.look().rows
    assert shown(machine) == "12:34"
    machine.wait(2400)
    later = pictures_since(machine, 400)
    assert len(later) > 2 and later == [successor(time, n + 1) for n in range(len(later))]
    machine.skip(7000)
    machine.wait(700)
    assert shown(machine) == "12:35"


def test_it_is_dark_at_night(boot):
    machine, _ = start(boot, "2030-01-31T06:59:59")
    assert not cells_of(machine.look().rows)
    machine.wait(1000)
    assert shown(machine) == "O7:OO"  # in the large font a zero is an O


def test_it_shows_dashes_while_the_chip_is_missing_or_has_stopped(boot):
    assert shown(boot("pico", BESIDE_HUB75, code=CLOCK)) == "--:--"
    assert shown(start(boot, "2000-01-01T12:00:00", has_stopped=True)[0]) == "--:--"
    machine, chip = start(boot, "2030-01-31T12:34:00")
    for chip.is_loose, words in (True, "--:--"), (False, "12:34"):
        machine.wait(400)
        assert shown(machine) == words


def test_it_can_set_the_chip(boot):
    code = CLOCK.replace("SET_TO = None", "SET_TO = (2030, 1, 31, 18, 45)")
    code = code.replace("if SET_TO:", "kit.wait(1)\nif SET_TO:")  # for the chip to be attached
    machine, _ = start(boot, "2000-01-01T12:00:00", code=code, has_stopped=True)
    assert shown(machine) == "18:45"


@pytest.mark.slow
def test_it_shares_a_backpacks_bus_and_travels_along_the_time(boot):
    machine, _ = start(boot, "2030-01-31T12:34:00", {"display": "ht16k33-8x8"})
    machine.wait(10_000)
    pictures = pictures_since(machine, 0)
    first_dark = next(place for place, rows in enumerate(pictures) if not cells_of(rows))
    assert letters.read_scrolling(pictures[first_dark:]).startswith("12:34")
