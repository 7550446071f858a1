"""Finds what a board would import, or run, in place of what we want it to.

It searches the root of the drive before lib/. In each folder it tries a folder of the module's
name, then NAME.py, then NAME.mpy.
"""

from pathlib import PurePosixPath

from ledlife_sim.board.firmware import DRIVER_PACKAGES
from ledlife_tools.build.manifest import imports_of, sources
from ledlife_tools.flashing.libraries import module_in
from ledlife_tools.flashing.survey import Survey, fat_name

# CircuitPython's other built-in modules are found before any file.
_OVERRIDABLE = {"array", "binascii", "collections", "errno", "io", "json", "re", "select"}
_RIVAL_START = "code.txt"


def hiders(found: Survey, wanted: list[str], is_computer: bool) -> list[str]:
    """Return the files and folders that would hide a wanted file, or a module that one imports."""
    paths = {_RIVAL_START} if "code.py" in wanted and not is_computer else set()
    starters = ("code.py", "boot.py")
    modules = [fat_name(p) for p in wanted if p.endswith((".py", ".mpy")) and p not in starters]
    for path in modules:
        stem = path.rpartition(".")[0]
        paths |= {stem, f"{stem}.py"}
    packages = {module_in(path).split(".")[0] for path in modules if path.startswith("lib/")}
    imported = {name.split(".")[0] for text in sources().values() for name in imports_of(text)}
    outside = imported - {*packages, *DRIVER_PACKAGES} if is_computer else imported & _OVERRIDABLE
    for module in (*packages, *outside, *(f"lib/{name}" for name in outside)):
        paths |= {module, f"{module}.py", f"{module}.mpy"}
    if is_computer:  # CPython reads no .mpy, and prefers any module to a folder with no __init__.py
        paths = {path for path in paths if path.endswith(".py") or _is_package(found, path)}
    on_purpose = {*modules, *(str(folder) for p in modules for folder in PurePosixPath(p).parents)}
    return sorted(path for path in paths - on_purpose if path in found)


def _is_package(found: Survey, path: str) -> bool:
    return path in found.folders and "__init__.py" in found.store.entries(found.spell(path))
