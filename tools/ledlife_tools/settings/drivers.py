"""The firmware's display drivers, found by listing their folder."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

import ledlife.displays
from ledlife.picture.colours import PALETTES

__all__ = ["DRIVERS", "PALETTES"]


def _find_drivers() -> dict[str, ModuleType]:
    names = (found.name for found in iter_modules(ledlife.displays.__path__, "ledlife.displays."))
    return {
        name: module
        for module in map(import_module, names)
        for name in getattr(module, "SIZES", ())
    }


DRIVERS = _find_drivers()  # by their names in LIFE_DISPLAY
