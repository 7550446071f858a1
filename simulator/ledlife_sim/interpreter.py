"""Runs a file from the drive, with an `import` that finds only what the board would.

Nothing goes through `sys.modules`, so machines share no state, with each other or with the tests.
"""

import __future__

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from types import CodeType, ModuleType

from ledlife_sim.board.drive import Drive
from ledlife_sim.board.libraries import install_advice, installed_library, library_drive
from ledlife_sim.board.real_modules import NotSimulatedError, frozen_libraries, real_modules
from ledlife_sim.computer.library import Library
from ledlife_sim.dialect import IDLE, as_on_board, is_small_build, is_users
from ledlife_sim.dialect.methods import checks
from ledlife_sim.modules import module
from ledlife_sim.modules.system import System
from ledlife_sim.sources import without_warnings

__tracebackhide__ = True  # from pytest's reports

# These have no hardware in them, so the desktop's serve.
_AS_ON_A_DESKTOP = {"__future__", "array", "binascii", "errno", "hashlib", "zlib"}

Place = tuple[Drive, str]


@lru_cache(maxsize=512)
def _compiled(source: bytes, path: str, is_linux: bool, is_small: bool | None) -> CodeType:
    """`is_small` is None for code that need not be held to a board's language."""
    flags = 0 if is_linux else __future__.annotations.compiler_flag
    with without_warnings():
        parsed = source if is_small is None else as_on_board(source, path, is_small)
        code: CodeType = compile(parsed, path, "exec", flags, dont_inherit=True)
    return code


def _has_code(drive: Drive, path: str) -> bool:
    return bool(drive.find(path + ".py") or drive.find(path + "/__init__.py"))


def _module_wins(drive: Drive, path: str) -> bool:
    return _has_code(drive, path) and not drive.find(path + "/__init__.py")


class Interpreter:
    def __init__(
        self,
        system: System,
        hardware: Mapping[str, ModuleType],
        library: Library | None,
        idle: Callable[[], None],
    ) -> None:
        """Only a Raspberry Pi computer has a `library`. An empty, endless loop calls `idle`."""
        self._library = library
        self._board = board = system.board
        self._drive = system.drive
        self._built_in = real_modules(board)
        shims = system.modules() | dict(hardware)
        self.modules = {
            name: shim for name, shim in shims.items() if name.partition(".")[0] in self._built_in
        }
        self.sources: dict[str, bytes] = {}  # of each file that has run, by its name in tracebacks
        vars(self.modules["sys"])["modules"] = self.modules
        self._builtins = system.builtins() | {"__import__": self._import}
        if library:
            self.modules["os"] = library.os
            self._builtins |= library.builtins
        else:
            self.modules["builtins"] = module("builtins", **self._builtins)
            self._builtins = vars(self.modules["builtins"])
            self._builtins |= {**checks(is_small_build(board)), IDLE: idle}
        self._folders: dict[str, list[Place]] = {}  # where each package's modules may be

    def run(self, path: str) -> None:
        self.modules["__main__"] = main = module("__main__")
        self._execute(main, self._drive, "/" + path if self._library else path)

    def _execute(self, target: ModuleType, drive: Drive, path: str) -> None:
        vars(target).update(__builtins__=self._builtins, __file__=path)
        name, board = path.lstrip("/"), self._board
        self.sources[name] = source = drive.read(path)
        is_checked = drive is self._drive and is_users(name) and not board.is_linux
        is_small = is_small_build(board) if is_checked else None
        exec(_compiled(source, name, board.is_linux, is_small), vars(target))

    def _import(
        self,
        name: str,
        namespace: Mapping[str, str] | None = None,
        local_names: object = None,
        wanted: Sequence[str] | bool | None = None,
        level: int = 0,
    ) -> ModuleType:
        if isinstance(wanted, bool):  # a board takes True to mean the module, and not its package
            wanted = ["*"] if wanted else None
        if level and namespace:
            importer = namespace["__name__"]
            is_package = importer in self._folders  # then one dot means the importer itself
            package = importer.rsplit(".", level - 1 if is_package else level)[0]
            name = f"{package}.{name}".rstrip(".")
        found = self._load(name)
        if self._library and wanted and name not in self.modules and self._comes_from_host(name):
            self._library.load_children(name, wanted)
        for child in wanted or ():
            if name in self._folders and child != "*" and not hasattr(found, child):
                setattr(found, child, self._load(f"{name}.{child}"))  # even if it is still loading
        return found if wanted else self._load(name.split(".")[0])

    def _load(self, name: str) -> ModuleType:
        if name in self.modules:
            return self.modules[name]
        if self._comes_from_host(name):
            return self._library.load(name) if self._library else import_module(name)
        package, _, leaf = name.rpartition(".")
        parent = self._load(package) if package else None
        if name in self.modules:  # its package has imported it
            return self.modules[name]
        file = self._find(name)
        self.modules[name] = loaded = module(name)
        try:
            if file:
                self._execute(loaded, *file)
        except BaseException:
            del self.modules[name]
            raise
        if parent:
            setattr(parent, leaf, loaded)
        return loaded

    def _find(self, name: str) -> Place | None:
        """Return a module's file, or None for a package that has no __init__.py."""
        tried = []
        for drive, path in self._places(name):
            tried.append((drive, path))
            if drive.is_folder(path) and not (self._board.is_linux and _module_wins(drive, path)):
                self._folders[name] = folders = [(drive, path), *self._pips_copy(name, drive)]
                starts = [(each, folder + "/__init__.py") for each, folder in folders]
                return next((start for start in starts if start[0].find(start[1])), None)
            if drive.find(path + ".py"):
                return drive, path + ".py"
        is_compiled = any(drive.find(path + ".mpy") for drive, path in tried)
        raise self._not_found(name, is_compiled)

    def _places(self, name: str) -> Iterator[Place]:
        """Yield where it may be, with no ending. Pip comes last, since it is slow to ask."""
        package, _, leaf = name.rpartition(".")
        if package:
            folders = self._folders.get(package, [])
        elif name in self._built_in:
            folders = []
        else:
            folders = [(self._drive, folder) for folder in self.modules["sys"].path]
        places = [(drive, f"{folder}/{leaf}") for drive, folder in folders]
        if self._board.is_linux:  # there, a folder with no __init__.py is only the last resort
            yield from (place for place in places if _has_code(*place))
            yield from self._from_pip(name)
        yield from places
        yield from self._from_pip(name)

    def _from_pip(self, name: str) -> list[Place]:
        is_installed = "." not in name and installed_library(name)
        return [(self._library_drive(name), "lib/" + name)] if is_installed else []

    def _pips_copy(self, name: str, drive: Drive) -> list[Place]:
        """Return where the source is of a package whose folder holds compiled files."""
        top = name.partition(".")[0]
        if drive is not self._drive or top == "ledlife":
            return []
        path, copy = "lib/" + name.replace(".", "/"), self._library_drive(top)
        return [(copy, path)] if copy.is_folder(path) else []

    def _library_drive(self, name: str) -> Drive:
        return library_drive(name, ignores_case=not self._board.is_linux)

    def _not_found(self, name: str, is_compiled: bool) -> ImportError:
        top = name.partition(".")[0]
        advice = "" if installed_library(top) else install_advice(top)
        if name in self._built_in or name in frozen_libraries(self._board):
            lack = f"the board has '{name}', but the simulator does not"
            return NotSimulatedError(lack + (advice and f": try `{advice}`"))
        if is_compiled:
            return NotSimulatedError(
                f"the drive has '{name}' only as .mpy, which the simulator cannot run: "
                + (advice or "put its .py files there, or install it with pip")
            )
        return ImportError(f"no module named '{name}'" + (advice and f": try `{advice}`"))

    def _comes_from_host(self, name: str) -> bool:
        if not self._board.is_linux:
            return name in _AS_ON_A_DESKTOP and name in self._built_in
        is_typing = name.startswith(("circuitpython_typing", "typing_extensions"))
        return is_typing or name.partition(".")[0] in sys.stdlib_module_names
