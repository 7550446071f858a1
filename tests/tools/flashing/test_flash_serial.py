"""The serial route, against a real REPL that loses whatever is sent too fast."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
import serial

from flash_helpers import (
    GLIDER,
    boot_out,
    compiled,
    files_in,
    files_in_image,
    fill,
    format_like_a_microbit,
    run_tool,
)
from ledlife_tools.flashing import repl
from ledlife_tools.flashing.stamps import is_stamped, stamp
from serial_board import BUFFER_BYTES, SerialBoard

pytestmark = pytest.mark.slow

NEW = {"boot_out.txt": boot_out("microbit_v2"), "code.py": b""}


@pytest.fixture
def image(tmp_path):
    return tmp_path / "flash.img"


@pytest.fixture
def plug_in(micropython, image, monkeypatch):
    """Power up a board that has these files, or else what the last one had."""
    boards = []

    def make(files=None, **options):
        for board in boards:
            board.switch_off()
        if files:
            format_like_a_microbit(image, files)
        boards.append(SerialBoard(micropython, image, **options))
        return boards[-1]

    monkeypatch.setattr(repl, "WAKE_SECONDS", 1.6)
    yield make
    for board in boards:
        board.switch_off()


@pytest.fixture
def staged(ledlife, tmp_path):
    """Return what the drive route, which keeps source, makes of the same files and flags."""

    def run(files, *flags):
        folder = fill(tmp_path / "staged", files)
        assert ledlife("flash", "--drive", folder, *flags).status == 0
        return files_in(folder)

    return run


@pytest.fixture
def refused(refusal, image):
    def run(board, *flags):
        before = image.read_bytes()
        line = refusal("flash", "--port", board.port, *flags)
        assert image.read_bytes() == before
        return line

    return run


def test_the_relay_drops_what_overflows(plug_in):
    board = plug_in(NEW)
    with serial.Serial(board.port) as line:
        line.write(b"x" * 100)
        board.wait_for(lambda: board.received)
    assert (len(board.received), board.dropped) == (BUFFER_BYTES, 100 - BUFFER_BYTES)


def test_a_board_gets_the_same_files_as_a_drive(ledlife, plug_in, staged, image, tmp_path):
    name = "a');os.remove('mine.txt');('.rle"
    every_byte = bytes(set(range(1, 256)) - set(b"\r\n"))
    fill(tmp_path, {name: b"#C '''\")" + every_byte + b"\r\n" + GLIDER})
    files = NEW | {"code.py": b"print(1)", "mine.txt": b"1", "settings.toml": b"# mine\nA = 1\n"}
    flags = ["--set=seed=5", "--pattern", tmp_path / name]
    board = plug_in(files)
    result = ledlife("flash", "--port", board.port, *flags)
    assert (result.status, result.err, board.dropped) == (0, "", 0)
    board.wait_for(lambda: b"hard reset" in board.printed)  # or boot.py would not run
    assert files_in_image(image) == compiled(staged(files, *flags))
    assert files_in_image(image)["code-backup1.py"] == b"print(1)"
    run_tool("fsck.fat", "-n", image)


def test_a_full_board_takes_an_update_and_only_the_changes_are_sent(
    ledlife, plug_in, staged, image
):
    files = compiled(staged(NEW, "--set=display=ht16k33-8x8"))
    format_like_a_microbit(image.with_suffix(".trial"), files)
    free = run_tool("mdir", "-i", image.with_suffix(".trial")).split("\n")[-3]
    files["filler"] = bytes(int("".join(filter(str.isdigit, free))))
    board = plug_in(files)
    result = ledlife("flash", "--port", board.port, "--set=display=scanned")
    assert files_in_image(image) == compiled(staged(files, "--set=display=scanned"))
    written = {line.split()[1] for line in result.out.splitlines() if "% " in line}
    assert written == {"lib/ledlife/displays/scanned.mpy", "settings.toml", "code.py"}


@pytest.mark.parametrize("mpy", [0x0205, 0x0007])
def test_a_board_that_does_not_take_our_bytecode_gets_source(ledlife, plug_in, staged, image, mpy):
    files = compiled(staged(NEW))
    assert ledlife("flash", "--port", plug_in(files, mpy=mpy).port).err == ""
    assert files_in_image(image) == staged(files)
    assert not [path for path in files_in_image(image) if path.endswith(".mpy")]


def test_a_newer_version_that_takes_our_bytecode_gets_it(ledlife, plug_in, staged, image):
    files = NEW | {"boot_out.txt": boot_out("microbit_v2", "11.0.0")}
    assert ledlife("flash", "--port", plug_in(files, mpy=0x0006).port).err == ""
    assert files_in_image(image) == compiled(staged(files))


def test_an_upgrade_converts_the_patterns_on_the_board(ledlife, plug_in, staged, image):
    cells = b"OO\nO.\n"
    files = NEW | {"lib/ledlife/reader.mpy": stamp(bytes(30_000)), "patterns/A Corner.cells": cells}
    assert ledlife("flash", "--port", plug_in(files).port).err == ""
    after = files_in_image(image)
    assert after["patterns/A Corner.cells"] == b"x = 2, y = 2, rule = B3/S23\n2o$o!\n"
    assert after["originals/A Corner.cells"] == cells
    assert after == compiled(staged(files))
    run_tool("fsck.fat", "-n", image)


def test_no_source_is_left_to_hide_the_bytecode(ledlife, plug_in, staged, image):
    source = staged(NEW)
    old = {path: stamp(b"old") for path, content in source.items() if is_stamped(content)}
    files = source | old | {"lib/ledlife/main.py": b"mine"}
    assert ledlife("flash", "--port", plug_in(files).port).err == ""
    assert files_in_image(image) == compiled(source) | {"lib/ledlife/main-backup1.py": b"mine"}


def test_the_space_check_lets_through_only_what_fits(ledlife, refusal, plug_in, image):
    board = plug_in(NEW | {"filler": bytes(40_960)})
    before = image.read_bytes()
    line = refusal("flash", "--port", board.port)
    assert "too full" in line and image.read_bytes() == before
    board.wait_for(lambda: board.received.endswith(b"\x02\x04"))  # its own program runs again
    shortage = int("".join(filter(str.isdigit, line.split(" by ")[1])))
    image.unlink()
    board = plug_in(NEW | {"filler": bytes(40_960 - shortage)})
    assert ledlife("flash", "--port", board.port).err == ""


@pytest.mark.parametrize("loses_power", [True, False])
def test_the_next_flash_repairs_one_that_was_cut_short(
    ledlife, refusal, plug_in, staged, image, monkeypatch, loses_power
):
    files = NEW | {"code.py": b"print(1)"}
    board = plug_in(files)
    board.deaf_after = 20_000
    with monkeypatch.context() as patch:
        patch.setattr(repl, "ANSWER_SECONDS", 2)
        assert "stopped answering" in refusal("flash", "--port", board.port)
    board.wait_for(lambda: board.received.endswith(b"\x02\x04"))
    board.deaf_after = float("inf")
    assert ledlife("flash", "--port", (plug_in() if loses_power else board).port).err == ""
    assert files_in_image(image) == compiled(staged(files))


def test_a_cable_pulled_out_gets_one_line(refusal, plug_in):
    board = plug_in(NEW)

    def pull():
        board.wait_for(lambda: b"_put(" in board.received[2000:])
        board.switch_off()

    with ThreadPoolExecutor() as hands:
        pulled = hands.submit(pull)
        assert "plug the board in again" in refusal("flash", "--port", board.port)
        pulled.result()


def test_what_is_lost_or_spoilt_either_way_is_sent_again(
    ledlife, plug_in, staged, image, monkeypatch
):
    files = NEW | {"code.py": b"print(1)", "settings.toml": b"A = 1\n" * 50}
    board, chance, faults = plug_in(files), random.Random(1), []

    def garble(data):
        if len(board.received) < 1000 or chance.random() > 0.03:
            return data
        faults.append(place := chance.randrange(1, len(data) + 1))
        return data[:place] + chance.choice([b"", b"7"]) + data[place + chance.choice([1, 9, 60]) :]

    board.garble = board.garble_answer = garble
    monkeypatch.setattr(repl, "RESEND_SECONDS", 0.03)
    assert ledlife("flash", "--port", board.port, "--set=seed=1").err == ""
    assert len(faults) > 50
    assert files_in_image(image) == compiled(staged(files, "--set=seed=1"))


def test_a_full_root_folder_is_named(refused, plug_in):
    line = refused(plug_in(NEW | {f"{number}": b"" for number in range(126)}))
    assert "root folder" in line


@pytest.mark.parametrize(("program", "cause"), [("chatty", "ignores Ctrl-C"), ("silent", "silent")])
def test_a_program_that_will_not_stop(refused, plug_in, monkeypatch, program, cause):
    monkeypatch.setattr(repl, "WAKE_SECONDS", 0.3)
    board = plug_in(NEW, program=program)
    line = refused(board)
    assert cause in line and "safe mode" in line and "board/microbit_v2" in line
    assert len(board.received) < BUFFER_BYTES


def test_micropython_gets_the_download(refused, plug_in):
    line = refused(plug_in(NEW, board_id=None))
    assert "runs MicroPython" in line and "board/microbit_v2" in line


def test_a_board_that_contradicts_the_port(refused, plug_in):
    assert "not a pico" in refused(plug_in(NEW), "--board=pico")


def test_a_board_that_only_the_computer_may_write_to(refused, plug_in):
    line = refused(plug_in(NEW, read_only=True))
    assert "read-only" in line and "CIRCUITPY" in line


def test_a_busy_port(refused, plug_in):
    board = plug_in(NEW)
    with serial.Serial(board.port, exclusive=True):
        assert "is busy" in refused(board)
    assert board.received == b""


def test_a_port_that_is_missing_or_is_a_file(refusal, tmp_path):
    fill(tmp_path, {"file": b"mine"})
    for name in ("missing", "file"):
        assert "cannot open" in refusal("flash", "--port", tmp_path / name)
    assert files_in(tmp_path) == {"file": b"mine"}


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (b"999*", b"99*"),
        (b"_s=lambda", b"s=lambda"),
        (b"_b.append", b"_b.apend"),
        (b"==s and", b"!=s and"),
        (b"_b=[];print", b"b=[];print"),
        (b"exec(b''", b"(b''"),
    ],
)
def test_a_damaged_first_message_is_sent_again(plug_in, monkeypatch, right, wrong):
    board, faults = plug_in(NEW), []

    def garble_once(data):
        if right not in data or faults:
            return data
        faults.append(data)
        return data.replace(right, wrong)

    board.garble = garble_once
    monkeypatch.setattr(repl, "RESEND_SECONDS", 0.1)
    with serial.Serial(board.port, timeout=0.02) as line:
        talk = repl.RawRepl(line)
        talk.wake()
        assert talk.evaluate("6*7") == 42 and faults
