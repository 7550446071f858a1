"""Whatever goes wrong, the drive runs something, and nothing of the user's is lost or exposed."""

import errno
import itertools
import stat

import pytest

from flash_helpers import circuitpy, files_in, fill
from ledlife_sim import Machine
from ledlife_sim.saving import temporary_name
from ledlife_tools.flashing.folder import Folder
from ledlife_tools.flashing.plan import UNFINISHED
from ledlife_tools.flashing.stamps import stamp
from ledlife_tools.flashing.store import Space

RELEASE = dict.fromkeys(["code.py", "boot.py", "lib/ledlife/a.py", "lib/ledlife/b.py"], b"new")
MINE = {"code.py": b"print('mine')", "lib/ledlife/a.py": stamp(b"old")}


@pytest.fixture(autouse=True)
def tiny_release(monkeypatch):
    monkeypatch.setattr("ledlife_tools.flashing.request.bundle", lambda *_, **__: RELEASE)
    monkeypatch.setattr("ledlife_tools.flashing.request.power_advice", lambda *_: "")


def watch(monkeypatch, after_step):
    """Call a function after each change to the drive."""

    def watched(method):
        def step(*arguments):
            method(*arguments)
            after_step()

        return step

    for name in ("create_like", "write", "rename", "remove", "make_folder"):
        monkeypatch.setattr(Folder, name, watched(getattr(Folder, name)))


def test_at_every_moment_the_old_program_runs_or_the_new_or_the_notice(flash, drive, monkeypatch):
    fill(drive, MINE)
    moments = []
    watch(monkeypatch, lambda: moments.append(files_in(drive)))
    flash()
    new = {path: stamp(content) for path, content in RELEASE.items()}
    for files in moments:
        is_whole = MINE.items() <= files.items() or new.items() <= files.items()
        assert is_whole or files["code.py"] == UNFINISHED
        assert MINE["code.py"] in (files["code.py"], files.get("code-backup1.py"))


def test_a_drive_that_fills_up_keeps_its_program(refused, drive, monkeypatch):
    fill(drive, MINE)
    write, writes = Folder.write, itertools.count()

    def write_three(*arguments):
        if next(writes) == 3:
            raise OSError(errno.ENOSPC, "full")
        write(*arguments)

    monkeypatch.setattr(Folder, "write", write_three)
    assert "is full" in refused()


def test_with_no_room_for_both_no_half_game_can_start(flash, drive, monkeypatch):
    fill(drive, MINE)
    monkeypatch.setattr(Folder, "space", lambda self: Space(3072, 512))
    moments = []
    watch(monkeypatch, lambda: moments.append(files_in(drive)))
    flash()
    changing = [files for files in moments if files.get("lib/ledlife/a.py") != stamp(b"old")]
    assert {files["code.py"] for files in changing[:-1]} == {UNFINISHED}
    assert files_in(drive)["code-backup1.py"] == MINE["code.py"]


def test_the_notice_says_to_flash_again():
    with Machine("pico", files={"code.py": UNFINISHED}) as machine:
        machine.wait(10)
        assert "flash the board again" in machine.read_serial()[0].text


def test_a_program_that_was_copied_already_gets_no_second_backup(flash, drive):
    fill(drive, {"code.py": b"mine", "code-backup1.py": b"mine"})
    flash()
    assert [path.name for path in drive.glob("*backup*")] == ["code-backup1.py"]


@pytest.mark.parametrize("free", [4096, 10**6])
@pytest.mark.parametrize("name", ["settings.toml", "code.py"])
def test_a_private_file_is_never_copied_for_all_to_read(flash, drive, monkeypatch, name, free):
    fill(drive, {name: b"PASSWORD = 1\n"})
    (drive / name).chmod(0o600)
    modes = set()

    def look():
        copies = [path for path, content in files_in(drive).items() if b"PASSWORD" in content]
        modes.update(stat.S_IMODE((drive / path).stat().st_mode) for path in copies)

    monkeypatch.setattr(Folder, "space", lambda self: Space(free, 512))
    watch(monkeypatch, look)
    flash("--set=seed=1")
    assert modes == {0o600}


def test_our_leftovers_go_and_the_users_temporary_files_stay(flash, drive):
    fill(drive, {"ledlife.tmp": b"mine", ".ledlife-notes.tmp/0": b"mine"})
    fill(drive, {".ledlife-0123456789ab.tmp": b"a picture that another command is saving"})
    flash()
    clean = files_in(drive), set(drive.iterdir())
    fill(drive, {temporary_name(".new"): b"half", temporary_name(".new") + "/0": b"half"})
    flash()
    assert (files_in(drive), set(drive.iterdir())) == clean
    assert clean[0]["ledlife.tmp"] == clean[0][".ledlife-notes.tmp/0"] == b"mine"
    assert ".ledlife-0123456789ab.tmp" in clean[0]


@pytest.mark.parametrize("name", ["main.py", "Main.txt"])
def test_a_program_that_stops_running_is_named(flash, drive, name):
    fill(drive, {name: b"print(1)"})
    assert f"Your {name} does not run" in flash()
    assert (drive / name).read_bytes() == b"print(1)"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b'A = 1\r\nLIFE_RULE = "B2"\r\nB = 2', b"A = 1\r\nB = 2"),
        (b'life_rule = "B2" # why\nLIFE_RULE = B3;\n', b"# why\n"),
        (b'LIFE_RULE = [\n"B2",\n]\n[life]\nLIFE_RULE = "B2"\nA = 1\n', b"[life]\nA = 1\n"),
        (b'A = """\nLIFE_RULE = "B2"\n"""\n', b'A = """\nLIFE_RULE = "B2"\n"""\n'),
    ],
)
def test_an_empty_value_removes_a_setting(flash, drive, before, after):
    fill(drive, {"settings.toml": before})
    flash("--set=rule=")
    assert (drive / "settings.toml").read_bytes() == after


def test_removing_what_was_never_set_writes_nothing(ledlife, tmp_path):
    drive = circuitpy(tmp_path / "new")
    assert ledlife("flash", "--drive", drive, "--set=display=", "--set=palette=").status == 0
    assert not (drive / "settings.toml").exists()
