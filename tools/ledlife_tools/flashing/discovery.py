"""Finds the board that is plugged in, or says what to do about the one that is not ready."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from ledlife_sim.board.boards import Board
from ledlife_tools.build.manifest import MICROBIT
from ledlife_tools.errors import UserError
from ledlife_tools.flashing.identity import (
    BOOT_OUT,
    answers_to,
    board_id_in,
    download_page,
    is_microbit_drive,
    micropython_error,
)

_FAT_TYPES = ("fat", "msdos", "lifs")  # as Linux and Windows, macOS, and macOS 13 name them
_SHARED_TYPES = ("9p", "drvfs")  # how Linux inside Windows sees the drives of Windows
_CHROMEBOOK_DRIVES = Path("/mnt/chromeos/removable")  # folders of one mount, and none of their own
_INTERFACE_CHIP = (0x0D28, 0x0204)  # USB vendor and product; Arm's other boards have them too
_MICROBIT_SERIALS, _MICROBIT_V1_SERIALS = "99", ("9900", "9901")
_MICROPYTHON_VENDOR, _MICROPYTHON_ON_RP2 = 0xF055, (0x2E8A, 0x0005)
_BOARD_VENDORS = (0x239A, 0x2E8A, 0x2886, 0x303A)  # Adafruit, Raspberry Pi, Seeed and Espressif


@dataclass(frozen=True)
class Found:
    flag: str  # --drive or --port
    place: str
    board_id: str | None


def find_target(named: Board | None) -> Found:
    """Return the one board that is plugged in; of several, the one that --board names."""
    drives, ports = _fat_drives(), list_ports.comports()
    boards = [
        Found("--drive", str(drive), board_id_in(read_note(drive / BOOT_OUT)))
        for drive in drives
        if os.path.isfile(drive / BOOT_OUT) or drive.name.startswith("CIRCUITPY")
    ]
    serials = {
        port.device: port.serial_number or _MICROBIT_SERIALS
        for port in ports
        if (port.vid, port.pid) == _INTERFACE_CHIP
    }
    boards += [
        Found("--port", device, MICROBIT)
        for device, serial in sorted(serials.items())
        if serial.startswith(_MICROBIT_SERIALS) and not serial.startswith(_MICROBIT_V1_SERIALS)
    ]
    if named:
        boards = [one for one in boards if answers_to(one.board_id or "", named)] or boards
    if len(boards) > 1:
        flags = " or ".join(f"{one.flag} {one.place}" for one in boards)
        raise UserError(f"{len(boards)} boards are plugged in: choose with {flags}")
    if boards:
        return boards[0]

    named_id = named.board_id if named else None
    if any(serial.startswith(_MICROBIT_V1_SERIALS) for serial in serials.values()):
        raise UserError("this is a micro:bit v1, which CircuitPython does not run on: use a v2")
    for drive in drives:
        refuse_bootloader(drive, named_id)
    for port in ports:
        if port.vid == _MICROPYTHON_VENDOR or (port.vid, port.pid) == _MICROPYTHON_ON_RP2:
            raise micropython_error(port.device, named_id)
    is_chromebook = os.path.isdir(_CHROMEBOOK_DRIVES.parent)
    step = "share its CIRCUITPY drive with Linux" if is_chromebook else "mount its CIRCUITPY drive"
    raise UserError(
        f"no board found: plug one in with a data cable and {step}, or give "
        f"--drive or --port; a new board needs {download_page(named_id)} first"
    )


def find_port() -> str:
    """Return the serial port of the one board that is plugged in."""
    ports = sorted(port.device for port in list_ports.comports() if _is_a_console(port))
    if len(ports) > 1:
        flags = " or ".join(f"--port {port}" for port in ports)
        raise UserError(f"{len(ports)} boards are plugged in: choose with {flags}")
    if not ports:
        raise UserError("no board found: plug one in with a data cable, or give --port")
    return ports[0]


def _is_a_console(port: ListPortInfo) -> bool:
    if (port.interface or "").startswith("CircuitPython"):  # not every system gives this name
        return "CDC2" not in str(port.interface)  # a second port, for a program's own data
    return (port.vid, port.pid) == _INTERFACE_CHIP or port.vid in _BOARD_VENDORS


def refuse_bootloader(drive: Path, board_id: str | None) -> None:
    """Refuse a drive that takes firmware images, and not files."""
    if is_microbit_drive(drive):
        raise UserError(
            f"{drive} is a micro:bit's drive, which takes only HEX files: drag on the one from "
            f"{download_page(MICROBIT)} and flash over its serial port (--port), or use --hex"
        )
    if os.path.isfile(drive / "INFO_UF2.TXT"):
        raise UserError(
            f"{drive} is a bootloader, and CircuitPython is not running: copy your board's .uf2 "
            f"from {download_page(board_id)} onto it, then flash again"
        )


def read_note(path: Path) -> bytes:
    """Return the start of a file, or no bytes if it cannot be read."""
    try:
        with path.open("rb") as file:
            return file.read(4096)
    except OSError:
        return b""


def _fat_drives() -> list[Path]:
    # With all=False, psutil would leave out the drives that recent macOS mounts.
    partitions = psutil.disk_partitions(all=True)
    mounts = {
        partition.device: Path(partition.mountpoint)  # one drive may be mounted twice
        for partition in partitions
        if any(name in partition.fstype.lower() for name in _FAT_TYPES)
    }
    shared = [Path(one.mountpoint) for one in partitions if one.fstype in _SHARED_TYPES]
    with suppress(OSError):
        shared += _CHROMEBOOK_DRIVES.iterdir()
    return sorted({*mounts.values(), *shared})
