"""`ledlife flash` with no route finds the board. The real drives and ports stay hidden."""

from types import SimpleNamespace

import psutil
import pytest
from serial.tools import list_ports

from flash_helpers import boot_out, files_in, fill

PICO = {"boot_out.txt": boot_out("raspberry_pi_pico")}
CLUE = {"boot_out.txt": boot_out("clue_nrf52840_express")}
MICROBIT_DRIVE = {"MICROBIT.HTM": b"", "DETAILS.TXT": b""}


@pytest.fixture
def computer(tmp_path, monkeypatch):
    drives, ports, flashed_ports = [], [], []
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: drives)
    monkeypatch.setattr(list_ports, "comports", lambda: ports)
    monkeypatch.setattr(
        "ledlife_tools.commands.flash.flash_port", lambda port, *rest: flashed_ports.append(port)
    )

    def mount(name, files, kind="vfat"):
        folder = fill(tmp_path / name, files)
        drives.append(SimpleNamespace(device=name, mountpoint=str(folder), fstype=kind))
        return folder

    def plug(device, vid=0x0D28, pid=0x0204, serial="9904360258"):
        ports.append(SimpleNamespace(device=device, vid=vid, pid=pid, serial_number=serial))

    return SimpleNamespace(mount=mount, plug=plug, flashed_ports=flashed_ports)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "kind"),
    [("CIRCUITPY", "vfat"), ("RENAMED", "msdos"), ("V", "lifs"), ("E", "FAT"), ("d", "9p")],
)
def test_a_drive_is_found_among_others(ledlife, computer, name, kind):
    stick = computer.mount("STICK", {"photo.jpg": b""})
    copy = computer.mount("backup", PICO, "ext4")
    drive = computer.mount(name, PICO, kind)
    computer.plug("console", vid=0x239A, pid=0x80F4)
    assert "Raspberry Pi Pico" in ledlife("flash").out
    assert [(folder / "code.py").exists() for folder in (drive, stick, copy)] == [1, 0, 0]


def test_a_microbit_is_found_by_its_usb_ids(ledlife, computer):
    computer.mount("MICROBIT", MICROBIT_DRIVE)
    computer.plug("modem", vid=None, pid=None, serial=None)
    computer.plug("another-arm-board", serial="0240000034")
    computer.plug("microbit")
    assert ledlife("flash").status == 0
    assert computer.flashed_ports == ["microbit"]


@pytest.mark.slow
def test_of_several_boards_none_is_flashed_until_one_is_named(ledlife, refusal, computer):
    pico, clue = computer.mount("CIRCUITPY", PICO), computer.mount("CIRCUITPY1", CLUE)
    computer.plug("microbit")
    line = refusal("flash")
    assert all(flag in line for flag in (f"--drive {pico}", f"--drive {clue}", "--port microbit"))
    assert (files_in(pico), files_in(clue), computer.flashed_ports) == (PICO, CLUE, [])
    assert ledlife("flash", "--board=clue").status == 0
    assert (files_in(pico), computer.flashed_ports) == (PICO, [])
    assert (clue / "code.py").exists()


def test_no_board(refusal, computer):
    assert "no board found" in refusal("flash")
    assert "circuitpython.org/board/bpi_bit_s2" in refusal("flash", "--board=bpi-bit")
    assert "--drive DIR" in refusal("flash", "--board=raspberry-pi")


def test_a_bootloader_gets_the_download(refusal, computer):
    files = {"INFO_UF2.TXT": b"Board-ID: RPI-RP2"}
    drive = computer.mount("RPI-RP2", files)
    assert "circuitpython.org/downloads" in refusal("flash")
    assert "board/raspberry_pi_pico" in refusal("flash", "--board=pico", "--drive", drive)
    assert files_in(drive) == files


def test_the_microbit_drive_is_not_filled_with_files(refusal, computer):
    drive = computer.mount("MICROBIT", MICROBIT_DRIVE)
    assert "board/microbit_v2" in refusal("flash", "--board=microbit", "--drive", drive)
    assert files_in(drive) == MICROBIT_DRIVE


def test_a_pico_with_micropython_gets_the_download(refusal, computer):
    computer.plug("pico", vid=0x2E8A, pid=0x0005)
    assert "runs MicroPython" in refusal("flash")


def test_a_microbit_v1_is_named(refusal, computer):
    computer.plug("old", serial="9901000051")
    assert "micro:bit v1" in refusal("flash")


@pytest.mark.slow
def test_a_chromebooks_drive_is_found(ledlife, refusal, computer, tmp_path, monkeypatch):
    removable = tmp_path / "removable"
    monkeypatch.setattr("ledlife_tools.flashing.discovery._CHROMEBOOK_DRIVES", removable)
    assert "share its CIRCUITPY drive with Linux" in refusal("flash")
    fill(removable, {"STICK/photo.jpg": b"", "CIRCUITPY/boot_out.txt": PICO["boot_out.txt"]})
    assert ledlife("flash").status == 0
    assert (removable / "CIRCUITPY" / "code.py").exists()
