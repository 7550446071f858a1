"""Whatever would hide or break our files is set aside or named, so that the game starts."""

import re

import pytest

import oracle
from flash_helpers import compiled_driver, files_in, fill
from ledlife_sim import Machine
from ledlife_sim.board.firmware import driver_source
from ledlife_tools.flashing.libraries import can_serve
from ledlife_tools.flashing.stamps import stamp

pytestmark = pytest.mark.slow

DRIVER = "lib/adafruit_ht16k33/"
SOURCE = driver_source("adafruit_ht16k33")[DRIVER + "ht16k33.py"]


def with_one_address(source):
    old, count = re.subn(rb"isinstance\(address, \(tuple, list\)\)", b"False", source)
    assert count == 1
    return old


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
def test_a_compiled_driver_is_neither_touched_nor_hidden(flash, drive, ours_came_first):
    if ours_came_first:
        flash()
    theirs = {f"{DRIVER}{name}.mpy": compiled_driver(name) for name in ("ht16k33", "segments")}
    fill(drive, theirs)
    assert "ht16k33.mpy stays" in flash()
    assert {k: v for k, v in files_in(drive).items() if DRIVER in k and v} == theirs


def test_a_computer_keeps_the_users_sound_driver_too(ledlife, tmp_path):
    fill(tmp_path, {DRIVER + "ht16k33.py": SOURCE, DRIVER + "__init__.py": b"# mine"})
    assert "ht16k33.py stays" in ledlife("flash", "--board=raspberry-pi", "--drive", tmp_path).out


def test_a_sound_driver_in_the_root_serves_from_there(flash, drive):
    fill(drive, {"adafruit_ht16k33/ht16k33.py": SOURCE})
    assert "adafruit_ht16k33/ht16k33.py stays" in flash()
    assert_it_plays(drive)


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("ht16k33.mpy", lambda: b"C\x05" + compiled_driver()[2:]),
        ("ht16k33.mpy", lambda: b"M" + compiled_driver()[1:]),
        ("ht16k33.mpy", lambda: compiled_driver(edit=with_one_address)),
        ("ht16k33.mpy", lambda: compiled_driver()[:1024]),
        ("ht16k33.py", lambda: with_one_address(SOURCE)),
        ("ht16k33.py", lambda: SOURCE[: SOURCE.index(b"    def show")]),
        ("ht16k33.py", lambda: SOURCE[:512] + b"\xff" * 512),
        ("__init__.mpy", lambda: b"C\x05\x02\x1f"),
    ],
)
def test_a_driver_that_cannot_serve_is_backed_up_and_replaced(flash, drive, name, make):
    fill(drive, {DRIVER + name: make()})
    assert "damaged or too old" in flash()
    assert files_in(drive)[DRIVER + name.replace(".", "-backup1.")] == make()
    assert_it_plays(drive)
    assert "up to date" in flash()


def test_no_part_of_a_compiled_driver_passes_for_the_whole():
    whole = compiled_driver()
    sizes = [size for size in range(len(whole) + 1) if can_serve("ht16k33.mpy", whole[:size])]
    assert sizes == [len(whole)]


@pytest.mark.parametrize("path", [DRIVER + "ht16k33.py", "lib/ledlife/engine.py"])
@pytest.mark.parametrize("size", [0, 512, -1])
def test_our_file_that_was_cut_short_is_repaired(flash, drive, path, size):
    flash()
    ours = files_in(drive)
    (drive / path).write_bytes(ours[path][:size])
    flash()
    assert files_in(drive) == ours
