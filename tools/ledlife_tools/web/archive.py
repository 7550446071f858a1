"""Packs the Python that the page runs, from the packages that are installed here."""

import gzip
import io
import re
import tarfile
import zipfile
from collections.abc import Mapping
from fnmatch import fnmatchcase
from importlib.metadata import distribution
from pathlib import Path

import ledlife_sim
import ledlife_tools
from ledlife_sim.board.firmware import firmware_source
from ledlife_tools.build.bundle import prepare
from ledlife_tools.web.app.flashing import PREPARED, zipped

_FOR_FINDING = "*.dist-info/METADATA", "*.dist-info/RECORD"  # as the simulator does
# The libraries that run in the browser, and which of their files.
LIBRARIES = {
    "adafruit-blinka": (
        "adafruit_blinka/__init__.py",
        "busio.py",
        "digitalio.py",
        "microcontroller_imports.json",
        "rainbowio.py",
        "*.dist-info/METADATA",
    ),
    "adafruit-circuitpython-busdevice": ("adafruit_bus_device/*.py",),
    "adafruit-circuitpython-ht16k33": ("adafruit_ht16k33/*.py",),
    "adafruit-circuitpython-neopixel": ("neopixel.py", *_FOR_FINDING),
    "adafruit-circuitpython-pixelbuf": ("adafruit_pixelbuf.py", *_FOR_FINDING),
    "beautifulsoup4": ("bs4/dammit.py", "bs4/_[a-z]*.py"),  # its decoder alone
    "intelhex": ("intelhex/__init__.py", "intelhex/compat.py", "intelhex/getsizeof.py"),
    "striprtf": ("striprtf/*.py",),
    "tomlkit": ("tomlkit/*.py",),
    "typing-extensions": ("typing_extensions.py",),
}
_UNUSED_STANDARD = (
    "_pyrepl/", "http/", "multiprocessing/", "unittest/", "wsgiref/", "xml/", "xmlrpc/",
    "_pyio.", "bdb.", "cProfile.", "configparser.", "doctest.", "ftplib.", "imaplib.", "mailbox.",
    "optparse.", "pdb.", "pickletools.", "plistlib.", "poplib.", "profile.", "pstats.", "pydoc.",
    "smtplib.", "socketserver.", "trace.", "logging/config.", "logging/handlers.",
    "urllib/request.",
)  # fmt: skip
# A zip's names and rich text use none of these.
_UNUSED_ENCODINGS = re.compile(
    r"encodings/(cp(037|1006|1026|1125|1140|273|424|500|7..|85[2-8]|86.|875)|iso.*|koi.*)\.py"
)
_DESKTOP_ONLY = "ledlife_tools/commands/", "ledlife_tools/setting_up/"


def python_archive() -> bytes:
    """Return a .tar.gz, laid out as an installation is."""
    files = {}
    for path, content in firmware_source().items():
        folder = "" if path.startswith("lib/") else "ledlife_sim/drive_root/"
        files[folder + path.removeprefix("lib/")] = content
    for package in ledlife_sim, ledlife_tools:
        root = Path(package.__path__[0])
        for source in root.rglob("*.py"):
            if not (path := source.relative_to(root.parent).as_posix()).startswith(_DESKTOP_ONLY):
                files[path] = source.read_bytes()
    for name, patterns in LIBRARIES.items():
        for file in distribution(name).files or ():
            if any(fnmatchcase(file.as_posix(), pattern) for pattern in patterns):
                files[file.as_posix()] = file.read_binary()
    files[PREPARED] = zipped(prepare(), zipfile.ZIP_STORED, order=_alike_together)
    return _tarred(files)


def trimmed_library(standard_library: bytes) -> bytes:
    """Return Pyodide's zip of the standard library, less the large parts that no page needs."""
    with zipfile.ZipFile(io.BytesIO(standard_library)) as archive:
        kept = (name for name in archive.namelist() if not name.startswith(_UNUSED_STANDARD))
        return zipped({one: archive.read(one) for one in kept if not _UNUSED_ENCODINGS.match(one)})


def _alike_together(path: str) -> str:
    """Sort the forms of one module side by side, since gzip sees only the repeats that are near."""
    form, _, module = path.partition("/")
    return " ".join([Path(module).suffix, module, form])


def _tarred(files: Mapping[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as writer:
        for path, content in sorted(files.items()):
            entry = tarfile.TarInfo(path)
            entry.size = len(content)
            writer.addfile(entry, io.BytesIO(content))
    return gzip.compress(archive.getvalue(), mtime=0)
