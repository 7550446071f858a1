"""What only a micro:bit needs: its patterns as plain RLE, and a setting against Bluetooth."""

import errno
import itertools
import tomllib
from codecs import BOM_UTF8

import pytest

import oracle
from flash_helpers import GLIDER, boot_out, files_in, fill
from ledlife_sim import Machine
from ledlife_sim.board.settings_file import read_values
from ledlife_tools.flashing.bluetooth import without_bluetooth
from ledlife_tools.flashing.folder import Folder
from ledlife_tools.flashing.stamps import stamp
from ledlife_tools.flashing.store import Space

CORNER, CORNER_RLE = b"!Name: corner\nOO\nO.\n", b"x = 2, y = 2, rule = B3/S23\n2o$o!\n"
BAR, BAR_RLE = b"#Life 1.06\n0 0\n1 0\n", b"x = 2, y = 1, rule = B3/S23\n2o!\n"
OLD_CODE = {
    path: stamp(b"raise SystemExit")
    for path in ("code.py", "lib/ledlife/game.py", "lib/ledlife/patterns/reader.mpy")
}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "microbit"


@pytest.fixture
def flash(ledlife, folder):
    return lambda *flags: ledlife("flash", "--board=microbit", "--drive", folder, *flags)


@pytest.fixture
def tiny_release(monkeypatch):
    """Three small files stand for the firmware, for speed."""
    release = dict.fromkeys(["code.py", "boot.py", "lib/ledlife/main.py"], b"new")
    monkeypatch.setattr("ledlife_tools.flashing.request.bundle", lambda *_, **__: release)
    monkeypatch.setattr("ledlife_tools.flashing.request.power_advice", lambda *_: "")


def patterns_in(folder):
    files = files_in(folder).items()
    return {path: text for path, text in files if path.startswith(("patterns/", "originals/"))}


@pytest.mark.slow
def test_an_upgraded_board_shows_its_old_pattern_and_says_nothing_else(flash, folder):
    settings = {"settings.toml": b'LIFE_PATTERN = "Corner.cells"\n'}
    fill(folder, OLD_CODE | settings | {"patterns/Corner.cells": CORNER})
    result = flash()
    assert "The original is originals/Corner.cells" in result.out
    assert "settings.toml" not in result.out + result.err
    with Machine("microbit", drive=folder) as machine:
        assert oracle.cells_of(machine.look().rows) == {(1, 1), (2, 1), (1, 2)}
        assert [line.text for line in machine.read_serial()] == ["pattern Corner.cells"]


@pytest.mark.usefixtures("tiny_release")
class TestConverting:
    def test_only_what_needs_it_is_converted_and_only_once(self, flash, folder):
        others = {"patterns/a.rle": GLIDER, "patterns/notes.txt": b"<html>", "patterns/._b": BAR}
        fill(folder, others | {"patterns/b.cells": CORNER})
        assert "notes.txt stays as it is" in flash().out
        assert "up to date" in flash().out
        converted = {"patterns/b.cells": CORNER_RLE, "originals/b.cells": CORNER}
        assert patterns_in(folder) == others | converted

    def test_other_boards_keep_their_files(self, ledlife, folder):
        fill(folder, {"patterns/b.cells": CORNER})
        assert ledlife("flash", "--board=pico", "--drive", folder).status == 0
        assert patterns_in(folder) == {"patterns/b.cells": CORNER}

    def test_an_earlier_original_is_not_written_over(self, flash, folder):
        fill(folder, {"patterns/b.cells": CORNER, "Originals/B.cells": b"mine"})
        flash()
        assert files_in(folder / "Originals") == {"B.cells": b"mine", "B-backup1.cells": CORNER}

    def test_the_same_file_given_again_makes_no_backup(self, flash, folder, tmp_path):
        fill(tmp_path, {"b.cells": CORNER, "microbit/patterns/b.cells": CORNER})
        flash("--pattern", tmp_path / "b.cells")
        assert patterns_in(folder) == {"patterns/b.cells": CORNER_RLE, "originals/b.cells": CORNER}

    def test_a_file_that_becomes_a_backup_is_converted_too(self, flash, folder, tmp_path):
        fill(tmp_path, {"b.cells": BAR, "microbit/patterns/b.cells": CORNER})
        flash("--pattern", tmp_path / "b.cells")
        assert patterns_in(folder) == {
            "patterns/b.cells": BAR_RLE,
            "patterns/b-backup1.cells": CORNER_RLE,
            "originals/b.cells": CORNER,
        }

    def test_with_no_room_for_the_originals_nothing_changes(self, flash, folder, monkeypatch):
        before = files_in(fill(folder, {"patterns/b.cells": b"!" * 5000 + b"\n" + CORNER}))
        monkeypatch.setattr(Folder, "space", lambda self: Space(5120, 512))
        assert "with the originals" in flash().err and files_in(folder) == before

    def test_the_room_that_each_conversion_frees_serves_the_next(self, flash, folder, monkeypatch):
        fill(folder, {f"patterns/{n}.cells": b"!%d" % n * 2500 + b"\n" + CORNER for n in range(4)})
        monkeypatch.setattr(Folder, "space", lambda self: Space(10_240, 512))
        assert flash().err == ""

    def test_a_flash_cut_off_at_any_step_loses_nothing(self, ledlife, tmp_path, monkeypatch):
        start = OLD_CODE | {"patterns/a.cells": CORNER, "patterns/b.lif": BAR}

        def flash(drive):
            return ledlife("flash", "--board=microbit", "--drive", drive).status

        def fail_after(steps, method):
            def step(*arguments):
                if next(steps) <= 0:
                    raise OSError(errno.EIO, "Input/output error")
                return method(*arguments)

            return step

        flash(fill(tmp_path / "whole", start))
        for last_step in itertools.count():
            drive, steps = fill(tmp_path / str(last_step), start), itertools.count(last_step, -1)
            with monkeypatch.context() as patch:
                for name in ("write", "rename", "remove", "make_folder"):
                    patch.setattr(Folder, name, fail_after(steps, getattr(Folder, name)))
                if flash(drive) == 0:
                    break
            assert {CORNER, BAR} <= set(patterns_in(drive).values())
            assert flash(drive) == 0
            assert files_in(drive) == files_in(tmp_path / "whole")
        assert last_step > 16


@pytest.mark.parametrize("files", [{}, {"boot_out.txt": boot_out("microbit_v2")}])
def test_a_folder_is_said_to_be_only_a_trial(flash, folder, tiny_release, files):
    fill(folder, files)
    out = flash().out
    assert "only for the simulator" in out and "ledlife sim --board microbit" in out
    assert "restarts" not in out


@pytest.mark.parametrize(("board", "is_set"), [("microbit", True), ("clue", False)])
def test_only_a_microbit_gets_the_bluetooth_setting(ledlife, folder, tiny_release, board, is_set):
    ledlife("flash", "--board", board, "--drive", folder, "--set=seed=1")
    keys = tomllib.loads((folder / "settings.toml").read_text())
    assert keys == {"LIFE_SEED": 1} | ({"CIRCUITPY_BLE_WORKFLOW": False} if is_set else {})


@pytest.mark.parametrize(
    "toml",
    [
        b"",
        b"LIFE_SEED = 1\r\n[table]\r\nx = 1",
        b"# CIRCUITPY_BLE_WORKFLOW = true\n",
        BOM_UTF8 + b"LIFE_SEED = 1",
    ],
)
def test_the_bluetooth_setting_goes_in_once_and_all_else_stays(toml):
    edited = without_bluetooth(toml)
    before, after = (tomllib.loads(text.decode("utf-8-sig")) for text in (toml, edited))
    assert after == before | {"CIRCUITPY_BLE_WORKFLOW": False}
    assert b"CIRCUITPY_BLE_WORKFLOW = false" in edited.splitlines()
    assert read_values(edited) == read_values(toml) and without_bluetooth(edited) == edited


@pytest.mark.parametrize(
    "toml",
    [
        b"CIRCUITPY_BLE_WORKFLOW=true",
        b'A = 1\n  "CIRCUITPY_BLE_WORKFLOW" = 1\n',
        BOM_UTF8 + b"CIRCUITPY_BLE_WORKFLOW = true",
        "A = 1".encode("utf-16"),
    ],
)
def test_the_users_own_value_and_a_file_that_is_not_utf8_stay(toml):
    assert without_bluetooth(toml) == toml
