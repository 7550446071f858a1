import errno
import os
import stat
from pathlib import Path

import pytest

from ledlife_sim.saving import SaveError, save, saving

GLIDER = "x = 3, y = 3\nbo$2bo$3o!\n"


@pytest.fixture(autouse=True)
def old(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("g.rle").write_text(GLIDER)
    return Path("g.rle")


def mode_of(path):
    return stat.S_IMODE(os.stat(path).st_mode)


@pytest.mark.parametrize("output", ["g.rle", "folder/../g.rle", "soft", "hard"])
@pytest.mark.parametrize("flag", ["--png", "--gif"])
@pytest.mark.parametrize("command", ["run", "sim --script look --pattern", "sim --code"])
def test_no_command_writes_over_its_input(refusal, old, command, flag, output):
    os.mkdir("folder")
    os.symlink(old, "soft")
    os.link(old, "hard")
    assert "it is an input" in refusal(*command.split(), old, flag, output)
    assert old.read_text() == GLIDER


def test_a_booted_folder_is_an_input(refusal, old):
    assert "it is an input" in refusal("sim", "--drive", ".", "--png", old)


def test_two_outputs_cannot_share_a_file(refusal):
    assert "named twice" in refusal("run", "glider", "--png", "x", "--gif", "./x")


@pytest.mark.parametrize("command", ["run glider", "sim --script look"])
@pytest.mark.parametrize("flag", ["--png", "--gif"])
@pytest.mark.slow
def test_a_full_disk_leaves_the_old_file_whole(refusal, monkeypatch, old, command, flag):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    assert "cannot write 'g.rle': No space" in refusal(*command.split(), flag, old)
    assert (os.listdir(), old.read_text()) == (["g.rle"], GLIDER)


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666])
def test_the_temporary_file_is_as_private_as_the_old_one(old, mode):
    old.chmod(mode)
    with saving(old) as file:
        assert [mode_of(name) for name in os.listdir()] == [mode, mode]
        file.write(b"new")
        assert old.read_text() == GLIDER
    assert (os.listdir(), old.read_text(), mode_of(old)) == (["g.rle"], "new", mode)


def test_a_new_file_has_the_usual_permissions(old):
    save("new", b"")
    assert mode_of("new") == mode_of(old)


def test_two_writers_do_not_share_a_temporary_file(old):
    with saving(old) as last:
        last.write(b"last")
        save(old, b"first")
    assert old.read_text() == "last"


def test_a_link_stays_a_link(old):
    os.symlink(old, "link")
    save("link", b"new")
    assert (os.readlink("link"), old.read_text()) == ("g.rle", "new")


def test_a_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        save("pipe", b"new")
        assert reader.read() == b"new"


def test_a_missing_folder_is_named():
    with pytest.raises(SaveError, match="cannot write 'nowhere/x': name a file in a folder"):
        save("nowhere/x", b"")
