"""The board's drive: files in memory, over an optional folder that is never written to."""

import os
import posixpath
from collections.abc import Mapping
from pathlib import Path

_NO_FILE, _IS_A_FOLDER = 2, 21
_ERRORS = {  # by a board's own numbers, which are not every computer's
    2: "No such file/directory",
    13: "Permission denied",
    17: "File exists",
    20: "Not a directory",
    21: "Is a directory",
    22: "Invalid argument",
    28: "No space left on device",
    30: "Read-only filesystem",
}


def board_error(number: int, path: str = "") -> OSError:
    """Return a plain OSError: a board has none of its subclasses, such as FileNotFoundError."""
    error = OSError()
    error.errno, error.strerror = number, _ERRORS[number] + (f": {path}" if path else "")
    error.args = (number, path) if path else (number,)
    return error


class Drive:
    def __init__(self, files: Mapping[str, bytes], folder: Path | None, ignores_case: bool) -> None:
        self._files: dict[str, bytes] = {}
        self._listings: dict[str, set[str]] = {}  # the names in each folder that is in memory
        self._folder = folder
        self._removed: set[str] = set()  # paths whose namesakes in the folder no longer show
        self._ignores_case = ignores_case  # as FAT does
        for path, content in files.items():
            self._files[path] = content
            self._list_in_folders(path)

    def write(self, path: str, content: bytes) -> None:
        path = self._spelling(path)
        self._files[path] = content
        self._list_in_folders(path)

    def make_folder(self, path: str) -> None:
        path = self._spelling(path)
        self._listings.setdefault(path, set())
        self._list_in_folders(path)

    def remove(self, path: str) -> None:
        """Remove a file, or an empty folder."""
        found = self._existing(path)
        folder, _, name = found.rpartition("/")
        self._files.pop(found, None)
        self._listings.pop(found, None)
        self._listings.get(folder, set()).discard(name)
        self._removed.add(found)

    def move(self, old: str, new: str) -> None:
        if not self.is_folder(old):
            content = self.read(old)
            self.remove(old)
            self.write(new, content)
        elif self.find(new) is None:
            self.make_folder(new)
            for name in self.list(old):
                self.move(f"{old}/{name}", f"{new}/{name}")
            self.remove(old)

    def find(self, path: str) -> str | None:
        """Return the path as the drive spells it, or None if there is no such file or folder."""
        found = ""
        for part in filter(None, posixpath.normpath("/" + path).split("/")):
            names = self._names(found)
            if part not in names and self._ignores_case:
                part = next((name for name in names if name.lower() == part.lower()), part)
            if part not in names:
                return None
            found = posixpath.join(found, part)
        return found

    def is_folder(self, path: str) -> bool:
        found = self.find(path)
        if found is None or found in self._files:
            return False
        return found in self._listings or not (self._folder and (self._folder / found).is_file())

    def list(self, path: str = "") -> list[str]:
        if not self.is_folder(path):
            raise board_error(_NO_FILE, path)
        return sorted(self._names(self._existing(path)), reverse=True)  # FAT promises no order

    def size(self, path: str) -> int:
        found = self._existing(path)
        if found in self._files or not self._folder:
            return len(self._files.get(found, b""))
        return (self._folder / found).stat().st_size

    def read(self, path: str) -> bytes:
        found = self._existing(path)
        if found in self._files:
            return self._files[found]
        if self.is_folder(found) or not self._folder:
            raise board_error(_IS_A_FOLDER, path)
        return (self._folder / found).read_bytes()

    def _spelling(self, path: str) -> str:
        """Return a path that may be new, with as much of it as exists spelled as on the drive."""
        found = self.find(path)
        if found is not None:
            return found
        folder, name = posixpath.split(posixpath.normpath("/" + path.lstrip("/")))
        return posixpath.join(self._spelling(folder), name)

    def _list_in_folders(self, path: str) -> None:
        while path:
            path, _, name = path.rpartition("/")
            self._listings.setdefault(path, set()).add(name)

    def _existing(self, path: str) -> str:
        found = self.find(path)
        if found is None:
            raise board_error(_NO_FILE, path)
        return found

    def _names(self, folder: str) -> set[str]:
        names = set(self._listings.get(folder, ()))
        if self._folder and (self._folder / folder).is_dir():
            inside = os.listdir(self._folder / folder)
            names.update(n for n in inside if posixpath.join(folder, n) not in self._removed)
        return names
