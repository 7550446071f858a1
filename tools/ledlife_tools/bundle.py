"""Chooses the files that one board needs, and makes them small."""

from functools import cache

from ledlife.boards import BOARDS, board_defaults
from ledlife_sim.firmware import driver_source, firmware_source
from ledlife_tools.minify import minify_library, minify_package

_MICROBIT = "microbit_v2"
_DISPLAYS = "lib/ledlife/displays/"


def bundle(board_id: str, display: str | None = None) -> dict[str, bytes]:
    """Return the files for a board, by their paths on its drive. `display` is LIFE_DISPLAY."""
    chips = _chips(board_id, display)
    is_computer = board_id.startswith("RASPBERRY_PI")
    files = {
        path: text for path, text in _firmware().items() if _is_needed(path, chips, is_computer)
    }
    if "ht16k33" in chips:
        files |= _driver("adafruit_ht16k33", "ht16k33.py")
    if "i2c" in chips and (board_id == _MICROBIT or board_id not in BOARDS or is_computer):
        files |= _driver("adafruit_bus_device", "i2c_device.py")  # the others have it built in
    return files


@cache
def _firmware() -> dict[str, bytes]:
    return minify_package(firmware_source())


def _chips(board_id: str, display: str | None) -> set[str]:
    """Return the names of the files in displays/ that the board may use."""
    usual = board_defaults(board_id)["display"].split("-")[0]
    if board_id != _MICROBIT:
        chips = {usual, "ht16k33"}  # with room to spare, a backpack needs only a setting
    elif display and display.lower().startswith("ht16k33"):
        chips = {"ht16k33"}
    else:
        chips = {usual}
    return chips | {"i2c"} if "ht16k33" in chips else chips


def _is_needed(path: str, chips: set[str], is_computer: bool) -> bool:
    if path.startswith(_DISPLAYS):
        return path.removeprefix(_DISPLAYS).removesuffix(".py") in {"__init__", *chips}
    if is_computer:
        return path not in ("boot.py", "lib/ledlife/boards/circuitpython.py")
    return path != "lib/ledlife/boards/linux.py"


@cache
def _driver(package: str, name: str) -> dict[str, bytes]:
    """Return one module of a driver, under its copyright and licence lines."""
    source = driver_source(package)[f"lib/{package}/{name}"]
    notices = [line + b"\n" for line in source.splitlines() if line.startswith(b"# SPDX-")]
    return {
        f"lib/{package}/__init__.py": b"",
        f"lib/{package}/{name}": b"".join(notices) + minify_library(source),
    }
