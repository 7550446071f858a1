"""Finds the firmware's source and Adafruit's drivers, in a clone or in an installation."""

from importlib.util import find_spec
from pathlib import Path

DRIVER_PACKAGES = ("adafruit_bus_device", "adafruit_ht16k33")

_PACKAGE = Path(__file__).resolve().parents[1]


def firmware_source() -> dict[str, bytes]:
    """Return code.py, boot.py and lib/ledlife, by their paths on a board."""
    if (_PACKAGE / "drive_root").is_dir():  # installed from a wheel
        root, package = _PACKAGE / "drive_root", _PACKAGE.parent / "ledlife"
    else:
        root = _PACKAGE.parents[1]
        package = root / "lib" / "ledlife"
    files = {name: (root / name).read_bytes() for name in ("boot.py", "code.py")}
    return files | _package_files(package)


def driver_source(package: str) -> dict[str, bytes]:
    """Return one of `DRIVER_PACKAGES` as pip installed it, by its paths on a board."""
    spec = find_spec(package)
    if not (spec and spec.submodule_search_locations):
        raise ModuleNotFoundError(f"{package} is not installed", name=package)
    return _package_files(Path(next(iter(spec.submodule_search_locations))))


def _package_files(folder: Path) -> dict[str, bytes]:
    return {
        "lib/" + path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*.py"))
    }
