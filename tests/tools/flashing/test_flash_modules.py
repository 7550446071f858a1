"""`flash --code` brings what a program imports: its own modules, and Adafruit's libraries."""

import pytest

from flash_helpers import circuitpy, files_in, fill
from ledlife_sim import Machine
from ledlife_sim.board.drive import Drive
from ledlife_tools.build.bytecode import compile_module
from ledlife_tools.flashing.request import Request
from ledlife_tools.flashing.stamps import is_stamped

pytestmark = pytest.mark.slow

PROJECT = {
    "show.py": b"import shapes\nfrom Art.inks import red\nimport tools\n"
    b"print(shapes.A, red, tools.B)\n",
    "shapes.py": b"from ledlife.engine import create_world\nA = 1\n",
    "Art/__init__.py": b"",
    "Art/inks.py": b"from .deep.mix import red\n",
    "Art/deep/__init__.py": b"",
    "Art/deep/mix.py": b"red = 2\n",
    "lib/tools.py": b"B = 3\n",
}
MODULES = {path: text for path, text in PROJECT.items() if path != "show.py"}
# Libraries as pip would have them: one imports the other, and a third is for annotations only.
INSTALLED = {
    "adafruit_lamp": {
        "lib/adafruit_lamp/__init__.py": b"",
        "lib/adafruit_lamp/warm.py": b'# SPDX-License-Identifier: MIT\n"""Warm."""\n'
        b"from adafruit_wick import LENGTH\n"
        b"try:\n    from typing import Any\n    import adafruit_hints\n"
        b"except ImportError:\n    pass\n",
        "lib/adafruit_lamp/cold.py": b"LENGTH = 0\n",
    },
    "adafruit_wick": {"lib/adafruit_wick.py": b"LENGTH = 4\n"},
    "adafruit_hints": {"lib/adafruit_hints.py": b"1\n"},
}
LAMP = b"from adafruit_lamp import warm\nprint(warm.LENGTH)\n"


@pytest.fixture
def project(tmp_path):
    return lambda files: fill(tmp_path / "project", files) / "show.py"


@pytest.fixture
def pip(monkeypatch):
    def library_drive(name, ignores_case):
        return Drive(INSTALLED.get(name, {}), None, ignores_case)

    monkeypatch.setattr("ledlife_sim.sources.library_drive", library_drive)


def printed(drive, board="pico"):
    with Machine(board, drive=drive) as machine:
        machine.wait(100)
        return [line.text for line in machine.read_serial()]


def libraries(drive):
    names = ("lamp", "wick", "hints")
    return {path: text for path, text in files_in(drive).items() if any(n in path for n in names)}


@pytest.mark.parametrize("board", ["pico", "microbit", "raspberry-pi"])
def test_the_modules_that_it_imports_come_along_and_no_others(ledlife, project, tmp_path, board):
    drive, program = tmp_path / "drive", project(PROJECT | {"unused.py": b"1", "lib/idle.py": b"1"})
    flags = "flash", "--board", board, "--drive", drive, "--code", program
    assert ledlife(*flags).err == ""
    files = files_in(drive)
    assert MODULES.items() <= files.items() and not {"unused.py", "lib/idle.py"} & files.keys()
    assert printed(drive, board) == ["1 2 3"]
    assert "up to date" in ledlife(*flags).out


def test_whatever_a_module_replaces_or_would_be_hidden_by_is_kept(flash, project, drive):
    theirs = {
        "shapes.py": b"A = 'old'",
        "art/deep/MIX.py": b"red = 'old'",
        "tools.py": b"B = 'old'",
        "shapes/notes.txt": b"a folder comes first",
    }
    fill(drive, theirs)
    assert flash("--code", project(PROJECT)).count("Your ") == len(theirs)
    assert printed(drive) == ["1 2 3"]
    assert set(theirs.values()) <= set(files_in(drive).values())


def test_a_compiled_library_beside_it_brings_its_package_and_what_it_names(ledlife, project, drive):
    sources = {
        "fonts/__init__": b"",
        "fonts/big": b"import glyphs.a",
        "fonts/small": b"",
        "idle": b"",
    }
    sources |= {"glyphs/__init__": b"", "glyphs/a": b"import dots", "dots": b""}
    files = {f"lib/{name}.mpy": compile_module("a.py", text) for name, text in sources.items()}
    ledlife("flash", "--drive", drive, "--code", project(files | {"show.py": b"import fonts.big"}))
    assert files.keys() - files_in(drive).keys() == {"lib/idle.mpy"}


def test_a_program_that_uses_nothing_of_ours_gets_no_advice_on_our_display(flash, project):
    out = flash("--code", project({"show.py": b"print(1)"}))
    assert "wire" not in out.lower() and "ledlife setup" not in out
    assert "SDA to" in flash("--code", project({"show.py": b"import ledlife.kit"}))


def test_what_the_board_lacks_is_named_with_its_file_and_line(ledlife, project, drive):
    files = {"show.py": b"import shapes\n", "shapes.py": b"def f():\n    return 'a'.rjust(3)\n"}
    (warning,) = ledlife("flash", "--drive", drive, "--code", project(files)).err.splitlines()
    assert "shapes.py, line 2" in warning and "rjust" in warning


def test_libraries_come_from_pip_with_what_they_import(flash, project, drive, pip):
    flash("--code", project({"show.py": LAMP}))
    lamp = {"lib/adafruit_lamp/__init__.py", "lib/adafruit_lamp/warm.py"}
    assert libraries(drive).keys() == {*lamp, "lib/adafruit_wick.py"}
    assert printed(drive) == ["4"]
    flash("--code", project({"show.py": LAMP.replace(b"warm", b"cold")}))
    assert printed(drive) == ["0"]


def test_a_real_driver_comes_whole_beside_the_games_part_of_it(flash, project, drive):
    flash("--code", project({"show.py": b"from adafruit_ht16k33.matrix import Matrix8x8\n"}))
    assert {"matrix.py", "ht16k33.py"} <= {p.name for p in drive.glob("lib/adafruit_ht16k33/*")}
    assert not list(drive.rglob("*backup*"))


@pytest.mark.parametrize(
    "theirs",
    [
        {"lib/adafruit_lamp/__init__.py": b"", "lib/adafruit_lamp/warm.mpy": b"C\x06"},
        {"lib/adafruit_lamp/__init__.py": b"", "lib/adafruit_lamp/warm.py": b"LENGTH = 9"},
        {"lib/adafruit_lamp.py": b"warm = 1"},
        {"adafruit_lamp/__init__.py": b"", "adafruit_lamp/warm.py": b"LENGTH = 9"},
    ],
)
def test_the_boards_own_copy_of_a_library_is_left_alone(ledlife, project, drive, pip, theirs):
    fill(drive, theirs)
    assert ledlife("flash", "--drive", drive, "--code", project({"show.py": LAMP})).status == 0
    assert {path: text for path, text in libraries(drive).items() if "lamp" in path} == theirs


def test_a_library_that_is_nowhere_is_named_with_its_command(ledlife, project, drive):
    flags = "flash", "--drive", drive, "--code", project({"show.py": b"import adafruit_no_such\n"})
    assert "`pip install adafruit-circuitpython-no-such`" in ledlife(*flags).err
    fill(drive, {"lib/adafruit_no_such.py": b"A = 1"})
    assert ledlife(*flags).err == ""


def test_a_microbit_gets_them_compiled_and_loses_them_with_the_program(flash, project, drive, pip):
    files = Request({}, [], code=LAMP).files("microbit_v2", compiled=True)
    warm = files["lib/adafruit_lamp/warm.mpy"]
    assert is_stamped(warm) and b"SPDX-License" in warm and b"Warm." not in warm
    circuitpy(drive, {"lib/mine.py": b"1"}, "microbit_v2")
    flash("--code", project({"show.py": LAMP}))
    assert printed(drive, "microbit") == ["4"]
    flash()
    assert not libraries(drive) and (drive / "lib/mine.py").exists()


REMOUNT = b"import storage\nstorage.remount('/', False)\n"
LOGGER = b"open('/log.txt', 'a').write('1')\nprint('logged')\n"


def test_a_program_keeps_the_boards_own_boot_py(ledlife, project, drive):
    fill(drive, {"boot.py": REMOUNT})
    assert ledlife("flash", "--drive", drive, "--code", project({"show.py": LOGGER})).err == ""
    assert (drive / "boot.py").read_bytes() == REMOUNT and printed(drive) == ["logged"]


@pytest.mark.parametrize(("name", "is_copied"), [("code.py", True), ("show.py", False)])
def test_only_a_code_py_brings_the_boot_py_beside_it(ledlife, project, drive, name, is_copied):
    fill(drive, {"boot.py": b"'theirs'"})
    program = project({name: LOGGER, "boot.py": b"import disk", "disk.py": REMOUNT})
    ledlife("flash", "--drive", drive, "--code", program.with_name(name))
    assert (files_in(drive).get("disk.py") == REMOUNT) == is_copied
    assert (files_in(drive)["boot.py"] == b"import disk") == is_copied
    assert b"'theirs'" in files_in(drive).values()


def test_a_microbits_bluetooth_stays_off_with_a_boot_py_of_ones_own(flash, project, drive):
    circuitpy(drive, board_id="microbit_v2")
    flash("--code", project({"code.py": b"1", "boot.py": b"x = 1"}).with_name("code.py"))
    boot = (drive / "boot.py").read_bytes()
    assert boot.startswith(b"x = 1\n") and b"ble_workflow = False" in boot


def test_settings_and_data_that_stay_behind_are_named(ledlife, project, drive):
    data = {"words.txt": b"a", "settings.toml": b'GREETING = "hi"\n'}
    program = project({"code.py": b"open('/words.txt')", **data}).with_name("code.py")
    out = ledlife("flash", "--drive", drive, "--code", program).out
    assert "words.txt is not copied" in out and "its GREETING into" in out
    fill(drive, data)
    assert "not copied" not in ledlife("flash", "--drive", drive, "--code", program).out


def test_a_program_that_uses_nothing_of_ours_keeps_its_own_driver(ledlife, project, drive):
    theirs = {f"lib/adafruit_ht16k33/{name}.mpy": b"C\x06" for name in ("ht16k33", "matrix")}
    fill(drive, theirs := theirs | {"lib/adafruit_ht16k33/__init__.py": b""})
    program = project({"show.py": b"import adafruit_ht16k33.matrix"})
    assert ledlife("flash", "--drive", drive, "--code", program).status == 0
    assert {path: text for path, text in files_in(drive).items() if "33/" in path} == theirs
