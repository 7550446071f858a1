"""A program's view of its drive: each method makes a real call, with the paths moved onto it."""

import errno
import os
import posixpath
import sysconfig
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Self
from urllib.parse import unquote, urlsplit

from ledlife_sim.board.writable_drive import WritableDrive, absolute

Call = Callable[..., Any]

_DEVICES = (os.devnull, "/dev/zero", "/dev/random", "/dev/urandom")
_TIME_ZONES = tuple(filter(None, (sysconfig.get_config_var("TZPATH") or "").split(os.pathsep)))
_FOLDER_DESCRIPTORS = {"src": "src_dir_fd", "dst": "dst_dir_fd"}
_SQLITE_ATTACH, _SQLITE_ALLOW, _SQLITE_DENY = 24, 0, 1


class Files:
    def __init__(self, drive: WritableDrive) -> None:
        self._drive = drive
        self._current = "/"
        self._opened: dict[int, str] = {}  # the path of each descriptor, for `dir_fd`
        # Every Raspberry Pi has these. Each is made at its first use, to keep listings plain.
        usual = ("/tmp", "/var/tmp", "/var/log", "/dev/shm", "/home/pi")
        own = (tempfile.gettempdir(), os.path.expanduser("~"))
        self._usual_folders = {self._on_drive(folder) for folder in (*usual, *own)}

    def holds(self, path: Any) -> bool:
        """Is this a descriptor, a path that has been moved already, or a harmless device?"""
        if isinstance(path, int):
            return True
        text = "" if path is None else os.fsdecode(path)
        return text in _DEVICES or text.startswith(str(self._drive.root))

    def call(self, real: Call, names: tuple[str, ...], /, *arguments: Any, **options: Any) -> Any:
        """Make a call whose first parameters, of these names, are paths."""
        given = [*arguments[: len(names)]]
        given += [options.pop(name, ".") for name in names[len(given) :]]
        moved = [
            self._move(path, options.pop(_FOLDER_DESCRIPTORS.get(name, "dir_fd"), None))
            for name, path in zip(names, given, strict=True)
        ]
        try:
            return real(*moved, *arguments[len(names) :], **options)
        except OSError as error:
            for field, path in zip(("filename", "filename2"), given, strict=False):
                if getattr(error, field) is not None and not isinstance(path, int):
                    setattr(error, field, os.fspath(path))
            raise

    def open(self, real: Call, /, file: Any, mode: str = "r", *others: Any, **options: Any) -> Any:
        if is_time_zone(file) and not set(mode) & set("wax+"):
            return real(file, mode, *others, **options)
        opened = self.call(real, ("file",), file, mode, *others, **options)
        if not isinstance(file, int):
            buffered = getattr(opened, "buffer", opened)
            getattr(buffered, "raw", buffered).name = os.fspath(file)
        return opened

    def open_descriptor(self, real: Call, /, path: Any, *others: Any, **options: Any) -> Any:
        descriptor = self.call(real, ("path",), path, *others, **options)
        self._opened[descriptor] = self._on_drive(path, options.get("dir_fd"))
        return descriptor

    def stat(self, real: Call, /, path: Any, **options: Any) -> Any:
        if is_time_zone(path):
            return real(path, **options)
        return self.call(real, ("path",), path, **options)

    def scan(self, real: Call, /, path: Any = ".") -> Any:
        path = "." if path is None else path
        entries = self.call(real, ("path",), path)
        return entries if isinstance(path, int) else _Listing(entries, os.fspath(path))

    def rename(self, real: Call, /, src: Any, dst: Any, **options: Any) -> None:
        source = self._on_drive(src, options.get("src_dir_fd"))
        self._drive.place(source)
        self._drive.fill_below(source)
        self.call(real, ("src", "dst"), src, dst, **options)

    def remove(self, real: Call, /, path: Any, **options: Any) -> None:
        if self._drive.exists:  # a temporary file may be tidied away after its drive
            self.call(real, ("path",), path, **options)

    def current_folder(self, real: Call, /) -> str | bytes:
        return os.fsencode(self._current) if real.__name__ == "getcwdb" else self._current

    def change_folder(self, _real: Call, /, path: Any) -> None:
        folder = self._on_drive(".", path) if isinstance(path, int) else self._on_drive(path)
        if not os.path.isdir(folder):
            raise OSError(errno.ENOENT, os.strerror(errno.ENOENT), path)
        self._current = folder

    def connect(self, real: Call, /, database: Any, *others: Any, **options: Any) -> Any:
        """SQLite opens its files by itself, so SQL that names a file has to be refused."""
        name = os.fsdecode(database)
        if name.startswith("file:") and options.get("uri"):
            address = urlsplit(name)
            if not is_in_memory(name):
                place = self._drive.place(self._on_drive(unquote(address.path)))
                name = f"{place.as_uri()}?{address.query}"
        elif name not in ("", ":memory:"):
            name = self._move(name)
        connection = real(name, *others, **options)
        connection.set_authorizer(_refuse_other_files)
        return connection

    def _move(self, path: Any, folder_descriptor: int | None = None) -> Any:
        if self.holds(path):
            return path
        if path is not None and not os.fspath(path):
            return path  # the real call refuses it
        on_drive = self._on_drive("." if path is None else path, folder_descriptor)
        for folder in [each for each in self._usual_folders if _is_within(on_drive, each)]:
            self._usual_folders.discard(folder)
            with suppress(FileExistsError, NotADirectoryError):  # the drive has a file of that name
                self._drive.make_folder(folder)
        place = self._drive.place(on_drive)
        return bytes(place) if isinstance(path, bytes) else str(place)

    def _on_drive(self, path: Any, folder_descriptor: int | None = None) -> str:
        text = os.fsdecode(path)
        if text.startswith(root := str(self._drive.root)):
            text = "/" + text.removeprefix(root)
        text = os.path.splitdrive(text)[1].replace(os.sep, "/")
        if folder_descriptor is None:
            return absolute(posixpath.join(self._current, text))
        if folder_descriptor not in self._opened:
            raise OSError(errno.EBADF, "the simulator knows only folders opened by os.open")
        return absolute(posixpath.join(self._opened[folder_descriptor], text))


def is_time_zone(path: Any) -> bool:
    """`zoneinfo` reads the computer's own, which are the same on a Raspberry Pi."""
    return isinstance(path, str) and os.path.normpath(path).startswith(_TIME_ZONES)


def is_in_memory(database: str) -> bool:
    address = urlsplit(database)
    return (
        database == "" or ":memory:" in (database, address.path) or "mode=memory" in address.query
    )


def _is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder + "/")


def _refuse_other_files(action: int, name: str | None, *_: object) -> int:
    names_a_file = action == _SQLITE_ATTACH and name not in ("", ":memory:")
    return _SQLITE_DENY if names_a_file else _SQLITE_ALLOW


class _Entry:
    """An `os.DirEntry` whose path is spelled as the program spelled its folder."""

    def __init__(self, entry: os.DirEntry[Any], folder: Any) -> None:
        self._entry = entry
        self.path = os.path.join(folder, entry.name)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._entry, name)

    def __fspath__(self) -> Any:
        return self.path


class _Listing(Iterator[_Entry]):
    def __init__(self, entries: Any, folder: str | bytes) -> None:
        self._entries, self._folder = entries, folder

    def __next__(self) -> _Entry:
        return _Entry(next(self._entries), self._folder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._entries.close()
