"""Whatever would hide or break our files is set aside or named, so that the game starts."""

import pytest

import oracle
from flash_helpers import compiled_driver, files_in, fill
from ledlife_sim import Machine
from ledlife_sim.board.firmware import driver_source
from ledlife_tools.flashing.stamps import stamp

pytestmark = pytest.mark.slow

DRIVER = "lib/adafruit_ht16k33/"
SOURCE = driver_source("adafruit_ht16k33")[DRIVER + "ht16k33.py"]


def assert_it_plays(drive):
    with Machine("pico", {"seed": 7}, drive=drive) as machine:
        first = list(machine.look().rows)
        machine.tap("A")
        assert list(machine.look().rows) == oracle.successor(first) != first


@pytest.mark.parametrize(
    ("path", "backup"),
    [
        ("ledlife/notes.txt", "ledlife-backup1/notes.txt"),
        ("LedLife/notes.txt", "LedLife-backup1/notes.txt"),
        ("ledlife.py", "ledlife-backup1.py"),
        ("ledlife.mpy", "ledlife-backup1.mpy"),
        ("adafruit_ht16k33/segments.py", "adafruit_ht16k33-backup1/segments.py"),
        ("adafruit_ht16k33.py", "adafruit_ht16k33-backup1.py"),
        ("lib/ledlife/engine/notes.txt", "lib/ledlife/engine-backup1/notes.txt"),
        ("array.py", "array-backup1.py"),
    ],
)
def test_what_would_be_imported_first_is_set_aside(flash, drive, path, backup):
    fill(drive, {path: b"1/0"})
    assert "would hide" in flash()
    assert files_in(drive)[backup] == b"1/0" and path not in files_in(drive)
    assert_it_plays(drive)
    assert "up to date" in flash()


@pytest.mark.parametrize("theirs", [{}, {"notes.txt": b"1"}])
def test_a_package_of_ours_that_has_become_a_module_is_cleared_away(flash, drive, theirs):
    flash()
    ours = files_in(drive)
    fill(drive / "lib/ledlife/engine", {"__init__.py": stamp(b"old"), **theirs})
    flash()
    assert files_in(drive) == ours | {
        f"lib/ledlife/engine-backup1/{k}": v for k, v in theirs.items()
    }
    assert_it_plays(drive)


def test_what_hides_nothing_stays(flash, drive):
    theirs = dict.fromkeys(["random.py", "lib/ledlife.py", "lib/ledlife/engine.mpy"], b"1/0")
    fill(drive, theirs)
    flash()
    assert theirs.items() <= files_in(drive).items()


@pytest.mark.parametrize("path", ["ledlife/__init__.py", "ledlife.py", "board.py", "lib/random.py"])
def test_on_a_computer_it_is_only_named(refusal, tmp_path, path):
    fill(tmp_path, {path: b"1/0"})
    line = refusal("flash", "--board=raspberry-pi", "--drive", tmp_path)
    assert path.removesuffix("/__init__.py") + " would hide" in line
    assert files_in(tmp_path) == {path: b"1/0"}


@pytest.mark.parametrize("ours_came_first", [False, True])
@pytest.mark.parametrize(
    ("name", "make"), [("ht16k33.mpy", compiled_driver), ("ht16k33.py", lambda: SOURCE)]
)
def test_the_users_copy_of_a_driver_is_backed_up_and_their_other_modules_stay(
    flash, drive, ours_came_first, name, make
):
    if ours_came_first:
        flash()
    others = {DRIVER + "segments.mpy": compiled_driver("segments")}
    fill(drive, others | {DRIVER + name: make()})
    assert "brings its own copy" in flash()
    kept = others | {DRIVER + name.replace(".", "-backup1."): make()}
    assert kept.items() <= files_in(drive).items()
    assert_it_plays(drive)
    assert "up to date" in flash()


def test_the_rest_of_the_users_library_works_on_our_copy_of_the_driver(flash, drive):
    fill(drive, driver_source("adafruit_ht16k33") | driver_source("adafruit_bus_device"))
    flash()
    program = b"""\
import board, busio, time
from adafruit_ht16k33.matrix import Matrix8x8
Matrix8x8(busio.I2C(board.GP5, board.GP4)).fill(1)
time.sleep(9)
"""
    with Machine("pico", drive=drive, files={"code.py": program}) as machine:
        machine.wait(100)
        assert len(oracle.cells_of(machine.look().rows)) == 64


@pytest.mark.parametrize("path", [DRIVER + "ht16k33.py", "lib/ledlife/engine.py"])
@pytest.mark.parametrize("size", [0, 512, -1])
def test_our_file_that_was_cut_short_is_repaired(flash, drive, path, size):
    flash()
    ours = files_in(drive)
    (drive / path).write_bytes(ours[path][:size])
    flash()
    assert files_in(drive) == ours
