"""Packs the Python that the page runs, from the packages that are installed here."""

from fnmatch import fnmatchcase
from importlib.metadata import distribution
from pathlib import Path

import ledlife_sim
import ledlife_tools
from ledlife_sim.firmware import firmware_source
from ledlife_tools.bundle import prepare
from ledlife_tools.web.app.flashing import PREPARED, zipped

# The libraries that run in the browser, and which of their files.
LIBRARIES = {
    "adafruit-blinka": (
        "adafruit_blinka/__init__.py",
        "busio.py",
        "digitalio.py",
        "microcontroller_imports.json",
        "*.dist-info/METADATA",
    ),
    "adafruit-circuitpython-busdevice": ("adafruit_bus_device/*.py",),
    "adafruit-circuitpython-ht16k33": ("adafruit_ht16k33/*.py",),
    "intelhex": ("intelhex/__init__.py", "intelhex/compat.py", "intelhex/getsizeof.py"),
    "tomlkit": ("tomlkit/*.py",),
}


def python_archive() -> bytes:
    files = {}
    for path, content in firmware_source().items():  # laid out as in an installation
        folder = "" if path.startswith("lib/") else "ledlife_sim/drive_root/"
        files[folder + path.removeprefix("lib/")] = content
    for package in ledlife_sim, ledlife_tools:
        root = Path(package.__path__[0])
        for source in root.rglob("*.py"):
            files[source.relative_to(root.parent).as_posix()] = source.read_bytes()
    for name, patterns in LIBRARIES.items():
        for file in distribution(name).files or ():
            if any(fnmatchcase(file.as_posix(), pattern) for pattern in patterns):
                files[file.as_posix()] = file.read_binary()
    files |= {f"{PREPARED}/{path}": content for path, content in prepare().items()}
    return zipped(files)
