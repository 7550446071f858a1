"""The CircuitPython libraries that pip has installed. Other packages could not run on a board."""

import re
from functools import cache
from importlib.metadata import Distribution, distributions
from pathlib import Path

from ledlife_sim.board.drive import Drive
from ledlife_sim.board.firmware import DRIVER_PACKAGES, driver_source

_IS_FOR_A_BOARD = re.compile(
    r"^(Name: .*circuitpython|Requires-Dist: adafruit.blinka)", re.I | re.M
)
_IS_FOR_A_DESKTOP = re.compile(
    r"^Name: (ledlife|adafruit.blinka.*|.*circuitpython.(typing|stubs))\s*$", re.I | re.M
)


@cache
def installed_library(name: str) -> dict[str, bytes]:
    """Return the source of a top-level module or package by its paths on a board, or nothing."""
    if name in DRIVER_PACKAGES:  # the usual ones need no search
        return driver_source(name)
    return {"lib/" + path: place.read_bytes() for path, place in _index().get(name, {}).items()}


@cache
def library_drive(name: str, ignores_case: bool) -> Drive:
    return Drive(installed_library(name), None, ignores_case)


def install_advice(name: str) -> str:
    """Return the command that installs a library, if its name follows Adafruit's rule."""
    if not name.startswith(("adafruit_", "neopixel", "simpleio", "asyncio")):
        return ""
    return "pip install adafruit-circuitpython-" + name.removeprefix("adafruit_").replace("_", "-")


@cache
def _index() -> dict[str, dict[str, Path]]:
    found: dict[str, dict[str, Path]] = {}
    for distribution in filter(_is_library, distributions()):
        for file in distribution.files or ():
            if file.suffix == ".py" and Path(str(file.locate())).is_file():
                name = file.parts[0].removesuffix(".py")
                found.setdefault(name, {}).setdefault(file.as_posix(), Path(str(file.locate())))
    return found


def _is_library(distribution: Distribution) -> bool:
    headers = (distribution.read_text("METADATA") or "").partition("\n\n")[0]
    return bool(_IS_FOR_A_BOARD.search(headers)) and not _IS_FOR_A_DESKTOP.search(headers)
