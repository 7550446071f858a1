"""Flashing a drive loses nothing, and a refusal changes nothing."""

import errno
import itertools
import os
import sys
import tomllib
from pathlib import Path

import pytest

from flash_helpers import GLIDER, boot_out, circuitpy, files_in, fill
from ledlife_tools.flashing.folder import Folder
from ledlife_tools.flashing.plan import UNFINISHED
from ledlife_tools.flashing.stamps import stamp
from ledlife_tools.flashing.store import Space

pytestmark = pytest.mark.slow

DRIVER = "lib/adafruit_ht16k33/"
THEIRS = {
    "main.py": b"print('main')",
    "lib/neopixel.mpy": b"C\x06",
    "lib/ledlife/displays/mine.py": b"print('my display')",
    "patterns/mine.rle": GLIDER,
    "settings.toml": b'# wifi\nCIRCUITPY_WIFI_SSID = "home"\n',
}


def test_it_says_what_it_did_and_what_to_do_next(flash):
    out = flash()
    assert "Raspberry Pi Pico" in out and "read them back" in out and "Press A" in out


def test_other_files_stay_as_they_are(flash, drive):
    fill(drive, THEIRS)
    flash()
    assert THEIRS.items() <= files_in(drive).items()


def test_a_second_flash_touches_nothing(flash, drive):
    flash("--set", "seed=3")
    before = {path: path.stat().st_mtime_ns for path in drive.rglob("*")}
    assert "up to date" in flash("--set", "seed=3")
    assert {path: path.stat().st_mtime_ns for path in drive.rglob("*")} == before


@pytest.mark.parametrize("name", ["code.py", "boot.py", "code.txt", "CODE.PY"])
def test_each_program_of_the_users_gets_a_backup_of_its_own(flash, drive, name):
    stem, suffix = name.split(".")
    for number in (1, 2):
        for path in drive.glob("code.py"):
            path.unlink()
        (drive / name).write_bytes(b"print(%d)" % number)
        assert f"{stem}-backup{number}.{suffix}" in flash()
    flash()
    backups = {path.name: path.read_bytes() for path in drive.glob("*backup*")}
    assert backups == {f"{stem}-backup{n}.{suffix}": b"print(%d)" % n for n in (1, 2)}
    assert not (drive / "code.txt").exists()


@pytest.mark.parametrize("path", ["code.py", "lib/ledlife/engine.py"])
@pytest.mark.parametrize("edit", [lambda code: code + b"\nx=1", lambda code: b"x=1\n" + code])
def test_an_edit_to_our_file_is_backed_up(flash, drive, path, edit):
    flash()
    ours = files_in(drive)
    (drive / path).write_bytes(edit(ours[path]))
    flash()
    assert files_in(drive) == ours | {path.replace(".py", "-backup1.py"): edit(ours[path])}


def test_an_older_release_is_replaced_and_leaves_nothing_behind(flash, drive):
    flash()
    ours = files_in(drive)
    old = ["code.py", "lib/ledlife/engine.py", "lib/ledlife/gone/module.py", DRIVER + "matrix.py"]
    fill(drive, dict.fromkeys(old, stamp(b"version=0")) | {"lib/ledlife/gone/__init__.py": b""})
    flash()
    assert files_in(drive) == ours
    assert not (drive / "lib/ledlife/gone").exists()


def test_drivers_go_when_the_backpack_does(ledlife, tmp_path):
    for folder, display in [("a", "ht16k33-8x8"), ("a", "scanned"), ("b", "scanned")]:
        ledlife(
            "flash", "--board=microbit", "--drive", tmp_path / folder, f"--set=display={display}"
        )
        assert (tmp_path / folder / DRIVER).exists() == (display != "scanned")
    assert files_in(tmp_path / "a") == files_in(tmp_path / "b")


def test_settings_change_and_all_around_them_stays(flash, drive):
    rest = b'# mine\r\nKEY = "caf\xc3\xa9"\r\nLIFE_SEED = %s # lucky\r\n[other]\r\nx = 1'
    (drive / "settings.toml").write_bytes(rest % b"5")
    flash("--set", "seed=6", "--set", "edges=dead")
    content = (drive / "settings.toml").read_bytes()
    assert content.endswith(rest % b"6")
    assert tomllib.loads(content.decode())["LIFE_EDGES"] == "dead"


def test_a_bad_setting_on_the_board_is_pointed_out(flash, drive):
    (drive / "settings.toml").write_bytes(b"LIFE_ROTATION = 45\nLIFE_PATTERN = 'gone.rle'")
    out = flash()
    assert "LIFE_ROTATION is ignored" in out and "'gone.rle' is not on the board" in out


def test_settings_in_utf16_are_not_spoilt(refused, drive):
    (drive / "settings.toml").write_bytes("A = 1".encode("utf-16"))
    assert "UTF-16" in refused("--set", "seed=1")


def test_a_cable_pulled_at_any_step_leaves_a_board_that_the_next_flash_repairs(
    ledlife, tmp_path, monkeypatch
):
    flags = ["--set", "seed=1"]
    paths = ["code.py", "boot.py", "lib/ledlife/engine.py", "lib/ledlife/new/module.py"]
    release = dict.fromkeys(paths, b"new") | {"lib/ledlife/__init__.py": b""}  # small, for speed
    monkeypatch.setattr("ledlife_tools.flashing.request.bundle", lambda *_, **__: release)
    old_release = {"lib/ledlife/engine.py": stamp(b"old"), "lib/ledlife/gone.py": stamp(b"old")}
    start = THEIRS | old_release | {"code.py": stamp(b"old"), "boot.py": b"mine"}
    ledlife("flash", "--drive", circuitpy(tmp_path / "whole", start), *flags)
    whole = files_in(tmp_path / "whole")

    def pull_during(method, steps):
        def step(self, path, *arguments):
            if next(steps) > 0:
                return method(self, path, *arguments)
            if method.__name__ == "write":
                method(self, path, arguments[0][: len(arguments[0]) // 2], arguments[1])
            raise OSError(errno.EIO, "Input/output error")

        return step

    for last_step in itertools.count():
        drive = circuitpy(tmp_path / str(last_step), start)
        before, steps = files_in(drive), itertools.count(last_step, -1)
        with monkeypatch.context() as patch:
            for name in ("write", "rename", "remove", "make_folder"):
                patch.setattr(Folder, name, pull_during(getattr(Folder, name), steps))
            result = ledlife("flash", "--drive", drive, *flags)
        if result.status == 0:
            break
        assert "flash again" in result.err
        left = files_in(drive)
        libraries = {k: v for k, v in left.items() if k.startswith("lib/")}
        is_old = left["code.py"] == before["code.py"] and libraries.items() <= before.items()
        assert is_old or left["code.py"] == UNFINISHED or whole.items() <= left.items()
        assert ledlife("flash", "--drive", drive, *flags).status == 0
        assert files_in(drive) == whole
    assert last_step > 2 * len(release)


def test_a_file_that_reads_back_wrong_never_gets_its_name(refused, drive, flash, monkeypatch):
    flash("--set", "seed=1")
    write = Folder.write
    monkeypatch.setattr(Folder, "write", lambda self, path, _, tell: write(self, path, b"?", tell))
    assert "settings.toml read back wrong" in refused("--set", "seed=2")


def test_a_full_drive_is_refused_before_any_change(refused, drive, monkeypatch):
    fill(drive, {"code.py": b"mine"})
    monkeypatch.setattr(Folder, "space", lambda self: Space(20_480, 512))
    assert "too full" in refused()


@pytest.mark.parametrize("number", [errno.EROFS, errno.EACCES])
def test_a_read_only_drive_is_refused(refused, drive, monkeypatch, number):
    def fail(*arguments):
        raise OSError(number, os.strerror(number))

    fill(drive, {"code.py": b"mine"})
    monkeypatch.setattr(Path, "replace", fail)
    assert "read-only" in refused()


@pytest.mark.parametrize("path", ["lib", "lib/ledlife", "code.py/file"])
def test_a_file_or_folder_in_the_way_is_named(refused, drive, path):
    fill(drive, {path: b"mine"})
    assert path.removesuffix("/file") + " is a" in refused()


@pytest.mark.parametrize("path", ["code.py", "settings.toml", "lib/ledlife/engine.py"])
@pytest.mark.parametrize("leads_somewhere", [True, False])
def test_a_symbolic_link_is_neither_broken_nor_followed(refused, drive, path, leads_somewhere):
    elsewhere = fill(drive.parent / "elsewhere", {"file": stamp(b"A=1")})
    (drive / path).parent.mkdir(parents=True, exist_ok=True)
    (drive / path).symlink_to(elsewhere / ("file" if leads_somewhere else "missing"))
    assert f"{path} is a symbolic link" in refused("--set=seed=1")
    assert files_in(elsewhere) == {"file": stamp(b"A=1")}


def test_folders_and_settings_in_other_letter_case_are_the_same_ones(flash, drive):
    fill(drive, {"LIB/mine.py": b"1", "Settings.TOML": b"A = 1\n"})
    flash("--set=seed=1")
    assert {path.name for path in drive.iterdir()} == {
        "boot_out.txt", "boot.py", "code.py", "LIB", "Settings.TOML"
    }  # fmt: skip
    assert tomllib.loads((drive / "Settings.TOML").read_text()) == {"A": 1, "LIFE_SEED": 1}
    assert "up to date" in flash("--set=seed=1")


def test_two_spellings_of_one_name_are_refused(refused, drive):
    fill(drive, {"code.py": b"one", "Code.py": b"two"})
    assert "Code.py and code.py for one name" in refused()


def test_a_full_root_folder_is_named_and_the_old_program_stays(refused, drive, monkeypatch):
    def fail(*arguments):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    fill(drive, {"code.py": b"mine"})
    monkeypatch.setattr(Folder, "write", fail)
    assert "root folder" in refused()


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_a_rename_is_synced(tmp_path, monkeypatch, platform):
    fcntl = pytest.importorskip("fcntl")
    synced, forced = [], []
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, request: forced.append(request))
    Folder(fill(tmp_path, {"old": b"", "lib/other": b""})).rename("old", "lib/new")
    assert set(synced) == {tmp_path.stat().st_ino, (tmp_path / "lib").stat().st_ino}
    assert forced == ([51, 51] if platform == "darwin" else [])


def test_a_board_that_contradicts_the_drive_is_refused(refused):
    line = refused("--board", "picoed")
    assert "raspberry_pi_pico" in line and "picoed" in line


@pytest.mark.parametrize(("key", "value"), [("display", "scanned"), ("button_a", "GP99")])
def test_hardware_that_the_board_lacks_is_refused(refused, key, value):
    assert value in refused("--set", f"{key}={value}")


def test_matrixportal_names_both_models(flash, drive):
    circuitpy(drive, board_id="adafruit_matrixportal_s3")
    assert "MatrixPortal S3" in flash("--board", "matrixportal")


def test_an_old_circuitpython_is_pointed_out(flash, drive):
    assert "older" not in flash()
    (drive / "boot_out.txt").write_bytes(boot_out("raspberry_pi_pico", "8.2.10"))
    assert "8.2 is older than 9.2" in flash()


def test_a_plain_folder_needs_a_board_and_a_parent(ledlife, refusal, tmp_path):
    assert "--board" in refusal("flash", "--drive", tmp_path / "new")
    assert "not a folder" in refusal("flash", "--board=pico", "--drive", tmp_path / "a" / "b")
    assert not list(tmp_path.iterdir())
    result = ledlife("flash", "--board=raspberry-pi", "--drive", tmp_path / "new")
    assert "gpiod" in result.out
    assert "python code.py" in result.out and (tmp_path / "new" / "code.py").exists()


def test_a_source_checkout_is_no_drive(refused, drive):
    fill(drive, {"tools/ledlife_tools/cli.py": b"", "code.py": b"source"})
    assert "own source" in refused()


@pytest.mark.parametrize(
    "flags", [["--drive="], ["--hex=a"], ["-o", "a"], ["--drive=a", "--port=b"]]
)
def test_flags_that_name_no_one_route_are_refused(refusal, flags, monkeypatch):
    monkeypatch.delattr("ledlife_tools.commands.flash.find_target")
    assert flags[0].split("=")[0] in refusal("flash", *flags)
