"""The standard library, for one run of a program.

Most modules are the simulator's own. Those that remember files for the whole process are run afresh
for the program, so that its log is not a test's log, nor the next program's. So are those whose
finalisers write files after the program has stopped, when nothing else shows whose they are.
"""

import builtins
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from importlib.util import find_spec, module_from_spec, resolve_name
from types import ModuleType
from typing import Any

from ledlife_sim.board.writable_drive import WritableDrive
from ledlife_sim.computer.files import Call, Files
from ledlife_sim.computer.redirect import OWNER, on_behalf_of, redirecting
from ledlife_sim.modules import module

_RUN_AFRESH = ("dbm", "fileinput", "logging", "shelve", "tempfile", "weakref")
_WITH_UNSEEN_FILES = ("readline", "tkinter")  # their C opens files, with no audit event


@contextmanager
def library_on(drive: WritableDrive, read_console: Callable[[int], bytes]) -> Iterator["Library"]:
    """Yield a library whose files are on the drive, to run one program with."""
    files = Files(drive)
    with redirecting(files):
        library = Library(files, read_console)  # it takes the `open` and `os` that are in force
        with suppress(SystemExit):
            yield library
        library.finish()


class Library:
    def __init__(self, files: Files, read_console: Callable[[int], bytes]) -> None:
        self._files = files
        self.builtins = {OWNER: files, "open": builtins.open}
        self._builtins = vars(builtins) | self.builtins | {"__import__": self._import}
        self._at_exit: list[partial[object]] = []

        def read(descriptor: int, count: int) -> bytes:
            return os.read(descriptor, count) if descriptor else read_console(count)

        self.os = module("os", **vars(os) | {"read": read, "_exit": sys.exit})
        self._own = {
            "atexit": module("atexit", register=self._register, unregister=self._unregister)
        }

    def load(self, name: str) -> ModuleType:
        package, _, leaf = name.rpartition(".")
        if name in self._own:
            return self._own[name]
        if name.partition(".")[0] in _WITH_UNSEEN_FILES:
            raise ImportError(
                f"the simulator has no '{name}': it cannot keep its files on the drive"
            )
        if name.partition(".")[0] not in _RUN_AFRESH:
            return import_module(name)
        if not (spec := find_spec(name)) or not spec.loader:
            raise ImportError(f"no module named '{name}'")
        parent = self.load(package) if package else None
        self._own[name] = loaded = module_from_spec(spec)
        vars(loaded)["__builtins__"] = self._builtins
        try:
            spec.loader.exec_module(loaded)
        except BaseException:
            del self._own[name]
            raise
        if parent:
            setattr(parent, leaf, loaded)
        return loaded

    def load_children(self, name: str, children: Sequence[str]) -> None:
        """Load those names in a `from name import ...` that are modules."""
        package = self.load(name)
        for child in children:
            if hasattr(package, "__path__") and not hasattr(package, child):
                with suppress(ImportError):  # the statement itself then names what is missing
                    self.load(f"{name}.{child}")

    def finish(self) -> None:
        """Call what the program left with `atexit`."""
        while self._at_exit:
            on_behalf_of(self._files, self._at_exit.pop())()

    def _register(self, function: Call, /, *arguments: object, **options: object) -> Call:
        self._at_exit.append(partial(function, *arguments, **options))
        return function

    def _unregister(self, function: Call) -> None:
        self._at_exit = [call for call in self._at_exit if call.func != function]

    def _import(
        self,
        name: str,
        namespace: Any = None,
        local_names: Any = None,
        fromlist: Sequence[str] | None = None,
        level: int = 0,
    ) -> ModuleType:
        if level:
            name = resolve_name("." * level + name, namespace["__package__"])
        self.load_children(name, fromlist or ())
        return self.load(name if fromlist else name.partition(".")[0])
