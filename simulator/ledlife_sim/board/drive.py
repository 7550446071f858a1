"""The board's drive, read-only: files in memory, over an optional folder."""

import errno
import os
import posixpath
from collections.abc import Mapping
from pathlib import Path


class Drive:
    def __init__(self, files: Mapping[str, bytes], folder: Path | None, ignores_case: bool) -> None:
        self._files: dict[str, bytes] = {}
        self._listings: dict[str, set[str]] = {}  # the names in each folder of those files
        self._folder = folder
        self._ignores_case = ignores_case  # as FAT does
        for path, content in files.items():
            self._add(path, content)

    def write(self, path: str, content: bytes) -> None:
        """Lay a file over the drive. The folder is never written to."""
        self._add(self.find(path) or path, content)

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
        return not (self._folder and (self._folder / found).is_file())

    def list(self, path: str = "") -> list[str]:
        if not self.is_folder(path):
            raise OSError(errno.ENOENT, "No such file/directory")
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
            raise OSError(errno.EISDIR, "Is a directory")
        return (self._folder / found).read_bytes()

    def _add(self, path: str, content: bytes) -> None:
        self._files[path] = content
        while path:
            path, _, name = path.rpartition("/")
            self._listings.setdefault(path, set()).add(name)

    def _existing(self, path: str) -> str:
        found = self.find(path)
        if found is None:
            raise OSError(errno.ENOENT, "No such file/directory")
        return found

    def _names(self, folder: str) -> set[str]:
        names = set(self._listings.get(folder, ()))
        if self._folder and (self._folder / folder).is_dir():
            names.update(os.listdir(self._folder / folder))
        return names
