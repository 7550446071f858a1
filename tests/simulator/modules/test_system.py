"""What outlasts a program: the drive, the date and the processor's memory."""

import pytest

from ledlife_sim import FirmwareError

REMOUNT = "import os, storage, time\nstorage.remount('/', readonly=False)\n"


def printed(machine):
    return [line.text for line in machine.read_serial()]


def test_a_remount_in_boot_py_lets_code_py_write_and_a_file_shows_what_was_flushed(boot):
    code = """
import time
log = open("log.txt", "a")
log.write("first\\n")
log.flush()
log.write("second\\n")
time.sleep(1)
"""
    machine = boot("pico", code=code, files={"boot.py": REMOUNT, "log.txt": "old\n"})
    machine.wait(500)
    assert machine.read_file("log.txt") == b"old\nfirst\n"
    machine.wait(600)
    assert machine.read_file("log.txt") == b"old\nfirst\nsecond\n"


@pytest.mark.parametrize("board", ["pico", "microbit"])
def test_a_booted_folder_is_never_changed(boot, tmp_path, board):
    code = """
os.rename("data", "moved")
os.remove("gone.txt")
os.mkdir("data")
with open("kept.txt", "w") as file:
    file.write("new")
print(sorted(os.listdir()), os.listdir("data"), open("moved/inner/a.txt").read())
"""
    files = {"code.py": REMOUNT + code, "data/inner/a.txt": "a", "gone.txt": "g", "kept.txt": "old"}
    (tmp_path / "data/inner").mkdir(parents=True)
    for path, text in files.items():
        (tmp_path / path).write_text(text)
    machine = boot(board, drive=tmp_path)
    machine.wait(100)
    assert printed(machine) == ["['code.py', 'data', 'kept.txt', 'moved'] [] a"]
    assert machine.read_file("kept.txt") == b"new"
    on_disk = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {path.relative_to(tmp_path).as_posix(): path.read_text() for path in on_disk} == files


def test_a_drive_fills_up(boot):
    code = "with open('log', 'wb') as file:\n    while True: file.write(bytes(1000))"
    machine = boot("microbit", code=code)
    with pytest.raises(FirmwareError, match="Errno 28"):
        machine.wait(1000)
    assert len(machine.read_file("log")) == 56_000


def test_a_reset_runs_boot_py_again_and_keeps_the_nvm(boot):
    code = """
import microcontroller, time
print(microcontroller.nvm[0], microcontroller.cpu.reset_reason, time.monotonic() < 1)
time.sleep(2)
if microcontroller.nvm[0] != 7:
    microcontroller.nvm[0:1] = b"\\x07"
    microcontroller.reset()
"""
    machine = boot("pico", code=code, files={"boot.py": "print('boot')"})
    machine.wait(5000)
    assert printed(machine) == [
        "boot", "255 microcontroller.ResetReason.POWER_ON True",
        "boot", "7 microcontroller.ResetReason.SOFTWARE True",
    ]  # fmt: skip


def test_the_watchdog_resets_a_program_that_stops_feeding_it(boot):
    code = """
import microcontroller, time, watchdog
print(microcontroller.cpu.reset_reason)
if microcontroller.cpu.reset_reason is microcontroller.ResetReason.POWER_ON:
    microcontroller.watchdog.timeout = 2
    microcontroller.watchdog.mode = watchdog.WatchDogMode.RESET
    for _ in range(5):
        time.sleep(1)
        microcontroller.watchdog.feed()
time.sleep(60)
"""
    machine = boot("pico", code=code)
    machine.wait(20_000)
    _, restart = machine.read_serial()
    assert restart.text.endswith("WATCHDOG") and 7000 <= restart.ms < 7500


def test_a_raspberry_pi_has_pythons_own_modules_on_the_virtual_clock(boot):
    code = """
import random, sys, time
time.sleep(3661)
print(time.strftime("%F %T"), sys.implementation.name, sorted(random.sample(range(3), 3)))
"""
    machine = boot("raspberry-pi", code=code)
    machine.wait(4_000_000)
    assert printed(machine) == ["2000-01-01 01:01:01 cpython [0, 1, 2]"]


@pytest.mark.parametrize("board", ["pico", "microbit"])
def test_print_takes_flush_and_sys_exit_ends_the_program(boot, board):
    machine = boot(board, code="import sys\nprint('a', flush=True)\nsys.exit()\nprint('b')")
    machine.wait(10)
    assert printed(machine) == ["a"] and not machine.running
