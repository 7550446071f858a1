"""Where a file waits on a board until it is whole, and has been read back."""

import errno
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from ledlife.inputs.drive import REQUEST_FILE
from ledlife_sim.saving import temporary_name
from ledlife_tools.flashing.folder import Folder
from ledlife_tools.flashing.store import Store

# An ending of its own, so that another command's temporary file is never taken for a leftover.
_ENDING = ".new"
_SCRATCH_NAME = re.compile(r"\.ledlife-[0-9a-f]{12}\.new")


class Scratch:
    """A folder, which holds many files, or else a name for one at a time, which takes no room."""

    def __init__(self, store: Store, is_folder: bool) -> None:
        self._store = store
        self._name = temporary_name(_ENDING)
        self._is_folder = is_folder
        self._numbers = count()

    def open(self) -> None:
        """If the drive's root folder is full, this fails before anything has changed."""
        self._store.write(self._name, b"", lambda size: None)
        self._store.remove(self._name)
        if self._is_folder:
            self._store.make_folder(self._name)

    def hold(
        self, like: str, content: bytes, advance: Callable[[int], object] = lambda size: None
    ) -> str:
        """Write a file that is as private as the one at `like`, and return its path."""
        path = f"{self._name}/{next(self._numbers)}" if self._is_folder else self._name
        if isinstance(self._store, Folder):  # only a computer's files have permissions
            self._store.create_like(path, like)
        self._store.write(path, content, advance)
        if self._store.read(path) != content:
            raise OSError(errno.EIO, f"{like} read back wrong")
        return path

    def remove(self) -> None:
        _remove_where(self._store, lambda name: name == self._name)


def replace_file(store: Store, path: str, content: bytes, like: str = "") -> None:
    """Write one file, whole or not at all, as private as the one that it is `like` or replaces."""
    scratch = Scratch(store, is_folder=False)
    try:
        store.rename(scratch.hold(like or path, content), path)
    except BaseException:
        with suppress(OSError):
            scratch.remove()
        raise


def remove_leftovers(store: Store) -> None:
    """Remove what a `flash` or a `setup` that was cut off has left."""
    _remove_where(store, lambda name: name == REQUEST_FILE or _SCRATCH_NAME.fullmatch(name))


def _remove_where(store: Store, is_ours: Callable[[str], object]) -> None:
    for name, size in store.entries("").items():
        if not is_ours(name) or store.is_link(name):
            continue
        if size is None:
            for inner in store.entries(name):
                store.remove(f"{name}/{inner}")
            store.remove_folder(name)
        else:
            store.remove(name)
