"""Sends a program's files to its drive, by whichever module it reaches them.

Every module ends in the same few calls into the operating system. While a program runs, the
standard library holds stand-ins for those. A stand-in looks down the stack to see whom it serves:
a program gets its drive, and the simulator, a test or an import gets the real call.

Behind that, an audit hook refuses whatever reaches the computer's files by another way. All this
guards against accidents. It is no sandbox.
"""

import _thread
import builtins
import errno
import io
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from types import BuiltinFunctionType, FrameType
from typing import Any
from urllib.parse import unquote, urlsplit

from ledlife_sim.computer.files import Call, Files, is_in_memory, is_time_zone

OWNER = "__files__"  # a built-in name: `Files` in a program's code, None in the simulator's

_WITH_ONE_PATH = (
    "access", "chflags", "chmod", "chown", "getxattr", "lchmod", "lchown", "listdir", "listxattr",
    "lstat", "mkdir", "mkfifo", "mknod", "pathconf", "readlink", "removexattr", "rmdir",
    "setxattr", "statvfs", "truncate", "utime",
)  # fmt: skip
_WITH_MORE_TO_DO: dict[str, Call] = {
    "chdir": Files.change_folder,
    "fchdir": Files.change_folder,
    "getcwd": Files.current_folder,
    "getcwdb": Files.current_folder,
    "open": Files.open_descriptor,
    "remove": Files.remove,
    "rename": Files.rename,
    "replace": Files.rename,
    "scandir": Files.scan,
    "stat": Files.stat,
    "unlink": Files.remove,
}
_PATH_EVENTS = {"open", *(f"os.{name}" for name in (*_WITH_ONE_PATH, *_WITH_MORE_TO_DO, "link"))}
_OTHER_PROGRAMS = (
    "os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn", "os.startfile", "os.system",
    "subprocess.Popen",
)  # fmt: skip
_REFUSED_EVENTS = dict.fromkeys(_OTHER_PROGRAMS, "start another program") | {
    "os.kill": "signal a process",
    "os.killpg": "signal a process",
    "os.symlink": "make a symbolic link",
}
_WATCHED_EVENTS = {*_PATH_EVENTS, *_REFUSED_EVENTS, "socket.bind", "sqlite3.connect"}
_BELOW_THE_STAND_INS = ("_io", "nt", "posix")  # imports use these directly
_NOT_FOR_A_PROGRAM = ("ledlife_sim.", "importlib._bootstrap", "_frozen_importlib", "zipimport")
_GO_BETWEENS = (__name__, Files.__module__)
_WRITING_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC

_running: list[Files] = []


@contextmanager
def redirecting(files: Files) -> Iterator[None]:
    """Keep the stand-ins in place for as long as any program runs."""
    if not _running:
        _replace_everywhere(_stand_ins())
    _running.append(files)
    try:
        yield
    finally:
        _running.remove(files)
        if not _running:
            _replace_everywhere({stand_in: real for real, stand_in in _stand_ins().items()})


def on_behalf_of(files: Files, call: Call) -> Call:
    """Return `call` wrapped in marked code, for when none of the program's own is on the stack."""
    namespace = {"__builtins__": vars(builtins) | {OWNER: files}, "call": call}
    marked: Call = eval("lambda *arguments, **options: call(*arguments, **options)", namespace)
    return marked


def _start_thread(files: Files, real: Call, /, function: Call, *others: Any, **options: Any) -> Any:
    return real(on_behalf_of(files, function), *others, **options)


class _StandIn:
    """An object and no function, so that in a class it does not become a method."""

    def __init__(self, real: Call, on_drive: Call, *settings: object) -> None:
        self._real, self._on_drive, self._settings = real, on_drive, settings
        self.__name__ = real.__name__

    def __call__(self, /, *arguments: Any, **options: Any) -> Any:
        if files := _owner(sys._getframe().f_back):
            return self._on_drive(files, self._real, *self._settings, *arguments, **options)
        return self._real(*arguments, **options)


@cache
def _stand_ins() -> dict[Any, Any]:
    """Return the stand-in for each real call. An audit hook cannot be removed, so one is added."""
    sys.addaudithook(_audit)
    system = vars(import_module(os.name))
    made = [_StandIn(io.open, Files.open)]
    made += [
        _StandIn(system[name], Files.call, ("path",)) for name in system.keys() & _WITH_ONE_PATH
    ]
    made += [
        _StandIn(system[name], way) for name, way in _WITH_MORE_TO_DO.items() if name in system
    ]
    if "link" in system:
        made.append(_StandIn(system["link"], Files.call, ("src", "dst")))
    for name in vars(_thread).keys() & {"start_new_thread", "start_joinable_thread"}:
        made.append(_StandIn(getattr(_thread, name), _start_thread))
    # Databases open their files in C. Not every Python has them.
    with suppress(ImportError):
        made.append(_StandIn(import_module("_sqlite3").connect, Files.connect))
    for name in ("_dbm", "_gdbm"):
        with suppress(ImportError):
            made.append(_StandIn(import_module(name).open, Files.call, ("filename",)))
    return {stand_in._real: stand_in for stand_in in made}


def _replace_everywhere(replacements: Mapping[Any, Any]) -> None:
    """Modules and their classes keep names of their own for these calls, as in `bz2` and `glob`."""
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in sys.stdlib_module_names and name not in _BELOW_THE_STAND_INS:
            contents = list(getattr(module, "__dict__", {}).values())
            classes = [each for each in contents if issubclass(type(each), type)]
            for holder in (module, *(each for each in classes if each.__module__ == name)):
                _replace_in(holder, replacements)


def _replace_in(holder: object, replacements: Mapping[Any, Any]) -> None:
    for name, value in list(getattr(holder, "__dict__", {}).items()):
        call = value.__func__ if type(value) is staticmethod else value
        if type(call) in (BuiltinFunctionType, _StandIn) and call in replacements:
            setattr(holder, name, replacements[call])


def _owner(frame: FrameType | None) -> Files | None:
    """Return the files of the program that made a call, or None if no program made it."""
    while frame:
        if OWNER in frame.f_builtins:
            files: Files | None = frame.f_builtins[OWNER]
            return files
        module = str(frame.f_globals.get("__name__"))
        if module.startswith(_NOT_FOR_A_PROGRAM) and module not in _GO_BETWEENS:
            return None
        frame = frame.f_back
    return None


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _WATCHED_EVENTS or not (files := _owner(sys._getframe().f_back)):
        return
    if deed := _REFUSED_EVENTS.get(event):
        raise PermissionError(errno.EPERM, f"the simulator does not let a program {deed}")
    if not _stays_on_drive(files, event, arguments):
        raise PermissionError(
            errno.EPERM,
            f"the simulator cannot keep this call ({event}) on its drive: use open, os or pathlib",
        )


def _stays_on_drive(files: Files, event: str, arguments: tuple[Any, ...]) -> bool:
    first = arguments[0]
    if event == "socket.bind":  # only an address that is a path makes a file
        return not isinstance(arguments[1], str | bytes)
    if event == "sqlite3.connect":
        name = os.fsdecode(first)
        return is_in_memory(name) or files.holds(unquote(urlsplit(name).path))
    if event == "open" and is_time_zone(first):
        return not arguments[2] & _WRITING_FLAGS
    paths = arguments[:2] if event in ("os.link", "os.rename") else [first]
    return all(map(files.holds, paths))
