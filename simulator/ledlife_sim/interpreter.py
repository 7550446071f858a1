"""Runs a file from the drive, with an `import` that finds only what the board would.

Nothing goes through `sys.modules`, so machines share no state, with each other or with the tests.
"""

import __future__

import sys
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib import import_module
from types import CodeType, ModuleType

from ledlife_sim.board.drive import Drive
from ledlife_sim.board.firmware import DRIVER_PACKAGES, driver_source
from ledlife_sim.computer.library import Library
from ledlife_sim.modules import module
from ledlife_sim.modules.system import System


@lru_cache(maxsize=256)
def _compiled(source: bytes, path: str, evaluates_annotations: bool) -> CodeType:
    flags = 0 if evaluates_annotations else __future__.annotations.compiler_flag
    code: CodeType = compile(source, path, "exec", flags, dont_inherit=True)
    return code


@cache
def _installed(package: str) -> Drive:
    return Drive(driver_source(package), None, ignores_case=False)


def _has_code(drive: Drive, path: str) -> bool:
    return bool(drive.find(path + ".py") or drive.find(path + "/__init__.py"))


def _module_wins(drive: Drive, path: str) -> bool:
    return _has_code(drive, path) and not drive.find(path + "/__init__.py")


class Interpreter:
    def __init__(
        self, system: System, hardware: Mapping[str, ModuleType], library: Library | None
    ) -> None:
        """Only a Raspberry Pi computer has a `library`."""
        self._library = library
        self._board = system.board
        self._drive = system.drive
        shims = system.modules() | dict(hardware)
        self._modules = {name: shim for name, shim in shims.items() if name in self._board.modules}
        vars(self._modules["sys"])["modules"] = self._modules
        self._builtins = system.builtins() | {"__import__": self._import}
        if library:
            self._modules["os"] = library.os
            self._builtins |= library.builtins
        self._folders: dict[str, tuple[Drive, str]] = {}  # where each package was found

    def run(self, path: str) -> None:
        self._execute(module("__main__"), self._drive, "/" + path if self._library else path)

    def _execute(self, target: ModuleType, drive: Drive, path: str) -> None:
        vars(target).update(__builtins__=self._builtins, __file__=path)
        exec(_compiled(drive.read(path), path.lstrip("/"), self._board.is_linux), vars(target))

    def _import(
        self,
        name: str,
        namespace: Mapping[str, str] | None = None,
        local_names: object = None,
        wanted: Sequence[str] | None = None,
        level: int = 0,
    ) -> ModuleType:
        if level and namespace:
            importer = namespace["__name__"]
            is_package = importer in self._folders  # then one dot means the importer itself
            package = importer.rsplit(".", level - 1 if is_package else level)[0]
            name = f"{package}.{name}".rstrip(".")
        found = self._load(name)
        if self._library and wanted and name not in self._modules and self._comes_from_host(name):
            self._library.load_children(name, wanted)
        for child in wanted or ():
            if name in self._folders and not hasattr(found, child):
                self._load(f"{name}.{child}")
        return found if wanted else self._load(name.split(".")[0])

    def _load(self, name: str) -> ModuleType:
        if name in self._modules:
            return self._modules[name]
        if self._comes_from_host(name):
            return self._library.load(name) if self._library else import_module(name)
        package, _, leaf = name.rpartition(".")
        parent = self._load(package) if package else None
        places = [(drive, f"{folder}/{leaf}") for drive, folder in self._places(package, leaf)]
        if self._board.is_linux:  # there, a folder with no __init__.py is only the last resort
            places = [place for place in places if _has_code(*place)] or places
        for drive, path in places:
            if drive.is_folder(path) and not (self._board.is_linux and _module_wins(drive, path)):
                self._folders[name] = drive, path
                path += "/__init__"
            elif not drive.find(path + ".py"):
                continue
            self._modules[name] = loaded = module(name)
            try:
                if drive.find(path + ".py"):
                    self._execute(loaded, drive, path + ".py")
            except BaseException:
                del self._modules[name]
                raise
            if parent:
                setattr(parent, leaf, loaded)
            return loaded
        raise ImportError(f"no module named '{name}'")

    def _comes_from_host(self, name: str) -> bool:
        """Is it a module with no hardware in it, such as `struct`, that the board has too?"""
        name = name.partition(".")[0]
        if self._board.is_linux and name.startswith(("circuitpython_typing", "typing_extensions")):
            return True
        is_on_board = self._board.is_linux or name in self._board.modules
        return is_on_board and name in sys.stdlib_module_names

    def _places(self, package: str, leaf: str) -> list[tuple[Drive, str]]:
        if package:
            return [self._folders[package]] if package in self._folders else []
        places = [(self._drive, folder) for folder in self._modules["sys"].path]
        if leaf in DRIVER_PACKAGES and leaf in self._board.modules:  # built in
            return [(_installed(leaf), "lib")]
        if leaf in DRIVER_PACKAGES and self._board.is_linux:  # from pip
            places.append((_installed(leaf), "lib"))
        return places
