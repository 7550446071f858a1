"""The simulator is as strict as a board, and keeps to itself."""

import re
import sys
import time
from importlib.metadata import distribution

import pytest

from ledlife_sim import FirmwareError
from ledlife_sim.board.boards import BOARDS
from ledlife_sim.board.serial_port import KEPT_LINES
from ledlife_sim.chips.panel import KEPT_PICTURES
from ledlife_tools.flashing.heap import LIBRARY_BYTES
from rigs import assert_runs_exact_life, boot_cleanly, every_board, printed, program

BUS = "bus = busio.I2C(board.GP5, board.GP4)\n"


@pytest.fixture
def run(boot):
    return lambda board, text, settings=None: boot(board, settings, files=program(text)).settle()


@pytest.mark.parametrize(
    ("board", "text", "error"),
    [
        ("microbit", "import json", "ImportError"),
        ("microbit", "import displayio", "ImportError"),
        ("microbit", "board.BUTTON_A", "AttributeError"),
        ("microbit", "board.I2C()", "AttributeError"),
        ("microbit", "frozenset()", "NameError"),
        ("microbit", "import os; os.getenv('LIFE_SEED')", "NotImplementedError"),
        ("pico", "import typing", "ImportError"),
        ("pico", "import ledlife_sim", "ImportError"),
        ("pico", "board.I2C()", "AttributeError"),
        ("pico", "import random; random.shuffle([])", "AttributeError"),
        ("pico", "open('/log', 'w')", "Read-only"),
        ("pico", "digitalio.DigitalInOut(board.GP14).value", "GP14 is floating"),
        ("pico", "digitalio.DigitalInOut(board.GP14).value = 1", "direction is input"),
        ("microbit", "for p in board.P5, board.BTN_A: digitalio.DigitalInOut(p)", "P5 in use"),
        ("pico", BUS + "digitalio.DigitalInOut(board.GP4)", "GP4 in use"),
        ("pico", BUS + "bus.writeto(0x70, b'')", "requires lock"),
        ("pico", BUS + "bus.try_lock(); bus.writeto(0x71, b'')", "Errno 19"),
        ("pico", "busio.SPI(board.GP18, board.GP11)", "Invalid pins"),
        ("pico", "busio.SPI(board.GP18, board.GP19).write(b'x')", "requires lock"),
        ("clue", "digitalio.DigitalInOut(board.TFT_CS)", "in use"),
        ("pico", "busio.I2C(board.GP4, board.GP5)", "Invalid pins"),
        ("pico", "busio.I2C(board.GP1, board.GP0)", "No pull up"),
        ("picoed-v1", "busio.I2C(board.I2C0_SCL, board.I2C0_SDA)", "No pull up"),
        ("raspberry-pi", "import supervisor", "ImportError"),
        ("raspberry-pi", "def f(x: Unknown): pass", "NameError"),
    ],
)
def test_what_fails_on_the_board_fails_here(run, board, text, error):
    if "Unknown" in text and sys.version_info >= (3, 14):
        text += "\nf.__annotations__"  # they are evaluated late from 3.14 on
    with pytest.raises(FirmwareError, match=error):
        run(board, text)


def test_display_ram_starts_as_garbage(run):
    text = "from adafruit_ht16k33.matrix import *\nMatrix8x8(board.STEMMA_I2C(), auto_write=False)"
    assert "#" in str(run("pico", text).look())


@pytest.mark.not_linked
def test_the_microbits_internal_bus_answers_at_0x70_and_lights_nothing(run):
    text = (
        "from adafruit_ht16k33.matrix import Matrix8x8\n"
        "Matrix8x8(busio.I2C(board.{0}SCL, board.{0}SDA)).fill(1)"
    )
    rig = {"display": "ht16k33-8x8"}
    assert "#" not in str(run("microbit", text.format(""), rig).look())
    assert "." not in str(run("microbit", text.format("INTERNAL_"), rig).look())


@pytest.mark.parametrize(
    ("board", "before", "work", "us"),
    [
        ("pico", BUS + "bus.try_lock()", "bus.writeto(0x70, bytes(17))", 1620),
        ("microbit", "", "print('x' * 98)", 8700),
        ("pico", "", "time.sleep(0.0014)", 1000),
    ],
)
def test_work_takes_the_time_that_it_takes_on_the_wire(run, board, before, work, us):
    text = f"{before}\nstart = time.monotonic_ns()\n{work}\nprint(time.monotonic_ns() - start)"
    machine = run(board, text)
    machine.wait(1)
    assert int(printed(machine)[-1]) / 1000 == pytest.approx(us, abs=5)


def test_ticks_ms_first_wraps_after_about_65_seconds(run):
    text = "import supervisor\nwhile supervisor.ticks_ms() > 1000: time.sleep(0.1)\nprint('wrap')"
    machine = run("pico", text)
    machine.wait(70_000)
    assert 65_000 < machine.read_serial()[0].ms < 66_000


def test_the_microbit_drops_input_past_64_bytes_and_ignores_ctrl_c(run):
    text = "import supervisor\nfor _ in 1, 2: time.sleep(1)\n"
    machine = run("microbit", text + "print(supervisor.runtime.serial_bytes_available)")
    machine.type("\x03" * 100)
    machine.wait(2001)
    assert printed(machine) == ["64"] and machine.running


@pytest.mark.parametrize(
    ("settings", "emulated"),
    # The second is without its world, and with the brush that takes least.
    [({}, 101_100 + LIBRARY_BYTES), ({"display": "hub75", "panel": "128x64"}, 46_000)],
)
def test_a_picos_heap_is_near_what_circuitpython_leaves(boot, settings, emulated):
    machine = boot("pico", settings)
    free = machine.board.free_heap - machine.setup.model.driver_bytes(machine.setup)
    assert free - machine.panel.heap_held == pytest.approx(emulated, abs=2000)


@pytest.mark.slow
def test_a_pico_has_room_to_play_on_the_largest_panel(boot):
    settings = {"display": "hub75", "panel": "128x64", "palette": "fire", "seed": 7, "autorun": 1}
    settings["milliamps"] = 4000
    assert_runs_exact_life(boot_cleanly(boot, "pico", settings))
    with_trail = boot_cleanly(boot, "pico", settings | {"trail": 3})
    first = with_trail.look()
    with_trail.wait(700)
    assert (first.width, first.height) == (128, 64) and with_trail.look().rows != first.rows


def test_a_scanned_matrix_goes_dark_when_the_program_stops(boot):
    machine = boot("microbit", {"seed": 7})
    machine.send("\x03")
    assert "#" not in str(machine.look())


@pytest.mark.slow
def test_history_is_bounded(run, boot):
    chatty = run("pico", f"for n in range({KEPT_LINES} + 50): print(n)")
    chatty.wait(1000)
    assert printed(chatty) == [str(n + 50) for n in range(KEPT_LINES)]
    busy = boot("bpi-bit", {"autorun": 1, "speed": 60, "seed": 1})
    busy.wait(120_000)
    assert len(busy.history()) == KEPT_PICTURES < busy.panel.frames_sent


def test_machines_share_nothing_and_leave_nothing_behind(boot):
    modules, clock = dict(sys.modules), dict(vars(time))
    first, second = boot("pico", {"seed": 7}), boot("pico", {"seed": 7})
    soup = second.look()
    first.tap("A")
    first.send("rule B2/S")
    assert (second.look(), second.ms) == (soup, 0)
    assert dict(sys.modules) == modules and dict(vars(time)) == clock
    assert not {"board", "busio", "digitalio", "supervisor"} & set(modules)


def test_blinkas_own_classes_run_on_the_fake_pins(run):
    """The contract with Blinka: if a new version moves its seam, this says so."""
    text = (
        "for method in digitalio.DigitalInOut.switch_to_input, busio.I2C.writeto:\n"
        "    print(method.__code__.co_filename)\n"
        "button = digitalio.DigitalInOut(board.GP14)\n"
        "button.switch_to_input(digitalio.Pull.UP)\n"
        f"{BUS}bus.try_lock(); print(button.value, bus.scan())"
    )
    blinka = distribution("adafruit-blinka")
    files = [str(blinka.locate_file(name)) for name in ("digitalio.py", "busio.py")]
    assert printed(run("pico", text)) == [*files, "True [112]"]


@every_board
def test_pins_functions_and_modules_are_those_of_the_real_board(board):
    board = BOARDS[board]
    if board.is_linux:
        path = "adafruit_blinka/board/raspberrypi/raspi_40pin.py"
        text = distribution("adafruit-blinka").locate_file(path).read_text()
        named = dict(re.findall(r"^(\w+) = pin\.(\w+)", text, re.MULTILINE))
        assert board.pins == named | {"SDA": "D2", "SCL": "D3"}
        return
    path = f"board_definitions/{board.board_id}/__init__.pyi"
    stub = distribution("circuitpython-stubs").locate_file(path).read_text(encoding="utf-8")
    assert board.pins == dict(
        re.findall(r"^([A-Z]\w*): microcontroller.Pin +# (\w+)", stub, re.MULTILINE)
    )
    second_bus = ["STEMMA_I2C"] if "SCL1" in board.pins else []  # in pins.c, but in no stub
    assert set(board.bus_functions) == {*re.findall(r"def (\w*I2C)\(", stub), *second_bus}
    included = set(re.search(r"Included modules: (.*)", stub)[1].split(", "))
    assert board.modules - included == {"gc", "micropython", "__future__"}  # which no stub lists
    assert not (BOARDS["pico"].modules - board.modules) & included
