"""A flashed folder runs under the real Blinka, in a terminal, as the printed steps have it."""

import os
import select
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

PINLESS = Path(__file__).parents[2] / "support" / "pinless_pi"


@pytest.fixture
def start(ledlife, tmp_path):
    """Flash and start the game. Return a function that types, and reads up to some words."""
    terminal, console = os.openpty()
    games = []

    def talk(typed, awaited):
        os.write(terminal, typed.encode())
        heard = ""
        while awaited not in heard:
            assert select.select([terminal], [], [], 30)[0], heard
            heard += os.read(terminal, 4096).decode()
        return heard

    def run(*flags):
        ledlife("flash", "--board=raspberry-pi", "--drive", tmp_path, "--pattern=blinker", *flags)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), console)
        environment = os.environ | {"PYTHONPATH": str(PINLESS)}
        command = [sys.executable, "code.py"]
        games.append(subprocess.Popen(command, cwd=tmp_path, env=environment, **streams))
        return talk

    yield run
    for game in games:
        game.kill()
        game.wait()
    os.close(terminal)
    os.close(console)


def test_the_game_starts_with_no_question_and_lights_the_backpack(start, tmp_path):
    (tmp_path / "i2c-1").touch()
    (tmp_path / "ledlife").mkdir()  # such as a clone, which Python passes over
    talk = start()
    assert talk("", "pattern blinker").strip() == "pattern blinker"
    talk("step\nstatus\n", "population")
    frames = {int(line, 16) for line in (tmp_path / "i2c-1").read_text().split()} - {0}
    assert [frame.bit_count() for frame in frames] == [3, 3]


def test_with_i2c_off_it_says_so_and_starts_when_that_is_on(start, tmp_path):
    talk = start()
    assert talk("", "Waiting").startswith("I2C is off: turn it on in raspi-config")
    (tmp_path / "i2c-1").touch()
    assert "I2C" not in talk("", "pattern blinker")


def test_with_spi_off_it_says_so(start):
    talk = start("--set=display=max7219")
    assert talk("", "Waiting").startswith("SPI is off: turn it on in raspi-config")
